"""Feeding past plays to both sides, a batch at a time."""

import asyncio
import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence

from puzzlery._base.date_range import read_span
from puzzlery._base.db.statements import read
from puzzlery._base.errors import InvalidError, UnavailableError
from puzzlery._base.wire.backtest import Backtest, BacktestRequest, GoneDeed
from puzzlery._catalog.plays.days import DayKey, reading_day_plays, reading_games_offered
from puzzlery._catalog.revisions.store import Revision
from puzzlery._features.site import Site
from puzzlery._features.studio.backtest import store
from puzzlery._features.studio.backtest.changed_results import (
    compare_board,
    compare_rules,
    compare_stats,
)
from puzzlery._features.studio.backtest.side import Side
from puzzlery._history.finished_plays import FinishedPlay, completion_ids, load_plays
from puzzlery._history.replaying import with_deeds_replayed
from puzzlery._results.stats.streaks import bridged_days
from puzzlery._rules.fold.context import DayPlay

MAX_PLAYS = 100_000
_BATCH_PLAYS = 250
_WAIT_SECONDS = 10
# A reported game chooses its deeds' names, so there may be any number of them.
_MAX_GONE_LISTED = 100


async def run_backtest(site: Site, request: BacktestRequest) -> Backtest:
    game = request.game
    first, last = read_span(site.calendar, request.first, request.last)
    async with site.database.snapshot() as connection:
        production = await site.revisions.production(connection)
        staging = await site.revisions.staging(connection)
        if game not in production.content.games:
            staging.content.config(game)  # It refuses a game that neither has.
        ids = await completion_ids(
            connection, game=game, first=first, last=last, limit=MAX_PLAYS + 1
        )
        if len(ids) > MAX_PLAYS:
            message = f"from: these dates hold over {MAX_PLAYS:,} plays, a backtest's limit."
            raise InvalidError(f"{message} Choose fewer days.", field="from")
        bridged = await bridged_days(connection, [game], site.calendar.today())
    try:
        async with asyncio.timeout(_WAIT_SECONDS):
            await site.backtesting.acquire()
    except TimeoutError:
        raise UnavailableError("Another backtest is running. Try again shortly.") from None
    try:
        return await _Run(site, game, production, staging, bridged).over(ids)
    finally:
        site.backtesting.release()


class _Run:
    def __init__(
        self,
        site: Site,
        game: str,
        production: Revision,
        staging: Revision,
        bridged: set[tuple[str, dt.date]],
    ) -> None:
        self._site = site
        self._revisions = production, staging
        self._sides = [Side(r.content, game, bridged) for r in self._revisions]
        self._names: dict[int, str] = {}
        self._completions = self._dailies = 0
        self._gone: Counter[str] = Counter()

    async def over(self, ids: Sequence[int]) -> Backtest:
        site = self._site
        for start in range(0, len(ids), _BATCH_PLAYS):
            async with site.database.connection() as connection:
                plays = await load_plays(
                    connection, site.calendar, ids[start : start + _BATCH_PLAYS]
                )
                self._names |= await store.names_in_view(connection, {p.player_id for p in plays})
                days, offered = await read(
                    connection,
                    reading_day_plays({(p.player_id, p.date) for p in plays}),
                    reading_games_offered({play.date for play in plays}),
                )
            plays = [await with_deeds_replayed(site, play) for play in plays]
            await asyncio.to_thread(self._add, plays, days, offered)
        return await asyncio.to_thread(self._report)

    def _add(
        self,
        plays: Sequence[FinishedPlay],
        days: Mapping[DayKey, Mapping[int, DayPlay]],
        offered: Mapping[dt.date, int],
    ) -> None:
        for play in plays:
            self._completions += 1
            self._dailies += play.reaches_boards
            self._gone.update(play.gone)
            day = days[play.player_id, play.date]
            earlier = [each for id_, each in day.items() if id_ < play.completion_id]
            for side in self._sides:
                side.add(play, earlier, offered[play.date])

    def _report(self) -> Backtest:
        production, staging = self._sides
        boards = [
            compare_board(stable_id, production, staging, self._names)
            for stable_id in staging.boards | production.boards
        ]
        gone = [
            GoneDeed(name, plays, sorted(staging.wanting[name] | production.wanting[name]))
            for name, plays in self._gone.items()
        ]
        gone.sort(key=lambda deed: (not deed.leaderboards, -deed.plays, deed.name))
        return Backtest(
            completions=self._completions,
            dailies=self._dailies,
            production=self._revisions[0].id,
            staging=self._revisions[1].id,
            leaderboards=[board for board in boards if board.change != "removed"],
            removed=[board for board in boards if board.change == "removed"],
            stats=compare_stats(production, staging),
            news=compare_rules(production, staging, "news"),
            badges=compare_rules(production, staging, "badges"),
            site_stats=compare_rules(production, staging, "site_stats"),
            checklists=compare_rules(production, staging, "checklists"),
            gone=gone[:_MAX_GONE_LISTED],
            suspicions=compare_rules(production, staging, "suspicions"),
        )
