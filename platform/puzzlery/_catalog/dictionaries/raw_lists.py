"""The entries of a raw word list, in each format that the cleaner reads."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from puzzlery._base.files.code_pages import CYRILLIC, WINDOWS
from puzzlery._base.files.source import refusal
from puzzlery._base.files.tables import Row, below_header, fault, read_table
from puzzlery._base.files.text import decode_text, read_bytes

MAX_LIST_BYTES = 64 * 1024 * 1024
FORMATS = ("text", "csv", "dictd", "hunspell")

_BY_SUFFIX = {".csv": "csv", ".tsv": "csv", ".index": "dictd", ".dict": "dictd", ".dic": "hunspell"}
_DICTD_METADATA = ("00-database-", "00database")
_AFFIX_ENCODING = re.compile(rb"^SET[ \t]+(?:microsoft-)?([\w-]+)", re.MULTILINE)
_AFTER_HUNSPELL_WORD = re.compile(r"(?<!\\)/|\t| \w\w:")


class Entry(NamedTuple):
    file: str
    line: int
    text: str


@dataclass(frozen=True, kw_only=True)
class Reader:
    cyrillic: bool
    format: str | None = None
    encoding: str | None = None
    # A header's name, or a number from 1.
    column: str | None = None

    def entries(self, path: Path) -> Iterator[Entry]:
        suffix = Path(path.name.lower().removesuffix(".dz")).suffix
        kind = self.format or _BY_SUFFIX.get(suffix, "csv" if self.column else "text")
        if kind == "dictd" and suffix == ".dict":
            path = _index_of(path)
        file, data = str(path), read_bytes(path, MAX_LIST_BYTES)
        encoding = self.encoding or (_affix_encoding(path) if kind == "hunspell" else None)
        code_pages = CYRILLIC if self.cyrillic else WINDOWS
        text = decode_text(data, file, code_pages=code_pages, encoding=encoding)
        if kind == "csv":
            place, rows = self._column(read_table(text, file), file)
            yield from (Entry(file, row.line, row.cell(place)) for row in rows)
            return
        for number, line in enumerate(text.split("\n"), 1):
            if (word := _headword(kind, line, number)).strip():
                yield Entry(file, number, word)

    def _column(self, rows: list[Row], file: str) -> tuple[int, list[Row]]:
        if not rows:
            return 0, rows
        width = max(len(row.cells) for row in rows)
        if self.column and self.column.isdecimal():
            if not 1 <= int(self.column) <= width:
                raise refusal(file, f"There is no column {self.column}: the file has {width}.")
            return int(self.column) - 1, rows
        name = (self.column or "word").strip().lower()
        # A one-column list may well hold the word WORD.
        is_bare = width == 1 and not self.column and rows[0].cell(0).lower() != name
        if is_bare:
            return 0, rows
        if found := below_header(rows, [name]):
            return found[0].index(name), found[1]
        raise fault(
            file,
            rows[0].line,
            f"No column is headed {name!r}. Choose one with --column, by name or by number. "
            f"This row has: {', '.join(rows[0].cells)[:200]}",
        )


def _headword(kind: str, line: str, number: int) -> str:
    if kind == "dictd":
        return "" if line.startswith(_DICTD_METADATA) else line.partition("\t")[0]
    if kind == "hunspell":
        is_count = number == 1 and line.strip()[:1].isdecimal()
        return "" if is_count or line.startswith("#") else _AFTER_HUNSPELL_WORD.split(line)[0]
    return line


def _index_of(path: Path) -> Path:
    index = path.with_name(path.name.removesuffix(".dz")).with_suffix(".index")
    if not index.is_file():
        raise refusal(
            str(path), f"A dictd file's words are in {index.name}, which is not beside it."
        )
    return index


def _affix_encoding(path: Path) -> str | None:
    affixes = path.with_suffix(".aff")
    found = affixes.is_file() and _AFFIX_ENCODING.search(read_bytes(affixes, MAX_LIST_BYTES))
    return found[1].decode() if found else None
