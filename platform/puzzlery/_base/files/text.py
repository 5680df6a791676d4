"""Turns a file into text, however it was saved."""

import codecs
import re
from pathlib import Path

from puzzlery._base.errors import FileError
from puzzlery._base.files.limits import MAX_FILE_BYTES
from puzzlery._base.files.source import Source, refusal

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_WIDE_HIGH_BYTE = re.compile(b"[\x00-\x08]")
_LAST_WITH_CONTROL_HIGH_BYTE = "\u08ff"
_SAMPLE_LENGTH = 4096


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


def decode_text(data: bytes, file: str) -> str:
    """The text, with no byte-order mark and with LF line ends."""
    encoding = _marked_encoding(data) or _wide_encoding(data) or _narrow_encoding(data)
    try:
        text = _tidy(data.decode(encoding))
    except UnicodeDecodeError as error:
        before = _tidy(data[: error.start].decode(encoding))
        _refuse_binary(before, file)
        message = f"The byte 0x{data[error.start]:02X} is not {encoding.upper()} text."
        raise _unreadable(before, len(before), file, message) from None
    _refuse_binary(text, file)
    return text


def _tidy(text: str) -> str:
    text = text.lstrip(_MARK).removesuffix(_DOS_END_OF_FILE)
    # CR CR LF is what comes of converting a Windows file's line ends a second time.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _refuse_binary(text: str, file: str) -> None:
    if found := _CONTROL.search(text):
        what = "a NUL" if found[0] == "\0" else f"the control character U+{ord(found[0]):04X}"
        raise _unreadable(text, found.start(), file, f"There is {what} here, which is not text.")


def _unreadable(text: str, offset: int, file: str, message: str) -> FileError:
    advice = "Remove it, or save the file as plain text in UTF-8."
    return FileError([Source(file, text).problem(offset, f"{message} {advice}")])


def _marked_encoding(data: bytes) -> str | None:
    return next((e for e in ("utf-8", *_WIDE_ENCODINGS) if data.startswith(_MARK.encode(e))), None)


def _wide_encoding(data: bytes) -> str | None:
    """Unmarked UTF-16 or UTF-32: in most alphabets, every other byte is one that text never has."""
    if not _WIDE_HIGH_BYTE.search(data, 0, _SAMPLE_LENGTH):
        return None
    for encoding in _WIDE_ENCODINGS:
        try:
            sample = codecs.getincrementaldecoder(encoding)().decode(data[:_SAMPLE_LENGTH])
        except UnicodeDecodeError:
            continue
        alphabetic = sum("\t" <= c <= _LAST_WITH_CONTROL_HIGH_BYTE for c in sample)
        if alphabetic * 2 > len(sample):
            return encoding
    return None


def _narrow_encoding(data: bytes) -> str:
    """Windows-1252 only if the file is not mostly UTF-8, which it would silently garble."""
    readable = data.decode("utf-8", "ignore")
    stray_bytes = len(data) - len(readable.encode())
    accented = len(readable) - len(readable.encode("ascii", "ignore"))
    return "windows-1252" if stray_bytes > accented else "utf-8"
