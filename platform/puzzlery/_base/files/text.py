"""Turns a file into text, however it was saved."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from puzzlery._base.errors import FileError, InvalidError
from puzzlery._base.files.limits import MAX_FILE_BYTES
from puzzlery._base.files.source import Source, refusal

WINDOWS = ("cp1252", "cp1251")
CYRILLIC = ("cp1251", "koi8_r", "cp866")

_UTF_8 = ("ascii", "utf_8")
_WIDE = ("utf_32", "utf_16", "utf_32_le", "utf_32_be", "utf_16_le", "utf_16_be")
# The library scores five pieces of this size, or the whole of a file no larger than they are.
_SAMPLE_BYTES = 16 * 1024
_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise refusal(str(path), "There is no such file.") from None
    except IsADirectoryError:
        raise refusal(str(path), "This is a folder. Name a file.") from None
    except OSError as error:
        raise refusal(str(path), f"The file cannot be read: {error.strerror}.") from None
    refuse_oversized(data, str(path), limit)
    return data


def refuse_oversized(data: bytes, file: str, limit: int = MAX_FILE_BYTES) -> None:
    if len(data) > limit:
        raise refusal(file, f"The file is larger than the limit of {limit:,} bytes.")


def decode_text(
    data: bytes, file: str, *, code_pages: Sequence[str] = WINDOWS, encoding: str | None = None
) -> str:
    """The text, with no byte-order mark and with LF line ends.

    Unless its `encoding` is named, the file may be Unicode or in one of `code_pages`.
    """
    text = _tidy(_named(data, file, encoding) if encoding else _detected(data, file, code_pages))
    _refuse_binary(text, file)
    return text


def _detected(data: bytes, file: str, code_pages: Sequence[str]) -> str:
    encodings = [*_UTF_8, *code_pages, *_WIDE]
    matches = from_bytes(
        data,
        cp_isolation=encodings,
        # The default discards a reading that looks unlike prose, as a puzzle's grid does.
        threshold=math.inf,
        # The default sample is 2.5 KB, which can miss a config's only name in Russian.
        chunk_size=_SAMPLE_BYTES,
        # The default favours any encoding that the text mentions.
        preemptive_behaviour=False,
    )
    if not matches:
        raise refusal(file, "This file is not text. Save it as plain text in UTF-8.")
    # The library breaks a tie alphabetically, which would read a short "café" as "cafй".
    best, *others = sorted(matches, key=lambda each: (_rank(each), encodings.index(each.encoding)))
    tied = [each.encoding for each in others if _rank(each) == _rank(best)]
    # These all give Russian letters, so nothing later would notice a wrong choice among them.
    if best.encoding in CYRILLIC and (other := next((e for e in tied if e in CYRILLIC), None)):
        advice = "Name its encoding (--encoding), or save it as UTF-8."
        raise refusal(file, f"This file could be {best.encoding} or {other}. {advice}")
    return str(best)


def _rank(match: CharsetMatch) -> tuple[bool, float, float]:
    """UTF-8 text comes first whatever it scores, so that no update of the library changes it."""
    is_utf_8 = any(each in _UTF_8 for each in match.could_be_from_charset)
    is_text = is_utf_8 and not _CONTROL.search(_tidy(str(match)))
    return not is_text, match.chaos, -match.coherence


def _named(data: bytes, file: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = _tidy(data[: error.start].decode(encoding, "replace"))
        problem = Source(file, before).problem(len(before), f"This line is not {encoding} text.")
        raise FileError([problem]) from None
    except (LookupError, ValueError):
        message = f"There is no encoding {encoding!r}. Try utf-8, windows-1251 or koi8-r."
        raise InvalidError(message, field="encoding") from None


def _tidy(text: str) -> str:
    text = text.lstrip(_MARK).removesuffix(_DOS_END_OF_FILE)
    # CR CR LF is what comes of converting a Windows file's line ends a second time.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _refuse_binary(text: str, file: str) -> None:
    if found := _CONTROL.search(text):
        what = "a NUL" if found[0] == "\0" else f"the control character U+{ord(found[0]):04X}"
        advice = "Remove it, or save the file as plain text in UTF-8."
        message = f"There is {what} here, which is not text. {advice}"
        raise FileError([Source(file, text).problem(found.start(), message)])
