"""Turns a file into text, however it was saved."""

import io
import math
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from puzzlery._base.errors import FileError, InvalidError
from puzzlery._base.files.code_pages import WINDOWS, choose_code_page
from puzzlery._base.files.limits import MAX_FILE_BYTES
from puzzlery._base.files.source import Source, refusal
from puzzlery._base.wire.problems import Problem

# The library takes these only from a file that starts with a byte-order mark, and tries them first.
_MARKED = ["utf_32", "utf_16"]
_WIDE = ["utf_32_le", "utf_32_be", "utf_16_le", "utf_16_be"]
# The alphabets end at U+08FF, so in a wide encoding each letter has a byte that text never has.
_ALPHABETIC = re.compile("[\t-\u08ff\ufeff]")
_HIGH_BYTE_OF_A_LETTER = re.compile(b"[\x00-\x08]")
_SAMPLES, _SAMPLE_BYTES = 5, 16 * 1024
_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_ADVICE = "Remove it, or save the file as plain text in UTF-8."


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    return b"".join(_blocks(path, limit))


def read_lines(path: Path, limit: int) -> Iterator[str]:
    """The lines that `decode_text` would give, from a file that may be too large to hold whole."""
    # A copy, because choosing the encoding takes one pass, and a pipe cannot be read twice.
    with tempfile.TemporaryFile() as copy:
        copy.writelines(_blocks(path, limit))
        copy.seek(0)
        encoding = _detected(_sample(copy), str(path), WINDOWS)
        copy.seek(0)
        lines = io.TextIOWrapper(copy, encoding, errors="surrogateescape", newline=None)
        number = 0
        try:
            for number, line in enumerate(lines, 1):
                text = _tidy(line.removesuffix("\n"))
                if found := _ESCAPED_BYTE.search(text):
                    message = _stray_byte(found[0].encode(errors="surrogateescape")[0], encoding)
                    raise FileError([Problem(str(path), number, found.end(), "error", message)])
                _refuse_binary(text, str(path), number)
                yield text
        except UnicodeDecodeError:
            message = f"From about here, the file is not {_name(encoding)}. It may be cut short."
            raise FileError([Problem(str(path), number + 1, 1, "error", message)]) from None


def _sample(file: IO[bytes]) -> bytes:
    """The file's first block, and the first few others that are not ASCII."""
    blocks: list[bytes] = []
    while len(blocks) < _SAMPLES and (block := file.read(_SAMPLE_BYTES)):
        # Four bytes of ASCII end a whole character in every encoding that is read.
        while not block[-4:].isascii() and len(block) < MAX_FILE_BYTES and (more := file.read(4)):
            block += more
        if not (blocks and block.isascii()):
            blocks.append(block)
    return b"".join(blocks)


def _blocks(path: Path, limit: int) -> Iterator[bytes]:
    """A block at a time, since asking for the whole limit would reserve that much memory."""
    try:
        with path.open("rb") as file:
            _refuse_size(os.fstat(file.fileno()).st_size, str(path), limit)
            size = 0
            while block := file.read(_SAMPLE_BYTES):
                _refuse_size(size := size + len(block), str(path), limit)
                yield block
    except FileNotFoundError:
        raise refusal(str(path), "There is no such file.") from None
    except IsADirectoryError:
        raise refusal(str(path), "This is a folder. Name a file.") from None
    except OSError as error:
        raise refusal(str(path), f"The file cannot be read: {error.strerror}.") from None


def refuse_oversized(data: bytes, file: str, limit: int = MAX_FILE_BYTES) -> None:
    _refuse_size(len(data), file, limit)


def _refuse_size(size: int, file: str, limit: int) -> None:
    if size > limit:
        raise refusal(file, f"The file is larger than the limit of {limit:,} bytes.")


def decode_text(
    data: bytes, file: str, *, code_pages: tuple[str, ...] = WINDOWS, encoding: str | None = None
) -> str:
    """The text, with no byte-order mark and with LF line ends.

    Unless its `encoding` is named, the file may be Unicode or in one of `code_pages`.
    """
    encoding = encoding or _detected(data, file, code_pages)
    try:
        text = _tidy(_decoded(data, file, encoding))
    except (LookupError, ValueError):
        message = f"There is no encoding {encoding!r}. Try utf-8, windows-1251 or koi8-r."
        raise InvalidError(message, field="encoding") from None
    _refuse_binary(text, file)
    return text


def _detected(data: bytes, file: str, code_pages: tuple[str, ...]) -> str:
    wide = _wide_candidates(data[:_SAMPLE_BYTES])
    match = from_bytes(
        data,
        cp_isolation=_MARKED + (wide or ["utf_8"]),
        # The default discards a reading that looks unlike prose, as a puzzle's grid does.
        threshold=math.inf,
        # The default favours any encoding that the text mentions.
        preemptive_behaviour=False,
    ).best()
    if match:
        return match.encoding
    # A wide file with no match is damaged. Decoding it will give the place.
    return wide[0] if wide else choose_code_page(data, file, code_pages)


def _wide_candidates(start: bytes) -> list[str]:
    """Nearly any bytes can be read as Chinese in UTF-16, so it must give mostly an alphabet."""
    if not _HIGH_BYTE_OF_A_LETTER.search(start):
        return []
    readings = {encoding: start.decode(encoding, "replace") for encoding in _WIDE}
    return [
        name for name, text in readings.items() if 2 * len(_ALPHABETIC.findall(text)) > len(text)
    ]


def _decoded(data: bytes, file: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = _tidy(data[: error.start].decode(encoding, "replace"))
        message = _stray_byte(error.object[error.start], encoding)
        raise FileError([Source(file, before).problem(len(before), message)]) from None


def _stray_byte(byte: int, encoding: str) -> str:
    return f"The byte 0x{byte:02X} is not {_name(encoding)} text. {_ADVICE}"


def _name(encoding: str) -> str:
    return encoding.upper().replace("_", "-")


def _tidy(text: str) -> str:
    text = text.lstrip(_MARK).removesuffix(_DOS_END_OF_FILE)
    # CR CR LF is what comes of converting a Windows file's line ends a second time.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _refuse_binary(text: str, file: str, first_line: int = 1) -> None:
    if found := _CONTROL.search(text):
        what = "a NUL" if found[0] == "\0" else f"the control character U+{ord(found[0]):04X}"
        message = f"There is {what} here, which is not text. {_ADVICE}"
        at = Source(file, text).problem(found.start(), message)
        raise FileError([Problem(file, at.line + first_line - 1, at.column, "error", message)])
