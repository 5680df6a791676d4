"""Two passes over the plays: in commit order for what players share, then player by player."""

import sqlite3
from contextlib import closing
from typing import Any

import msgspec
from asyncpg import Record

from puzzlery._base.calendar import DEFAULT_ZONE, Calendar, Clock, system_clock
from puzzlery._base.errors import PuzzleryError
from puzzlery._base.settings import Settings
from puzzlery._features.verify import store
from puzzlery._features.verify.boards import check_entries, check_ranges
from puzzlery._features.verify.contexts import Contexts
from puzzlery._features.verify.findings import Audit, Cause, Findings, nearly
from puzzlery._features.verify.history import History, Play
from puzzlery._features.verify.posts import check_posts, check_record
from puzzlery._features.verify.recognition import Badges, News, SiteThen
from puzzlery._features.verify.records import Records
from puzzlery._features.verify.replays import Replays
from puzzlery._features.verify.shared_stats import PuzzleStats, SiteStats
from puzzlery._features.verify.store import Grouped, snapshot_of

# What a damaged row makes decoding or evaluation raise.
_UNREADABLE = (PuzzleryError, msgspec.DecodeError, TypeError)
_NO_SITE = SiteThen({}, {})


class _Notes:
    """What the first pass learns for the second, in a temporary file so that memory stays flat."""

    def __init__(self) -> None:
        self._file = sqlite3.connect("")
        self._file.execute("create table notes (id integer primary key, note blob)")

    def put(self, row: Record, recovered: dict[str, Any], site: SiteThen) -> None:
        if recovered or site != _NO_SITE:
            note = msgspec.json.encode((recovered, site))
            self._file.execute("insert into notes values (?, ?)", (row["id"], note))

    def get(self, row: Record) -> tuple[dict[str, Any], SiteThen]:
        for (note,) in self._file.execute("select note from notes where id = ?", (row["id"],)):
            return msgspec.json.decode(note, type=tuple[dict[str, Any], SiteThen])
        return {}, _NO_SITE

    def close(self) -> None:
        self._file.close()


async def verify(settings: Settings, clock: Clock = system_clock) -> Findings:
    audit = Audit()
    async with snapshot_of(settings.database_url) as snapshot:
        calendar = Calendar(settings.timezone or DEFAULT_ZONE, clock)
        if zones := await snapshot.zones():
            calendar.set_zones(zones)
        history = await History.load(snapshot, calendar)
        with closing(_Notes()) as notes:
            await _in_commit_order(audit, history, notes)
            await _by_player(audit, history, notes)
        await check_ranges(audit, history)
    return audit.findings()


async def _in_commit_order(audit: Audit, history: History, notes: _Notes) -> None:
    snapshot = history.snapshot
    replays = Replays(snapshot, await snapshot.secret(), audit)
    puzzles, site = PuzzleStats(history), SiteStats(history)
    async for row in snapshot.rows(store.IN_COMMIT_ORDER):
        try:
            play = await history.play(row)
            case = await history.case(play)
            if recovered := await replays.check(play, case):
                play = await history.play(row, recovered)
                case = await history.case(play)
            check_record(audit, history, play, case)
            with audit.waiting(history.is_waiting(player_id=row["player_id"])):
                await check_posts(audit, history, play, case)
            if row["kind"] in ("daily", "archive"):
                await puzzles.add(play, case)
                await site.add(play, case)
                _check_site_seen(audit, play, site)
                needs_site = (
                    case.rules.augmentations.achievements and play.receipt.site_seen is None
                )
                notes.put(row, recovered, _site_then(site) if needs_site else _NO_SITE)
        except _UNREADABLE as error:
            audit.differ("plays", f"record of play {row['play_id']}", str(error), "one that reads")
    async for row in snapshot.rows(store.UNFINISHED):
        await replays.check_unfinished(row)
    await puzzles.check(audit)
    with audit.waiting(history.is_waiting()):
        await site.check(audit)


def _check_site_seen(audit: Audit, play: Play, site: SiteStats) -> None:
    """What a play saw is a fact, which a later void or backfill does not change."""
    totals = site.all_time
    for name, seen in () if totals.is_recomputed else (play.receipt.site_seen or {}).items():
        if name not in totals.wiped and not nearly(seen, expected := totals.values.get(name, 0)):
            audit.differ("site stats", f"{name} as {play} saw it", seen, expected)


def _site_then(site: SiteStats) -> SiteThen:
    totals = site.all_time
    doubts = dict.fromkeys(totals.values, Cause.SITE_UNRECORDED) if totals.is_recomputed else {}
    return SiteThen(totals.values, doubts | dict.fromkeys(totals.wiped, Cause.WIPED))


async def _by_player(audit: Audit, history: History, notes: _Notes) -> None:
    def grouped(query: str) -> Grouped:
        return Grouped(history.snapshot.rows(query), "player_id")

    completions, entries = grouped(store.COMPLETIONS), grouped(store.ENTRIES)
    day_bests, stats = grouped(store.DAY_BESTS), grouped(store.PLAYER_STATS)
    held, items = grouped(store.BADGES), grouped(store.NEWS)
    async for player in history.snapshot.rows(store.PLAYERS):
        id_ = player["id"]
        records, badges = Records(history, player), Badges(history, player)
        news = News(history, player, await items.take(id_))
        contexts = Contexts()
        plays: list[Play] = []
        is_waiting = history.is_waiting(player_id=id_)
        # A nameless player's plays count for the puzzle and the site, but leave it nothing.
        for row in () if player["deleted"] else await completions.take(id_):
            recovered, site = notes.get(row)
            try:
                play = await history.play(row, recovered)
                case = await history.case(play)
                plays.append(play)
                if not row["voided"]:
                    with audit.waiting(is_waiting):
                        streak = news.streak(play) if play.receipt.context else 0
                        contexts.check_play(audit, play, case, records.of(case), streak)
                        news.check_play(audit, play, case, records.of(case))
                    await records.add(play, case)
                    await badges.add(play, case, records.of(case), site)
            except _UNREADABLE as error:
                subject = f"play {row['play_id']} in the stats of player {id_}"
                audit.differ("player stats", subject, str(error), "one that reads")
        with audit.waiting(is_waiting):
            records.check(audit, await stats.take(id_))
            badges.check(audit, await held.take(id_))
            news.check_rest(audit)
            own_entries, own_bests = await entries.take(id_), await day_bests.take(id_)
            check_entries(audit, history.boards, player, plays, own_entries, own_bests)
