"""Two passes over the plays: in commit order for what players share, then player by player."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import closing
from typing import TypeVar

from rich.progress import Progress

from puzzlery._base.calendar import Clock, system_clock
from puzzlery._base.settings import Settings
from puzzlery._features.verify import store
from puzzlery._features.verify.boards import check_ranges
from puzzlery._features.verify.by_player import check_players
from puzzlery._features.verify.findings import Audit, Cause, Findings, nearly
from puzzlery._features.verify.history import UNREADABLE, Case, History, Play
from puzzlery._features.verify.notes import NO_SITE, Note, Notes
from puzzlery._features.verify.posts import check_posts, check_record
from puzzlery._features.verify.recognition import SiteThen
from puzzlery._features.verify.replays import (
    Replays,
    check_ending,
    replay_finished,
    replay_unfinished,
)
from puzzlery._features.verify.shared_stats import PuzzleStats, SiteStats
from puzzlery._features.verify.store import Span, snapshot_of
from puzzlery._features.verify.workers import Job, Workers, working
from puzzlery._rules.content.sections import ACHIEVEMENTS

T = TypeVar("T")

# With fewer, starting the processes would take longer than they save.
_FEWEST_PLAYS_FOR_WORKERS = 5_000


async def verify(
    settings: Settings,
    clock: Clock = system_clock,
    *,
    workers: int = 1,
    progress: Progress | None = None,
) -> Findings:
    audit, bars = Audit(), progress or Progress(disable=True)
    async with snapshot_of(settings.database_url) as snapshot:
        history = await History.load(snapshot, settings.timezone, clock())
        finished = _Stage(bars, "Finished plays", await snapshot.spans(store.FINISHED_SPANS))
        unfinished = _Stage(bars, "Unfinished plays", await snapshot.spans(store.UNFINISHED_SPANS))
        players = _Stage(bars, "Players", await snapshot.spans(store.PLAYER_SPANS))
        is_large = finished.size + unfinished.size >= _FEWEST_PLAYS_FOR_WORKERS
        async with working(history, settings, workers if is_large else 1) as team:
            with closing(Notes()) as notes:
                await _in_commit_order(audit, history, notes, finished.run(team, replay_finished))
                async for _, found in unfinished.run(team, replay_unfinished):
                    audit.add(found)
                async for _, found in players.run(team, check_players, notes.of):
                    audit.add(found)
        await check_ranges(audit, history)
    return audit.findings()


class _Stage:
    """Work that is done a span at a time, with its progress bar."""

    def __init__(self, bars: Progress, title: str, spans: Sequence[Span]) -> None:
        self.size = sum(span.size for span in spans)
        self._spans = spans
        self._bars = bars
        self._bar = bars.add_task(title, total=self.size, start=False, visible=self.size > 0)

    async def run(
        self, workers: Workers, job: Job[T], *more: Callable[[Span], object]
    ) -> AsyncIterator[tuple[Span, T]]:
        """The job takes a span, and what each of `more` gives for it."""
        self._bars.start_task(self._bar)
        results = workers.map(job, ((span, *(each(span) for each in more)) for span in self._spans))
        spans = iter(self._spans)
        async for result in results:
            yield (span := next(spans)), result
            self._bars.advance(self._bar, span.size)


async def _in_commit_order(
    audit: Audit, history: History, notes: Notes, replayed: AsyncIterator[tuple[Span, Replays]]
) -> None:
    puzzles, site = PuzzleStats(history), SiteStats(history)
    async for span, (found, endings) in replayed:
        audit.add(found)
        async for row in history.snapshot.rows_in(span, store.IN_COMMIT_ORDER):
            try:
                play = await history.play(row)
                recovered = await check_ending(audit, history, play, endings)
                play.recover(recovered)
                case = await history.case(play)
                check_record(audit, history, play, case)
                with audit.waiting(history.is_waiting(player_id=row["player_id"])):
                    await check_posts(audit, history, play, case)
                if row["kind"] in ("daily", "archive"):
                    await puzzles.add(play, case)
                    await site.add(play, case)
                    _check_site_seen(audit, play, site)
                    notes.put(row, Note(recovered, await _site_then(history, play, case, site)))
            except UNREADABLE as error:
                subject = f"record of play {row['play_id']}"
                audit.differ("plays", subject, str(error), "one that reads")
    await puzzles.check(audit)
    with audit.waiting(history.is_waiting()):
        await site.check(audit)


def _check_site_seen(audit: Audit, play: Play, site: SiteStats) -> None:
    """What a play saw is a fact, which a later void or backfill does not change."""
    totals = site.all_time
    for name, seen in () if totals.is_recomputed else (play.receipt.site_seen or {}).items():
        if name not in totals.wiped and not nearly(seen, expected := totals.values.get(name, 0)):
            audit.differ("site stats", f"{name} as {play} saw it", seen, expected)


async def _site_then(history: History, play: Play, case: Case, site: SiteStats) -> SiteThen:
    """Only for a play whose achievements read the site's stats, and whose receipt lacks them."""
    if play.receipt.site_seen is not None or not case.rules.by_section[ACHIEVEMENTS]:
        return NO_SITE
    counted = await history.counted(play, case, ACHIEVEMENTS)
    if not any(rule.reads.reaches("game", "everyone") for rule, _, _ in counted):
        return NO_SITE
    totals = site.all_time
    doubts = dict.fromkeys(totals.values, Cause.SITE_UNRECORDED) if totals.is_recomputed else {}
    return SiteThen(totals.values, doubts | dict.fromkeys(totals.wiped, Cause.WIPED))
