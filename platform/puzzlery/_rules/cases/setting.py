"""When, and under which rules, each of a case's plays takes place."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from puzzlery._base.errors import FileError, NotFoundError
from puzzlery._base.files.source import FieldPath
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._rules.content.cases import CasePlay
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.events import Run
from puzzlery._rules.content.puzzle_file import PuzzleFile, read_puzzle
from puzzlery._rules.content.schedule import rule_on
from puzzlery._rules.content.structs import VariantChoice

# Before any event that a site is likely to have.
FIRST_DATE = dt.date(2000, 1, 1)
_DAY = dt.timedelta(days=1)
_NOON = dt.time(12)


class CaseError(Exception):
    """Why a case cannot be played, and where in the case."""

    def __init__(self, path: FieldPath, message: str) -> None:
        super().__init__(message)
        self.path, self.message = path, message


class Setting(NamedTuple):
    play: CasePlay
    # Of the play, in its case.
    path: FieldPath
    date: dt.date
    finished_at: dt.datetime
    puzzle: PuzzleFile
    runs: list[Run]
    rules: Resolved


def settings_of(plays: Sequence[CasePlay], content: Content) -> Iterator[Setting]:
    """Raises CaseError."""
    date = FIRST_DATE - _DAY
    for index, play in enumerate(plays):
        path = ("plays", index)
        _refuse_mixed_kinds(play, path)
        date = _moment(play.date, (*path, "date")).date() if play.date else date + _DAY
        finished_at = _finish(play, date, (*path, "finishedAt"))
        try:
            content.config(play.game)
            supposed = [content.events.supposed(slug) for slug in dict.fromkeys(play.events or ())]
        except NotFoundError as error:
            field = "game" if error.field == "game" else "events"
            raise CaseError((*path, field), str(error)) from None
        runs = content.events.running_at(finished_at) if play.events is None else supposed
        puzzle = _puzzle(play, content, path, date)
        rules = content.resolve(play.game, puzzle.front_matter, runs)
        yield Setting(play, path, date, finished_at, puzzle, runs, rules)


def _refuse_mixed_kinds(play: CasePlay, path: FieldPath) -> None:
    if (play.deeds is None) == (play.moves is None):
        raise CaseError(path, 'Give a play either "deeds", or "puzzle" and "moves".')
    if play.moves is None:
        if play.seconds is not None:
            raise CaseError((*path, "seconds"), 'This is for moves. Give a "time" deed instead.')
        if play.pauses:
            raise CaseError((*path, "pauses"), 'This is for moves. Give a "pauses" deed instead.')
    elif play.puzzle is None:
        raise CaseError(path, 'Moves need a "puzzle", which is the text of a puzzle file.')
    elif play.solved is not None:
        raise CaseError((*path, "solved"), "The moves decide this. Remove it.")


def _moment(text: str, path: FieldPath) -> dt.datetime:
    try:
        return dt.datetime.fromisoformat(text)
    except ValueError:
        raise CaseError(path, f"{quoted(text)} is not on the calendar or the clock.") from None


def _finish(play: CasePlay, date: dt.date, path: FieldPath) -> dt.datetime:
    day = date + _DAY if play.archive else date
    if play.finished_at is None:
        return dt.datetime.combine(day, _NOON)
    has_date = "-" in play.finished_at
    moment = _moment(play.finished_at if has_date else f"{day}T{play.finished_at}", path)
    if play.archive and moment.date() <= date:
        raise CaseError(path, f"A play from the archive is finished after its date, {date}.")
    if not play.archive and moment.date() != date:
        message = f'A daily is finished on its date, {date}. For a later day, add "archive: true".'
        raise CaseError(path, message)
    return moment


def _puzzle(play: CasePlay, content: Content, path: FieldPath, date: dt.date) -> PuzzleFile:
    try:
        puzzle = read_puzzle((play.puzzle or "").encode(), "puzzle")
    except FileError as error:
        first = error.problems[0]
        raise CaseError((*path, "puzzle"), f"Line {first.line}: {first.message}") from None
    choice = play.variant or puzzle.front_matter.variant
    if play.scheduled:
        if choice or play.events is not None:
            message = 'The date decides these. Remove "variant" and "events".'
            raise CaseError((*path, "scheduled"), message)
        choice = rule_on(content, play.game, date).variant
    if isinstance(choice, str):
        slug, _, subvariant = choice.partition("/")
        choice = VariantChoice(slug=slug, subvariant_slug=subvariant or None)
    if choice is None:
        return puzzle
    known = ["/".join(filter(None, pair)) for pair in content.variants_of(play.game)]
    name = "/".join(filter(None, (choice.slug, choice.subvariant_slug)))
    if name not in known:
        message = f"{play.game} has no variant {quoted(name)}. {suggest(name, known)}"
        raise CaseError((*path, "variant" if play.variant else "puzzle"), message)
    return PuzzleFile(replace(puzzle.front_matter, variant=choice), puzzle.body)
