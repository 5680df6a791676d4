"""Generating each day's puzzles.

Any server may do it. Each checks again under a lock before it stores a puzzle, so a game gets one.
"""

import asyncio
import datetime as dt
import time
from asyncio import FIRST_COMPLETED
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from puzzlery._base.calendar import DAY, MAX_MISSED_DAYS, Calendar
from puzzlery._base.db.pool import Connection, Database, Lock, take_lock
from puzzlery._base.games import AnyGame, BrokenGameError
from puzzlery._catalog.dailies import attempt
from puzzlery._catalog.dailies.attempt import Attempt, fault_of
from puzzlery._catalog.dailies.day_start import start_day
from puzzlery._catalog.dictionaries.lists import Edition
from puzzlery._catalog.puzzles import store
from puzzlery._catalog.puzzles.game_days import note_open_game
from puzzlery._catalog.referee.faults import GameFaults
from puzzlery._catalog.referee.referee import Referee
from puzzlery._catalog.revisions.store import Revisions
from puzzlery._catalog.site.store import filled_until, mark_filled
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.schedule import rule_on
from puzzlery._rules.content.structs import FrontMatter, ScheduleRule
from puzzlery._rules.games.generating import Generated, has_generator
from puzzlery._rules.games.settings import Values, usable

# A game that takes longer gets no more of its missed days, so that the day change can go on.
_SECONDS_FOR_A_MISSED_DAY = 120
# A generator that takes longer is ended, so that one bad seed cannot keep a process for ever.
_SECONDS_TO_PREPARE = 600
# About what a built-in generator takes. A slower one goes on while the next game has its turn.
TURN_SECONDS = 0.2
# A new server should get no traffic until it has a game to offer.
_START_UP_SECONDS = 15


class _Wish(NamedTuple):
    """All that decides which puzzle a generator makes."""

    slug: str
    date: dt.date
    rule: ScheduleRule
    settings: Values
    used: list[str]
    voided: int
    lists: Edition


