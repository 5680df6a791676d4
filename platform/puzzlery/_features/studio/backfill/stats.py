"""Building a stat: gather every play's deeds, then settle a few players, or one puzzle, a step.

Nothing is written until all the deeds are in hand. Live play carries on from a settled value.
"""

from collections import defaultdict
from collections.abc import Sequence

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.common import Number
from puzzlery._catalog.players.store import lock_players
from puzzlery._features.site import Site
from puzzlery._features.studio.backfill import history, store
from puzzlery._features.studio.backfill.jobs import Job, advancing
from puzzlery._results.stats.store import Ledger, records_of
from puzzlery._rules.content.content import Content
from puzzlery._rules.evaluation.effects import Priors, Stats
from puzzlery._rules.evaluation.evaluate import evaluate
from puzzlery._rules.fold.records import RecordKey

_PLAYERS_A_STEP = 20
_DROPPED_A_STEP = 10_000


async def read(site: Site, job: Job, content: Content) -> None:
    scopes = await history.next_scopes(site, job, content)
    async with advancing(site.database, job) as connection:
        if job.steps == 0:
            job.through_id = await store.pause_play(connection)
        elif scopes:
            await store.keep_scopes(connection, job, scopes)
            job.after_id = max(scopes)
            job.handled += len(scopes)
        else:
            job.phase = "settling"


async def abandon(_connection: Connection, job: Job) -> None:
    job.phase = "clearing"


async def finish(site: Site, job: Job, content: Content) -> None:
    async with advancing(site.database, job) as connection:
        if job.phase == "clearing":
            if not await store.drop_scopes(connection, job, _DROPPED_A_STEP):
                job.phase = "ended"
        elif not (waiting := await store.unsettled(connection, job, _PLAYERS_A_STEP)):
            if not await store.unsettle_changed(connection, job):
                job.phase = "clearing"
        else:
            if job.section == "userAggregateStats":
                players = {player for _, player, _ in waiting}
                ids = await _settle_players(site, connection, job, content, players)
                # A merge may have moved one to another player before the locks were taken.
                plays = await store.completed(connection, job.id, [id_ for id_, _, _ in waiting])
                seen = [play.id for play in plays if play.player_id in players]
            else:
                puzzle_id = waiting[0][2]
                ids = await _settle_puzzle(site, connection, job, content, puzzle_id)
                seen = [id_ for id_, _, puzzle in waiting if puzzle == puzzle_id]
            await store.settle(connection, job, {*ids, *seen})
            job.handled += len(ids)


async def _settle_players(
    site: Site, connection: Connection, job: Job, content: Content, players: set[int]
) -> list[int]:
    await lock_players(connection, players)
    ids = await store.ids_of_players(connection, job.game, players)
    plays = await store.completed(connection, job.id, ids)
    turns = await history.turns_of(site, connection, job.target, content, plays)
    built: dict[tuple[int, RecordKey], Stats] = defaultdict(dict)
    for play, key, only, deeds in turns:
        prior = built[play.player_id, key]
        plain = RecordKey(job.game, "")
        priors = Priors(player=prior, player_by_symbol={plain.symbol: built[play.player_id, plain]})
        effects = evaluate(only, deeds, priors)
        built[play.player_id, key] = effects.user_stats
    records = await records_of(connection, players)
    for player, by_key in records.items():
        for key, record in by_key.items():
            if key.game == job.game:
                record.stats = _with(record.stats, job.stable_id, built[player, key])
                record.changed = True
    await Ledger({}, records).write(connection)
    return ids


async def _settle_puzzle(
    site: Site, connection: Connection, job: Job, content: Content, puzzle_id: int
) -> list[int]:
    async def after(stats: Stats, ids: Sequence[int]) -> Stats:
        for start in range(0, len(ids), history.PLAYS_A_STEP):
            some = ids[start : start + history.PLAYS_A_STEP]
            plays = await store.completed(connection, job.id, some)
            turns = await history.turns_of(site, connection, job.target, content, plays)
            for play, _, only, deeds in turns:
                since = (play.finished_at - site.calendar.opens_at(play.date)).total_seconds()
                priors = Priors(stats, seconds_since_open=since if play.kind == "daily" else None)
                stats = evaluate(only, deeds, priors).puzzle_stats
        return stats

    # Most of the work is done before the lock, so that the puzzle's players wait only for the rest.
    early = await store.ids_of_puzzle(connection, job.game, puzzle_id)
    built = await after({}, early)
    ledger = await Ledger.lock(connection, [puzzle_id], [])
    ids = await store.ids_of_puzzle(connection, job.game, puzzle_id)
    if ids[: len(early)] != early:
        built, early = {}, []
    built = await after(built, ids[len(early) :])
    stats = _with(ledger.tallies[puzzle_id].stats, job.stable_id, built)
    await store.write_puzzle_stats(connection, puzzle_id, stats)
    return ids


def _with(stats: Stats, stable_id: str, built: Stats) -> dict[str, Number]:
    if stable_id in built:
        return {**stats, stable_id: built[stable_id]}
    return {name: value for name, value in stats.items() if name != stable_id}
