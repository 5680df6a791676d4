"""A file of past plays, one JSON object a line."""

import datetime as dt
from collections.abc import Callable, Iterable
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta

from puzzlery._base.calendar import FIRST_DATE, Calendar
from puzzlery._base.errors import FileError, InvalidError, PuzzleryError
from puzzlery._base.files.limits import MAX_PROBLEMS
from puzzlery._base.files.machine_json import decode_json
from puzzlery._base.wire.common import Body
from puzzlery._base.wire.completions import MAX_REPORT_BYTES, Deeds
from puzzlery._base.wire.problems import Problem
from puzzlery._catalog.players.player import MAX_NAME_CHARACTERS, tidy_name
from puzzlery._features.importing.census import Census
from puzzlery._features.importing.game_deeds import GameDeeds
from puzzlery._rules.evaluation.deeds import DeedError

MAX_HISTORY_BYTES = 1024**3
MAX_KEY_CHARACTERS = 200

_Key = (
    Annotated[str, Meta(min_length=1, max_length=MAX_KEY_CHARACTERS)]
    | Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
)


_Entry = TypeVar("_Entry")


class AmbiguousError(InvalidError):
    """A value can be read in two ways. One answer settles the whole file, so checking stops."""


class ImportedPlay(Body, frozen=True):
    player: _Key
    game: str
    date: dt.date
    deeds: Deeds
    puzzle: _Key | None = None
    finished_at: dt.datetime | None = None
    name: str | None = None
    solved: bool = True

    @property
    def puzzle_key(self) -> tuple[str, dt.date, str]:
        return self.game, self.date, "" if self.puzzle is None else str(self.puzzle)

    def display_name(self) -> str:
        if self.name is not None:
            return tidy_name(self.name)
        return tidy_name(str(self.player)[:MAX_NAME_CHARACTERS], "player")


class Line(NamedTuple):
    """Kept as text until it is needed, which takes a fraction of the memory."""

    finished_at: dt.datetime
    number: int
    text: str

    def play(self) -> ImportedPlay:
        return decode_json(self.text, ImportedPlay)


def check_history(
    entries: Iterable[tuple[int, _Entry]],
    as_json: Callable[[_Entry], str],
    file: str,
    deeds: GameDeeds,
    calendar: Calendar,
) -> tuple[list[Line], list[Problem]]:
    """Every play, in the order of their finishes, and warnings. Raises FileError if any is bad.

    `entries` are lines, or a table's rows, each with its line number.
    """
    census = Census(deeds.content)
    today = calendar.today()
    checked = []
    seats: dict[tuple[object, ...], tuple[int, int]] = {}
    doubts: list[Problem] = []
    problems: list[Problem] = []
    for number, entry in entries:
        try:
            if not (text := as_json(entry)).strip():
                continue
            play = _decode(text, today)
            census.add(number, play.game, play.deeds, deeds.read(play.game, play.deeds))
            play.display_name()
            checked.append(Line(_finished_at(play, number, calendar), number, text))
            seat, told = (str(play.player), *play.puzzle_key), hash(text.strip())
            first, first_told = seats.setdefault(seat, (number, told))
            if told != first_told and len(doubts) < MAX_PROBLEMS:
                message = (
                    f"Line {first} has this player, game and date too, and only the earlier finish "
                    'counts. If they are plays of different puzzles, give each a "puzzle".'
                )
                doubts.append(Problem(file, number, 1, "warning", message))
        except PuzzleryError as error:
            # A row has no list of deeds for the message to point into.
            in_row = (
                error.fault if isinstance(error, DeedError) and not isinstance(entry, str) else None
            )
            problems.append(Problem(file, number, 1, "error", in_row or str(error)))
            if len(problems) == MAX_PROBLEMS or isinstance(error, AmbiguousError):
                break
    if problems:
        raise FileError(problems)
    return sorted(checked), [*census.warnings(file), *doubts]


def _decode(text: str, today: dt.date) -> ImportedPlay:
    if text.lstrip().startswith("[") or text.strip() == "{":
        raise InvalidError(
            "Write each play as one JSON object on one line, with no list around them."
        )
    if len(text) > MAX_REPORT_BYTES:
        raise InvalidError(f"The line is longer than the limit of {MAX_REPORT_BYTES:,} characters.")
    play = decode_json(text, ImportedPlay)
    if not FIRST_DATE <= play.date <= today:
        raise InvalidError(f"date: {play.date} is not between {FIRST_DATE} and today, {today}.")
    if play.finished_at and not FIRST_DATE.year <= play.finished_at.year <= today.year + 1:
        raise InvalidError(f"finishedAt: {play.finished_at} is not a time in the site's history.")
    return play


def _finished_at(play: ImportedPlay, number: int, calendar: Calendar) -> dt.datetime:
    if play.finished_at is None:
        # The day's first moment, which is never in the future. The file's order settles ties.
        return calendar.opens_at(play.date) + dt.timedelta(microseconds=number)
    moment = play.finished_at
    return (moment if moment.tzinfo else moment.replace(tzinfo=calendar.zone)).astimezone(dt.UTC)
