"""Giving each day its puzzles. Any server may: a lock and a second look keep it to one each."""

import asyncio
import datetime as dt
import logging

from puzzlery._base.calendar import DAY, Calendar
from puzzlery._base.db.pool import Connection, Database, Lock, take_lock
from puzzlery._base.errors import UnavailableError
from puzzlery._base.games import refereed
from puzzlery._base.workers import Workers
from puzzlery._catalog.puzzles import store
from puzzlery._catalog.referee.referee import Referee
from puzzlery._catalog.revisions.store import Revisions, carry_out_planned_deploy
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.schedule import rule_for
from puzzlery._rules.games.generating import generate, has_generator

# After a longer absence, the earlier days stay empty.
MAX_MISSED_DAYS = 31
_RETRY_AFTER = dt.timedelta(seconds=30)

_log = logging.getLogger(__name__)


class Filler:
    def __init__(
        self,
        database: Database,
        revisions: Revisions,
        calendar: Calendar,
        workers: Workers,
        referee: Referee,
    ) -> None:
        self._database = database
        self._revisions = revisions
        self._calendar = calendar
        self._workers = workers
        self._referee = referee
        self._filling: tuple[dt.date, int] | None = None
        self._began = calendar.now()
        self._task: asyncio.Task[list[str]] | None = None

    async def fill_today(self) -> list[str]:
        """Returns the games that could not be given a puzzle. Callers share one attempt."""
        today = self._calendar.today()
        async with self._database.connection() as connection:
            if self._filling is None or self._filling[0] != today:
                # First, so that the new day's puzzles follow its schedule.
                await carry_out_planned_deploy(connection, today)
            revision = await self._revisions.production(connection)
        if self._task is None or self._filling != (today, revision.id) or self._is_due_again():
            self._filling, self._began = (today, revision.id), self._calendar.now()
            self._task = asyncio.create_task(self._fill(revision.content, today))
        return await asyncio.shield(self._task)

    async def fill_missed_days(self) -> None:
        """So that the archive has no gap for the days when no server ran."""
        today = self._calendar.today()
        async with self._database.connection() as connection:
            content = (await self._revisions.production(connection)).content
            filled = await store.filled_until(connection) or today
        for days_ago in range(min((today - filled).days - 1, MAX_MISSED_DAYS), 0, -1):
            await self._fill(content, today - days_ago * DAY)
        async with self._database.connection() as connection:
            await store.mark_filled(connection, today)

    async def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    def _is_due_again(self) -> bool:
        if self._task is None or not self._task.done():
            return False
        if self._task.exception():
            return True
        return bool(self._task.result()) and self._calendar.now() - self._began > _RETRY_AFTER

    async def _fill(self, content: Content, date: dt.date) -> list[str]:
        failed = []
        for slug in content.games:
            try:
                await self.fill_game(content, slug, date)
            except UnavailableError:
                raise
            except Exception:
                _log.exception("%s has no playable puzzle for %s.", slug, date)
                failed.append(slug)
        return failed

    async def fill_game(self, content: Content, slug: str, date: dt.date) -> None:
        game = refereed(slug)
        if game is None:
            return
        async with self._database.connection() as connection:
            puzzles = await _playable(connection, slug, date)
            used = [] if puzzles else await store.targets_of(connection, slug)
            voided = (await store.voided_dates(connection, slug)).count(date)
        if not puzzles and has_generator(game):
            rule = rule_for(content.config(slug).schedule, date)
            # The seed that made a broken puzzle would make it again.
            random = self._referee.random("daily", slug, date, *["again"] * voided)
            lists = await self._referee.dictionaries.current()
            new = await self._workers.slow(generate, game, rule, random, used, lists)
            async with self._database.transaction() as connection:
                await take_lock(connection, Lock.SCHEDULE)
                puzzles = await _playable(connection, slug, date) or [
                    await store.insert_puzzle(
                        connection,
                        slug,
                        date,
                        new.front_matter,
                        new.body,
                        targets=new.targets,
                        generated=True,
                    )
                ]
        for puzzle in puzzles:
            await self._referee.open(game, puzzle)


async def _playable(connection: Connection, slug: str, date: dt.date) -> list[store.Puzzle]:
    puzzles = await store.puzzles_on(connection, date)
    return [puzzle for puzzle in puzzles if puzzle.game == slug and not puzzle.is_placeholder]
