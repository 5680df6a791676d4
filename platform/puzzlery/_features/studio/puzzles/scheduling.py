"""Putting puzzle files on the calendar."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, repeat

import msgspec

from puzzlery._base.calendar import DAY
from puzzlery._base.confirmation import Confirmation
from puzzlery._base.db.pool import Lock, take_lock
from puzzlery._base.errors import ConflictError, FileError
from puzzlery._base.games import AnyGame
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
from puzzlery._rules.games.bodies import check_body
from puzzlery._rules.games.converting import split_for
from puzzlery._rules.games.settings import for_new_puzzle
from puzzlery_games import WordList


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
    """Add all of the named files or none. With no date, each takes the game's next free day.

    With a date they all go on it, or with `one_a_day` on it and the days that follow.
    """
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
    content.config(game)  # An unknown game is one refusal, not one for each file.
    code = await site.referee.game(content, game)  # So is a game whose code is missing.
    checked = await site.workers.of_game(game)(
        partial(_check, code), content, game, files, await site.dictionaries.current()
    )
    async with site.database.transaction() as connection:
        await take_lock(connection, Lock.SCHEDULE)
        today = site.calendar.today()
        dates: Iterator[dt.date]
        if date is None:
            taken = await store.dates_taken(connection, game, today)
            dates = (day for days in count() if (day := today + days * DAY) not in taken)
        elif one_a_day:
            dates = (date + days * DAY for days in count())
        else:
            dates = repeat(date)
        dated = list(zip(checked, dates, strict=False))
        opening = [file for (file, _, _), day in dated if day <= today]
        if confirmation and opening:
            names = [
                f"{name_of(content, game, each.front_matter)} ({each.file})" for each in opening
            ]
            preview = await previews.of_adding(connection, game, date or today, names, today)
            confirmation.require(preview)
        scheduled = []
        for (file, targets, warnings), day in dated:
            settings = (
                for_new_puzzle(code, content.settings_of(game, file.front_matter)) if code else {}
            )
            if generated and not settings.get("targets"):
                refuse_used(targets, await store.targets_of(connection, game))
            doubts = [str(warning) for warning in warnings]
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
    content: Content,
    game: str,
    files: Sequence[tuple[str, bytes]],
    lists: Callable[[str], WordList],
) -> list[tuple[PuzzleFile, Sequence[str], list[Problem]]]:
    checked = []
    errors: list[Problem] = []
    for name, data in files:
        try:
            file = split_for(code, data, name).decoded()
        except FileError as error:
            errors += error.problems
            continue
        settings = content.settings_of(game, file.front_matter)
        targets, body_problems = check_body(game, file, settings, lists) if code else ((), [])
        problems = check_puzzle(content, game, file) + body_problems
        errors += [problem for problem in problems if problem.severity == "error"]
        checked.append((file, targets, problems))
    if errors:
        raise FileError(errors)
    return checked