class Filler:
    def __init__(
        self,
        database: Database,
        revisions: Revisions,
        calendar: Calendar,
        referee: Referee,
        faults: GameFaults,
    ) -> None:
        self._database = database
        self._revisions = revisions
        self._calendar = calendar
        self._referee = referee
        self._faults = faults
        self._filling: tuple[dt.date, int] | None = None
        self._attempts: dict[str, Attempt] = {}
        # Those that a new day or a deploy replaced while they were still running.
        self._replaced: list[Attempt] = []
        self._is_starting = True
        self._has_a_game = asyncio.Event()
        self._prepared: dict[str, tuple[_Wish, Generated]] = {}
        # By game: since when its generator has been asked for a puzzle ahead, and given none.
        self._asked_at: dict[str, float] = {}

    async def fill_today(
        self, *, eager: bool = False, until_done: bool = False
    ) -> dict[str, BrokenGameError]:
        """By game: why it has no playable puzzle yet. Callers share one attempt for each game.

        On a server that has just started, an `eager` caller waits only for the first game. Those
        that are still `expected` are then left out of the answer.
        """
        today = self._calendar.today()
        async with self._database.connection() as connection:
            if self._filling is None or self._filling[0] != today:
                # First, so that the new day's puzzles follow its schedule.
                await start_day(connection, self._calendar)
            revision = await self._revisions.production(connection)
        if self._filling != (today, revision.id):
            self._is_starting = self._filling is None
            self._filling = today, revision.id
            self._begin(revision.content, today)
        if until_done and self._attempts:
            await asyncio.wait([each.task for each in self._attempts.values()])
        attempts = list(self._attempts.items())
        if eager and self._is_starting:
            if not self._has_a_game.is_set():
                await self._wait_for_a_game()
            attempts = [(slug, each) for slug, each in attempts if not each.is_expected]
        return {slug: fault for slug, each in attempts if (fault := await each.wait())}

    def filled(self) -> tuple[dt.date, int] | None:
        """The date and the revision for which every game has its puzzle, if there is one."""
        return self._filling if all(each.is_done for each in self._attempts.values()) else None

    def expected(self) -> list[str]:
        """The games whose puzzles are likely to be ready in a moment."""
        return sorted(slug for slug, each in self._attempts.items() if each.is_expected)

    def is_filling(self) -> bool:
        return any(not each.task.done() for each in self._attempts.values())

    async def prepare_tomorrow(self) -> None:
        """Generates tomorrow's puzzles now, so that the day change need only store them.

        They stay in this process. A designer can still add a puzzle or change the schedule, and a
        prepared puzzle is then simply not used.
        """
        tomorrow = self._calendar.today() + DAY
        async with self._database.connection() as connection:
            content = (await self._revisions.production(connection)).content
        for slug in self._working_first(content):
            # If it fails again on the day, the fault is reported then.
            with suppress(BrokenGameError, TimeoutError):
                async with asyncio.timeout(_SECONDS_TO_PREPARE):
                    game = await self._referee.game(content, slug)
                    if game and (wish := await self._wish(content, slug, game, tomorrow)):
                        self._asked_at.setdefault(slug, time.monotonic())
                        self._prepared[slug] = wish, await self._generate(game, wish)
                    self._asked_at.pop(slug, None)

    async def fill_missed_days(self, today: dt.date, archive_days: int = 0) -> None:
        """So that the archive has no gap for the days when no server ran.

        A new site counts as having missed its `archive_days`.
        """
        async with self._database.connection() as connection:
            content = (await self._revisions.production(connection)).content
            if (filled := await filled_until(connection)) is None:
                has_past = await store.has_puzzle_before(connection, today)
                filled = today if has_past else today - (archive_days + 1) * DAY
                # Stored now, so that a site which is stopped halfway goes on when it starts again.
                await mark_filled(connection, filled)
        missed = range(min((today - filled).days - 1, MAX_MISSED_DAYS), 0, -1)
        for slug in self._working_first(content):
            await self._fill_days(content, slug, [today - days_ago * DAY for days_ago in missed])
        async with self._database.connection() as connection:
            await mark_filled(connection, today)

    async def stop(self) -> None:
        tasks = [attempt.task for attempt in (*self._replaced, *self._attempts.values())]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _working_first(self, content: Content) -> list[str]:
        """A game with no puzzle for today yet may be stuck, and would keep the rest waiting."""
        busy = {slug for slug, each in self._attempts.items() if not each.is_done}
        return sorted(content.games, key=busy.__contains__)

    def _begin(self, content: Content, today: dt.date) -> None:
        """Games take short turns. All at once they would share a processor, and all be late."""

        async def fill(slug: str, turn: asyncio.Event, next_turn: asyncio.Event) -> None:
            await turn.wait()
            asyncio.get_running_loop().call_later(TURN_SECONDS, next_turn.set)
            try:
                await self.fill_game(content, slug, today)
                async with self._database.connection() as connection:
                    await note_open_game(connection, content, slug, today)
            finally:
                next_turn.set()
            # While games keep getting ready, the machine is only busy, and the rest will follow.
            for each in self._attempts.values():
                each.renew()
            if content.has_code(slug):
                self._has_a_game.set()

        earlier = *self._replaced, *self._attempts.values()
        self._replaced = [each for each in earlier if not each.task.done()]
        long_ago = time.monotonic() - attempt.STUCK_SECONDS
        slow = {slug for slug, asked_at in self._asked_at.items() if asked_at < long_ago}
        self._attempts, turn = {}, asyncio.Event()
        turn.set()
        for slug in sorted(content.games, key=slow.__contains__):
            work = partial(fill, slug, turn, turn := asyncio.Event())
            self._attempts[slug] = Attempt(
                slug, work, self._calendar.now, self._faults.note, is_slow=slug in slow
            )

    async def _wait_for_a_game(self) -> None:
        """Or until it is clear that none will come."""
        if tasks := [each.task for each in self._attempts.values()]:
            waits = [
                asyncio.create_task(self._has_a_game.wait()),
                asyncio.create_task(asyncio.wait(tasks)),
            ]
            try:
                await asyncio.wait(waits, timeout=_START_UP_SECONDS, return_when=FIRST_COMPLETED)
            finally:
                for wait in waits:
                    wait.cancel()

    async def _fill_days(self, content: Content, slug: str, dates: Sequence[dt.date]) -> None:
        for date in dates:
            try:
                async with asyncio.timeout(_SECONDS_FOR_A_MISSED_DAY):
                    await self.fill_game(content, slug, date)
            except Exception as error:
                self._faults.note(fault_of(slug, error))
                if isinstance(error, TimeoutError):
                    return

    async def fill_game(self, content: Content, slug: str, date: dt.date) -> None:
        game = await self._referee.game(content, slug)
        if game is None:
            return
        if wish := await self._wish(content, slug, game, date):
            new = await self._generate(game, wish)
            async with self._database.transaction() as connection:
                await take_lock(connection, Lock.SCHEDULE)
                if not await _playable(connection, slug, date):
                    await store.insert_puzzle(
                        connection,
                        slug,
                        date,
                        new.front_matter,
                        new.body,
                        refereed=True,
                        targets=new.targets,
                        generated=True,
                        settings=new.settings,
                    )
        async with self._database.connection() as connection:
            puzzles = await _playable(connection, slug, date)
        for puzzle in puzzles:
            if puzzle.is_refereed:
                await self._referee.open(game, puzzle)

    async def _wish(
        self, content: Content, slug: str, game: AnyGame, date: dt.date
    ) -> _Wish | None:
        """None if the day needs no generated puzzle."""
        async with self._database.connection() as connection:
            if not has_generator(game) or await _playable(connection, slug, date):
                return None
            used = await store.targets_of(connection, slug)
            voided = (await store.voided_dates(connection, slug)).count(date)
        lists = await self._referee.dictionaries.current()
        rule = rule_on(content, slug, date)
        settings = content.settings_of(slug, FrontMatter(variant=rule.variant), date)
        return _Wish(slug, date, rule, settings, used, voided, lists)

    async def _generate(self, game: AnyGame, wish: _Wish) -> Generated:
        slug, date, rule, settings, used, voided, lists = wish
        if (prepared := self._prepared.get(slug)) and prepared[0] == wish:
            return prepared[1]
        # The seed that made a broken puzzle would make it again.
        random = self._referee.random("daily", slug, date, *["again"] * voided)
        is_daily = date == self._calendar.today()
        generate = partial(
            self._referee.generate, slug, is_daily=is_daily, seconds=_SECONDS_TO_PREPARE
        )
        try:
            return await generate(rule, random, used, lists, settings)
        except BrokenGameError as error:
            if not usable(game, settings):
                raise
            # `check` cannot foresee everything, such as two events that meet, or words that are
            # rejected later. The day gets the plain game, and the studio shows why.
            self._faults.note(error)
            plain = ScheduleRule(options=rule.options)
            return await generate(plain, random, used, lists)


async def _playable(connection: Connection, slug: str, date: dt.date) -> list[store.Puzzle]:
    puzzles = await store.puzzles_on(connection, date)
    return [puzzle for puzzle in puzzles if puzzle.game == slug and not puzzle.is_placeholder]
