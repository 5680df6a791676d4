"""Feeding past plays to both sides, a batch at a time."""

import asyncio
import datetime as dt
from collections import Counter
from collections.abc import Sequence

from puzzlery._base.date_range import read_span
from puzzlery._base.errors import InvalidError, UnavailableError
from puzzlery._base.wire.backtest import Backtest, BacktestRequest, GoneDeed
from puzzlery._catalog.revisions.store import Revision
from puzzlery._features.site import Site
from puzzlery._features.studio.backtest import store
from puzzlery._features.studio.backtest.comparing import compare_board, compare_rules, compare_stats
from puzzlery._features.studio.backtest.side import Side, reaches_boards
from puzzlery._history.finished_plays import PastPlay, past_plays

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
        if await store.count_plays(connection, game, first, last, MAX_PLAYS + 1) > MAX_PLAYS:
            message = f"from: these dates hold over {MAX_PLAYS:,} plays, a backtest's limit."
            raise InvalidError(f"{message} Choose fewer days.", field="from")
        voided = await store.voided_days(connection, game, first, last)
    try:
        async with asyncio.timeout(_WAIT_SECONDS):
            await site.backtesting.acquire()
    except TimeoutError:
        raise UnavailableError("Another backtest is running. Try again shortly.") from None
    try:
        return await _Run(site, game, production, staging, voided).over(first, last)
    finally:
        site.backtesting.release()


class _Run:
    def __init__(
        self,
        site: Site,
        game: str,
        production: Revision,
        staging: Revision,
        voided_days: set[dt.date],
    ) -> None:
        self._site = site
        self._game = game
        self._revisions = production, staging
        self._sides = [
            Side(r.content, game, site.calendar.opens_at, voided_days) for r in self._revisions
        ]
        self._names: dict[int, str] = {}
        self._completions = self._dailies = 0
        self._gone: Counter[str] = Counter()

    async def over(self, first: dt.date, last: dt.date) -> Backtest:
        site, after = self._site, 0
        while plays := await past_plays(
            site, self._game, first, last, after=after, limit=_BATCH_PLAYS
        ):
            after = plays[-1].completion_id
            async with site.database.connection() as connection:
                self._names |= await store.names_in_view(connection, {p.player_id for p in plays})
            await asyncio.to_thread(self._add, plays)
        return await asyncio.to_thread(self._report)

    def _add(self, plays: Sequence[PastPlay]) -> None:
        for play in plays:
            self._completions += 1
            self._dailies += reaches_boards(play)
            self._gone.update(play.gone)
            for side in self._sides:
                side.add(play)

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
        )
