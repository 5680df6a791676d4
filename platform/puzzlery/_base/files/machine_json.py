"""Strict JSON that a program wrote, such as a request's body or a line of history."""

import math
import re
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from puzzlery._base.errors import PuzzleryError
from puzzlery._base.files.limits import MAX_NESTING

T = TypeVar("T")

_PLACE = re.compile(r"(?P<fault>.*?)(?: - at (?:`key` in )?`\$\.?(?P<path>[^`]*)`)?", re.DOTALL)
_NAMED_FIELD = re.compile(r"Object (?P<how>contains unknown|missing required) field `(?P<name>.*)`")
_LONGEST_QUOTE = 100
# With the hook, 1e999 arrives as infinity and can be refused by its place.
_DECODER = msgspec.json.Decoder(float_hook=float)


def decode_json(data: bytes | str, kind: type[T]) -> T:
    """Raises PuzzleryError with the field. What comes back is safe to store in PostgreSQL."""
    try:
        return msgspec.convert(_storable(data.encode() if isinstance(data, str) else data), kind)
    except msgspec.ValidationError as error:
        raise misfit(str(error)) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise PuzzleryError(f"This is not valid JSON: {error}.") from None
    except RecursionError:
        raise PuzzleryError(f"This JSON is nested more than {MAX_NESTING} deep.") from None


def _storable(data: bytes) -> Any:
    # Nearly every body is too plain to hold a fault, and need not be walked.
    if b"\\u0000" not in data and data.count(b"[") + data.count(b"{") <= MAX_NESTING:
        with suppress(msgspec.ValidationError):
            return msgspec.json.decode(data)
    value = _DECODER.decode(data)
    _refuse_unstorable(value, "", 0)
    return value


def _refuse_unstorable(value: Any, path: str, depth: int) -> None:
    if depth > MAX_NESTING:
        raise _at(path, f"this is nested more than {MAX_NESTING} deep")
    if isinstance(value, str):
        if "\0" in value:
            raise _at(path, "text cannot hold a NUL character")
    elif isinstance(value, float):
        if math.isinf(value):
            raise _at(path, "this is too large to be a number")
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _refuse_unstorable(item, f"{path}[{index}]", depth + 1)
    elif isinstance(value, dict):
        for key, item in value.items():
            if "\0" in key:
                raise _at(path, "a key cannot hold a NUL character")
            _refuse_unstorable(item, f"{path}.{key}" if path else key, depth + 1)


def misfit(message: str, within: str = "") -> PuzzleryError:
    """One of msgspec's messages, in our words. `within` is the field that was being decoded."""
    place = _PLACE.fullmatch(message)
    assert place is not None, "the pattern matches any text"
    path, fault = ".".join(filter(None, (within, place["path"]))), place["fault"]
    if named := _NAMED_FIELD.fullmatch(fault):
        path = f"{path}.{named['name']}".lstrip(".")
        fault = "there is no such field" if "unknown" in named["how"] else "this field is required"
    return _at(path, fault[:1].lower() + fault[1:])


def _at(path: str, fault: str) -> PuzzleryError:
    path = path[:_LONGEST_QUOTE]
    return PuzzleryError(f"{path or 'The JSON'}: {fault}.", field=path or None)
