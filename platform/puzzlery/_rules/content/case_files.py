"""Which files in tests/ hold a designer's test cases.

A content folder may keep other things there, such as a program's tests and their data, so a file
counts only if it looks like a list of cases.
"""

import re
from contextlib import suppress
from pathlib import Path

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import read_document
from puzzlery._base.files.limits import MAX_FILE_BYTES
from puzzlery._base.files.text import decode_text

TESTS = "tests"
CASE_PATH = re.compile(rf"{TESTS}/(\w[\w ()+,&'.-]{{0,99}}\.(?i:jsonc?|ya?ml))")

_CASE_FIELDS = frozenset({"plays", "expect"})
_FIELD = re.compile(r"""\b(plays|expect)["']?\s*:""")
_OPENS_A_LIST = re.compile(r"(?:\s|#.*|//.*)*+(?:\[|-\s)")


def is_case_file(path: str) -> bool:
    return CASE_PATH.fullmatch(path) is not None


def case_files(folder: Path) -> list[Path]:
    return [file for file, fields in _candidates(folder) if fields == _CASE_FIELDS]


def almost_case_files(folder: Path) -> list[Path]:
    """Those with `plays` or `expect` but not both, which is most likely a slip."""
    return [file for file, fields in _candidates(folder) if len(fields) == 1]


def _candidates(folder: Path) -> list[tuple[Path, set[str]]]:
    files = sorted((folder / TESTS).glob("*"))
    named = [file for file in files if is_case_file(f"{TESTS}/{file.name}") and file.is_file()]
    return [(file, _case_fields_in(file)) for file in named]


def _case_fields_in(file: Path) -> set[str]:
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_FILE_BYTES)
        text = decode_text(data, file.name)
    except (FileError, OSError):
        return set()
    fields = set(_FIELD.findall(text))
    if not fields or _OPENS_A_LIST.match(text):
        return fields
    # A file that is too large or cannot be parsed goes by its text, so that the fault is reported.
    with suppress(FileError):
        if not isinstance(read_document(data, file.name).root.value, list):
            return set()
    return fields
