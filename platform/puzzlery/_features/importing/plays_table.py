"""A spreadsheet of past plays. Each row is turned into the JSON that a line of history holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import PurePath
from typing import Any

import msgspec

from puzzlery._base.errors import PuzzleryError
from puzzlery._base.files.machine_json import decode_json
from puzzlery._base.files.spelling import quoted
from puzzlery._base.files.tables import ROWS_ABOVE_HEADER, Row, delimiter_of, fault, table_rows
from puzzlery._features.importing.cell_dates import DateOrder, DateReader
from puzzlery._features.importing.cell_values import (
    TRUTHS,
    DecimalMark,
    NumberReader,
    looks_like_a_number,
    marks_shown_by,
    read_truth,
)
from puzzlery._features.importing.census import known_deeds
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.fields import DeedKind
from puzzlery._rules.content.names import STANDARD_DEEDS, scope_name

_REQUIRED = ("player", "game", "date")
_FIELDS = (*_REQUIRED, "name", "puzzle", "finishedAt", "solved")
# What a spreadsheet leaves of a long id, or of one that it took for a quantity.
_MANGLED_KEY = re.compile(r"[0-9]([.,][0-9]+)?E\+[0-9]+|[0-9]+[.,]0{1,2}|[0-9]{1,3}(,[0-9]{3})+")
_FORMULA_ERROR = re.compile(r"#(N/A|[A-ZА-Я/0]+[!?]|Н/Д|NV|#+)")


def _plain(name: str) -> str:
    """The same for `Finished At`, `finished_at` and `finishedAt`."""
    return re.sub(r"[-_\s]", "", name).lower()


_FIELD_OF = {_plain(name): name for name in _FIELDS}


def is_table(path: PurePath, first_lines: Sequence[str]) -> bool:
    """The name may not tell: Excel saves Unicode text as .txt, and a pipe has no suffix."""
    start = "".join(first_lines).lstrip()[:1]
    if start == "{" or path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        return False
    return path.suffix.lower() in (".csv", ".tsv") or start not in ("", "[")


class PlaysTable:
    """It reads the lines twice, since a later row may show how an earlier one is meant."""

    def __init__(
        self,
        lines: Sequence[str],
        file: str,
        content: Content,
        date_order: DateOrder | None = None,
        decimal_mark: DecimalMark | None = None,
    ) -> None:
        self._lines, self._file, self._content = lines, file, content
        self._delimiter = delimiter_of(lines)
        self._header = self._find_header()
        self._headings = [self._header.cell(place) for place in range(len(self._header.cells))]
        self._fields: dict[str, int] = {}
        self._deed_places: list[int] = []
        self._sort_columns()
        self._dates, self._numbers = DateReader(date_order), NumberReader(decimal_mark)
        # By game and column, the deed's id and its kind of value.
        self._deeds: dict[tuple[str, int], tuple[str, DeedKind]] = {}
        self._survey()

    def rows(self) -> Iterator[tuple[int, Row]]:
        for row in table_rows(self._lines, self._file, self._delimiter):
            # Files that were joined end to end repeat their header.
            if row.line > self._header.line and row.cells != self._header.cells:
                yield row.line, row

    def as_json(self, row: Row) -> str:
        """Raises PuzzleryError, with the heading of the cell that is at fault."""
        self._refuse_stray_cells(row)
        for required in _REQUIRED:
            if not row.cell(self._fields[required]):
                raise PuzzleryError(f"{required}: This cell is empty. Every row must be one play.")
        self._content.config(game := self._game(row))
        play: dict[str, Any] = {"deeds": []}
        for name, place in (*self._fields.items(), *((None, p) for p in self._deed_places)):
            if not (cell := row.cell(place)):
                continue
            try:
                if _FORMULA_ERROR.fullmatch(cell):
                    raise PuzzleryError(
                        f"{quoted(cell)} is a spreadsheet's error. Mend or clear it."
                    )
                if name:
                    play[name] = self._field(name, cell)
                else:
                    deed_id, kind = self._deeds[game, place]
                    play["deeds"].append({"id": deed_id, "value": self._value(kind, cell)})
            except PuzzleryError as error:
                raise type(error)(f"{self._headings[place]}: {error}") from None
        return msgspec.json.encode(play | {"game": game}).decode()

    def _game(self, row: Row) -> str:
        """A spreadsheet may give what is typed in a cell a capital letter."""
        typed = row.cell(self._fields["game"])
        return typed if typed in self._content.games else typed.lower()

    def _find_header(self) -> Row:
        def lacking(row: Row) -> list[str]:
            found = {_plain(row.cell(place)) for place in range(len(row.cells))}
            return [name for name in _REQUIRED if name not in found]

        rows = islice(table_rows(self._lines, self._file, self._delimiter), ROWS_ABOVE_HEADER)
        header = min(rows, key=lambda row: len(lacking(row)), default=Row(1, []))
        if missing := lacking(header):
            message = f"The header needs player, game and date, and lacks {', '.join(missing)}."
            raise fault(self._file, header.line, message)
        return header

    def _sort_columns(self) -> None:
        seen = set()
        for place, heading in enumerate(self._headings):
            if not heading:
                continue
            if (plain := _plain(heading)) in seen:
                message = f"Two columns are called {quoted(heading)}. Remove or rename one."
                raise fault(self._file, self._header.line, message)
            seen.add(plain)
            if plain in _FIELD_OF:
                self._fields[_FIELD_OF[plain]] = place
            else:
                self._deed_places.append(place)

    def _survey(self) -> None:
        """Learn how the file writes dates and numbers, and what each deed's column holds."""
        kinds: dict[tuple[str, int], Counter[DeedKind]] = defaultdict(Counter)
        marks: dict[tuple[str, int], set[DecimalMark]] = defaultdict(set)
        dated = [self._fields[name] for name in ("date", "finishedAt") if name in self._fields]
        for _, row in self.rows():
            for place in dated:
                self._dates.notice(row.cell(place))
            if (game := self._game(row)) not in self._content.games:
                continue
            for place in self._deed_places:
                if cell := row.cell(place):
                    kinds[game, place][_apparent_kind(cell)] += 1
                    marks[game, place] |= marks_shown_by(cell)
        for (game, place), counts in kinds.items():
            # Numbers win a tie, so that a stray word among them is refused.
            likeliest = max(counts, key=lambda kind: (counts[kind], kind == "number"))
            self._deeds[game, place] = self._deed(game, self._headings[place], likeliest)
            if self._deeds[game, place][1] == "number":
                self._numbers.shown |= marks[game, place]
        self._numbers.is_plain = self._delimiter == "," and not self._dates.has_dots

    def _deed(self, game: str, heading: str, likeliest: DeedKind) -> tuple[str, DeedKind]:
        """A heading such as `Words Found` is the game's own `words-found`."""
        known = (*known_deeds(self._content, game).values(), *STANDARD_DEEDS)
        alike = [each for each in known if _plain(each) == _plain(heading)]
        is_exact = scope_name(heading) in map(scope_name, alike)
        deed_id = alike[0] if alike and not is_exact else heading
        declarations = self._content.resolve(game).augmentations.deeds
        declared = {scope_name(deed.id): deed.kind for deed in declarations}
        usual = "number" if deed_id in ("points", "time", "hints") else likeliest
        return deed_id, declared.get(scope_name(deed_id), usual)

    def _refuse_stray_cells(self, row: Row) -> None:
        # Columns to the left of the first heading hold row numbers, as pandas writes them.
        first = min(*self._fields.values(), *self._deed_places)
        for place in range(first, len(row.cells)):
            if (cell := row.cell(place)) and not self._header.cell(place):
                raise PuzzleryError(
                    f"{quoted(cell)} is in column {place + 1}, which has no heading. If a cell "
                    f"holds a {quoted(self._delimiter)}, it needs quotes around it."
                )

    def _field(self, name: str, cell: str) -> object:
        if name == "date":
            return self._dates.date(cell)
        if name == "finishedAt":
            return self._dates.moment(cell)
        if name == "solved":
            return read_truth(cell)
        if name in ("player", "puzzle") and _MANGLED_KEY.fullmatch(cell):
            advice = "Format the column as text, and fill it in again."
            raise PuzzleryError(f"{quoted(cell)} is a key that was saved as a number. {advice}")
        return cell

    def _value(self, kind: DeedKind, cell: str) -> object:
        if kind == "number":
            return self._numbers.number(cell)
        if kind == "boolean":
            return read_truth(cell)
        return cell if kind == "text" else decode_json(cell, object)


def _apparent_kind(cell: str) -> DeedKind:
    if looks_like_a_number(cell):
        return "number"
    if cell.lower() in TRUTHS:
        return "boolean"
    if cell[0] + cell[-1] in ("[]", "{}"):
        return "list" if cell[0] == "[" else "object"
    return "text"
