"""Reports and decisions as CSV."""

from collections.abc import Iterable

from puzzlery._base.errors import InvalidError
from puzzlery._base.files.code_pages import CYRILLIC, WINDOWS
from puzzlery._base.files.source import refusal
from puzzlery._base.files.tables import below_header, fault, read_table
from puzzlery._base.files.text import decode_text
from puzzlery._base.spreadsheets import CSV_START, csv_rows
from puzzlery._base.wire.words import Decision, ReviewedWord
from puzzlery._catalog.dictionaries.alphabets import word_for

MAX_SHEET_BYTES = 8 * 1024 * 1024

_FILE = "words.csv"
_NEEDED = ("list", "word", "decision")
_DECISIONS: dict[str, Decision] = {"accept": "accept", "reject": "reject", "remove": "reject"}


def write_sheet(words: Iterable[ReviewedWord]) -> bytes:
    rows = [(each.list, each.word, each.reports, each.decision) for each in words]
    return CSV_START + csv_rows([("list", "word", "reports", "decision"), *rows])


def read_sheet(data: bytes, encoding: str | None) -> dict[tuple[str, str], Decision]:
    """By list and word. A row with no decision changes nothing."""
    code_pages = CYRILLIC if b"ru-" in data.lower() else WINDOWS
    text = decode_text(data, _FILE, code_pages=code_pages, encoding=encoding)
    found = below_header(read_table(text, _FILE), _NEEDED)
    if found is None:
        raise refusal(_FILE, f"The file needs a header row with the columns {', '.join(_NEEDED)}.")
    header, rows = found
    if twice := next((name for name in _NEEDED if header.count(name) > 1), None):
        raise refusal(_FILE, f"Two columns are headed {twice!r}. Keep one.")
    places = [header.index(name) for name in _NEEDED]
    decisions: dict[tuple[str, str], Decision] = {}
    lines: dict[tuple[str, str], int] = {}
    for row in rows:
        name, typed, verdict = (row.cell(place).lower() for place in places)
        if not verdict or (name, typed, verdict) == _NEEDED:
            continue
        if verdict not in _DECISIONS:
            message = f"A decision is accept, reject, remove or empty, not {verdict[:40]!r}."
            raise fault(_FILE, row.line, message)
        try:
            key = name, word_for(name, typed)
        except InvalidError as error:
            raise fault(_FILE, row.line, str(error)) from None
        if decisions.setdefault(key, _DECISIONS[verdict]) != _DECISIONS[verdict]:
            raise fault(_FILE, row.line, f"Line {lines[key]} decides {key[1]!r} the other way.")
        lines.setdefault(key, row.line)
    return decisions
