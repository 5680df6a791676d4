"""Taking one finished play out of everything that it counted toward."""

from collections.abc import Iterable, Sequence

import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import write
from puzzlery._base.errors import ConflictError
from puzzlery._catalog.players.store import lock_players
from puzzlery._catalog.plays.store import own_play
from puzzlery._features.site import Site
from puzzlery._features.studio.backfill.jobs import built_stats
from puzzlery._features.studio.people import store
from puzzlery._features.studio.people.undoing import Counted, record_without, tally_without
from puzzlery._history.finished_plays import PastPlay, past_play, past_plays
from puzzlery._history.reposting import repost
from puzzlery._history.rulebook import Rulebook
from puzzlery._results.stats.site_totals import SiteTotals
from puzzlery._results.stats.store import Ledger, records_of
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.content.reads import names_in
from puzzlery._rules.fold.records import RecordKey
from puzzlery._rules.fold.site_totals import Addition, TotalKey

# A stat with a formula is worked out again from every play, while new finishes wait.
MAX_RECOUNTED_PLAYS = 2_000


async def void(site: Site, play_id: int) -> list[str]:
    """Returns what could not be undone."""
    async with site.database.connection() as connection:
        play = await store.played(connection, play_id)
        _refuse_repeat(play)
        own_ids = await store.counted_plays_of(connection, play.player_id, play.game)
        is_small = len(await store.counted_plays(connection, play)) <= MAX_RECOUNTED_PLAYS
    # Replays are too slow to make under a lock, so only the latest plays are read there.
    known = {id_: await past_play(site, id_) for id_ in {play_id, *own_ids}}
    async with site.database.connection() as connection:
        [voided] = await _counted(site, connection, play.game, [known[play_id]])
    formulas = any(stat.value_exp for stat in voided.rules.augmentations.puzzle_aggregate_stats)
    if recounts := formulas and is_small:
        known |= await _plays_that_day(site, play)

    async with site.database.transaction() as connection:
        await lock_players(connection, [play.player_id])
        _refuse_repeat(now := await store.played(connection, play_id))
        if now.player_id != play.player_id:
            raise ConflictError(f"Play {play_id} has just changed hands. Try again.", field="id")
        ledger = await Ledger.lock(connection, [play.puzzle_id], [play.player_id])
        own_ids = await store.counted_plays_of(connection, play.player_id, play.game)
        all_ids = await store.counted_plays(connection, play) if recounts else set()
        for id_ in {*own_ids, *all_ids} - known.keys():
            known[id_] = await past_play(site, id_)
        own = await _counted(site, connection, play.game, (known[id_] for id_ in own_ids))
        everyone = await _counted(site, connection, play.game, (known[id_] for id_ in all_ids))

        tally, stuck = await site.workers.quick(
            tally_without, voided, everyone or None, ledger.tallies[play.puzzle_id]
        )
        await store.set_tally(connection, play.puzzle_id, tally)
        key = RecordKey.of(voided.rules)
        # A deleted player has no record.
        if record := (await records_of(connection, [play.player_id]))[play.player_id].get(key):
            same = [each for each in own if RecordKey.of(each.rules) == key]
            others = ledger.stats_by_symbol(play.player_id)
            record, unsure = await site.workers.quick(record_without, voided, same, record, others)
            await Ledger({}, {play.player_id: {key: record}}).write(connection)
            stuck += unsure

        # Read again, since a backfill may have added to it.
        receipt = (await own_play(connection, play.player_id, play_id)).receipt
        assert receipt is not None
        stuck += await _take_from_site_stats(connection, voided.rules, receipt.added)
        await store.take_back_news_and_badges(connection, play)
        told = msgspec.structs.replace(
            receipt.completion, leaderboards=[], personal_bests=[], notables=[]
        )
        await store.mark_voided(
            connection, play_id, msgspec.structs.replace(receipt, completion=told)
        )
        if record:
            await repost(connection, [play.player_id], {post.board_id for post in receipt.posted})
    return stuck


async def _take_from_site_stats(
    connection: Connection, rules: Resolved, added: Sequence[Addition]
) -> list[str]:
    """Returns those that read `prior`, since later plays may have built on what this one left."""
    running = {
        stat.stable_id
        for stat in rules.augmentations.site_stats
        if stat.value_exp and "prior" in names_in(stat.value_exp)
    }
    shares = {
        TotalKey(a.stable_id, a.during): a.amount for a in added if a.stable_id not in running
    }
    totals = await SiteTotals.lock(connection, shares)
    for key, amount in shares.items():
        totals.add(key, -amount)
    await write(connection, totals.writes())
    return [f"the site stat {id_}" for id_ in sorted(running & {a.stable_id for a in added})]


def _refuse_repeat(play: store.Played) -> None:
    if play.voided:
        raise ConflictError(f"Play {play.id} is voided already.", field="id")


async def _plays_that_day(site: Site, play: store.Played) -> dict[int, PastPlay]:
    plays: list[PastPlay] = []
    while more := await past_plays(
        site, play.game, play.date, play.date, after=plays[-1].completion_id if plays else 0
    ):
        plays += more
    return {each.play_id: each for each in plays}


async def _counted(
    site: Site, connection: Connection, game: str, plays: Iterable[PastPlay]
) -> list[Counted]:
    async def rules_of(play: PastPlay, revision_id: int) -> Resolved:
        content = (await site.revisions.get(connection, revision_id)).content
        return Rulebook(content).at(play.puzzle, play.event_time)

    backfills, counted = await built_stats(connection, game), []
    for play in sorted(plays, key=lambda each: each.completion_id):
        rules, date, seconds = await rules_of(play, play.revision_id), play.puzzle.date, None
        assert date is not None
        if play.kind == "daily":
            seconds = (play.finished_at - site.calendar.opens_at(date)).total_seconds()
        latest = {
            job.target: job.revision_id
            for job in backfills
            if play.completion_id <= job.through_id and job.first_date <= date <= job.last_date
        }
        reworked: set[tuple[str, str]] = set()
        for target, revision_id in latest.items():
            newer = await rules_of(play, revision_id)
            rules = target.grafted(newer, onto=rules)
            content = (await site.revisions.get(connection, revision_id)).content
            other_events = play.event_names_changed_by(content) & target.names_read(newer)
            if other_events or target.makers(rules) != target.makers(newer):
                reworked.add((target.section, target.stable_id))
        counted.append(Counted(play, rules, seconds, frozenset(reworked)))
    return counted
