"""Putting puzzle files on the calendar."""

import datetime as dt
from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

import msgspec

from puzzlery._base.calendar import DAY, FIRST_DATE
from puzzlery._base.confirmation import Confirmation
from puzzlery._base.db.pool import Lock, take_lock
from puzzlery._base.errors import ConflictError, FileError, NotFoundError
from puzzlery._base.games import AnyGame, opt_in_advice
from puzzlery._base.wire.problems import Problem
from puzzlery._base.wire.puzzles import ScheduledPuzzle
from puzzlery._catalog.puzzles import store
from puzzlery._catalog.puzzles.described import described
from puzzlery._catalog.puzzles.game_days import note_open_game
from puzzlery._features.site import Site
from puzzlery._features.studio.puzzles import previews
from puzzlery._features.studio.puzzles.month import name_of
from puzzlery._rules.checker.checks import check_puzzle
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.puzzle_file import PuzzleFile
from puzzlery._rules.games.bodies import Lists, check_body
from puzzlery._rules.games.converting import split_for
from puzzlery._rules.games.settings import Values, for_new_puzzle


class _Checked(NamedTuple):
    file: PuzzleFile
    targets: Sequence[str]
    problems: list[Problem]
    # Those that its body fits, which it keeps if its day's do not suit it.
    settings: Values


async def schedule(
    site: Site,
    game: str,
    files: Sequence[tuple[str, bytes]],
    date: dt.date | None,
    *,
    one_a_day: bool = False,
    generated: bool = False,
    confirmation: Confirmation | None = None,
) -> list[ScheduledPuzzle]:
    """Add all of the named files or none.

    With a date they all go on it, or with `one_a_day` on it and the days that follow. With none,
    each takes the date in its front-matter, or else the game's next free day.
    """
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        # Slow checks come before the lock, so the free days are found again under it.
        taken = await store.dates_taken(connection, game, site.calendar.today())
    if game not in content.games and (advice := opt_in_advice(game)):
        raise NotFoundError(f'There is no game "{game}". {advice}', field="game")
    content.config(game)  # An unknown game is one refusal, not one for each file.
    code = await site.referee.game(content, game)  # So is a game whose code is missing.
    likely_days = partial(_days, date, one_a_day, taken, site.calendar.today())
    checked = await site.workers.of_game(game)(
        partial(_check, code, likely_days), content, game, files, await site.dictionaries.current()
    )
    async with site.database.transaction() as connection:
        await take_lock(connection, Lock.SCHEDULE)
        today = site.calendar.today()
        taken = await store.dates_taken(connection, game, FIRST_DATE)
        days = _days(date, one_a_day, taken, today, [each.file for each in checked])
        dated = list(zip(checked, days, strict=True))
        opening = [
            (f"{name_of(content, game, each.file.front_matter)} ({each.file.file})", day)
            for each, day in dated
            if day <= today
        ]
        redated = [
            f"{each.file.file} says {each.file.date}, and would go on {day}."
            for each, day in dated
            if each.file.date not in (None, day)
        ]
        if confirmation and opening:
            confirmation.require(
                await previews.of_adding(connection, game, opening, redated, today)
            )
        elif confirmation and redated:
            confirmation.require(previews.of_ignoring_dates(redated))
        scheduled = []
        for (file, targets, warnings, forced), day in dated:
            settings = for_new_puzzle(code, forced) if code else {}
            if generated and not settings.get("targets"):
                refuse_used(targets, await store.targets_of(connection, game))
            doubts = [*map(str, warnings), *_doubts_about_date(file, day, taken, one_a_day)]
            taken.add(day)
            if twin := await store.twin_of(connection, game, file.body, min(day, today)):
                doubts.append(
                    f"{file.file}: warning: Puzzle {twin.id}, on {twin.date}, has this body too."
                )
            puzzle = await store.insert_puzzle(
                connection,
                game,
                day,
                file.front_matter,
                file.body,
                refereed=code is not None,
                targets=targets,
                generated=generated,
                settings=settings,
            )
            if day == today:
                await note_open_game(connection, content, game, today)
            fields = msgspec.structs.asdict(described(puzzle, content))
            scheduled.append(ScheduledPuzzle(**fields, date=day, warnings=doubts))
    return scheduled


def _days(
    date: dt.date | None,
    one_a_day: bool,
    taken: Collection[dt.date],
    today: dt.date,
    files: Sequence[PuzzleFile],
) -> list[dt.date]:
    if date is not None:
        return [date + place * DAY if one_a_day else date for place in range(len(files))]
    spoken_for = {*taken, *(file.date for file in files)}
    free = (day for days in count() if (day := today + days * DAY) not in spoken_for)
    return [file.date or next(free) for file in files]


def _doubts_about_date(
    file: PuzzleFile, day: dt.date, taken: Collection[dt.date], one_a_day: bool
) -> list[str]:
    """A date in front-matter is easily left behind when a file is copied."""
    doubts = []
    if file.date not in (None, day):
        doubts.append(f"Its front-matter says {file.date}, but you chose {day}.")
    if day in taken and (one_a_day or file.date == day):
        doubts.append(f"The game has another puzzle on {day}. Players get both.")
    return [f"{file.file}: warning: {doubt}" for doubt in doubts]


def refuse_used(targets: Sequence[str], used: Sequence[str]) -> None:
    if repeated := sorted(set(targets).intersection(used)):
        raise ConflictError(f"Another puzzle has {', '.join(repeated).upper()}. Try another.")


async def withdraw(site: Site, puzzle_id: int) -> None:
    async with site.database.connection() as connection:
        today = site.calendar.today()
        if not await store.delete_unopened(connection, puzzle_id, today):
            await store.opened_puzzle(connection, puzzle_id, today)
            raise ConflictError(f"Puzzle {puzzle_id} is frozen, as its day has opened.", field="id")


def _check(
    code: AnyGame | None,
    days_of: Callable[[Sequence[PuzzleFile]], list[dt.date]],
    content: Content,
    game: str,
    files: Sequence[tuple[str, bytes]],
    lists: Lists,
) -> list[_Checked]:
    read, checked = [], []
    errors: list[Problem] = []
    for name, data in files:
        try:
            read.append(split_for(code, data, name, game).decoded())
        except FileError as error:
            errors += error.problems
    for file, day in zip(read, days_of(read), strict=True):
        body = _check_body(content, game, file, day, lists) if code else _Checked(file, (), [], {})
        problems = check_puzzle(content, game, file) + body.problems
        errors += [problem for problem in problems if problem.severity == "error"]
        checked.append(body._replace(problems=problems))
    if errors:
        raise FileError(errors)
    return checked


def _check_body(
    content: Content, game: str, file: PuzzleFile, day: dt.date, lists: Lists
) -> _Checked:
    """A body must fit its own settings, or those that its day's events give it."""

    def under(settings: Values) -> _Checked:
        return _Checked(file, *check_body(game, file, settings, lists), settings)

    own = under(content.settings_of(game, file.front_matter))
    if (of_day := content.settings_of(game, file.front_matter, day)) == own.settings:
        return own
    in_event = under(of_day)
    if own.problems:
        return in_event
    warnings = [
        msgspec.structs.replace(
            problem,
            severity="warning",
            message=f"An event changes this game's settings on {day}. This puzzle does not fit "
            f"them, so it will be played without them. {problem.message}",
        )
        for problem in in_event.problems
    ]
    return own._replace(problems=warnings)
