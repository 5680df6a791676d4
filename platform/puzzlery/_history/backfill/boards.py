"""Building a board: post history to a copy, swap it in, then clear the old one away.

The copy is a real board under another name, and each post to it is in its play's receipt. So a
hiding, merge, deletion or voiding keeps it true by the same code that keeps a live board true.

A board that reads `$player` or `$today` is swapped in empty, and is then filled by recomputing
each player.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

import msgspec

from puzzlery._base.calendar import FIRST_DATE, LAST_DATE
from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import write
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.store import deleted_among, lock_players
from puzzlery._catalog.plays.completions import Posted, Receipt, replace_receipts
from puzzlery._history.backfill import needed_deeds, store
from puzzlery._history.backfill.jobs import Job, OvertakenError, advancing
from puzzlery._history.finished_plays import FinishedPlay, load_plays
from puzzlery._history.past_rules import rules_under
from puzzlery._results.leaderboards.champions import reading_champions
from puzzlery._results.leaderboards.posting import Post, post_all
from puzzlery._results.leaderboards.rebuilding import remove_entries
from puzzlery._results.leaderboards.store import boards_named, rename_boards
from puzzlery._rules.content.champions import CHAMPIONS_SUFFIX
from puzzlery._rules.content.content import Content
from puzzlery._rules.evaluation.deeds import PlayDeeds
from puzzlery._rules.evaluation.evaluate import post_to_boards, start

# A board and its champions' board are built and swapped together.
_LEAGUES = ("", CHAMPIONS_SUFFIX)


def _copy(job: Job) -> str:
    return f"backfill {job.id}: new"


def _retired(job: Job) -> str:
    return f"backfill {job.id}: retired"


async def _rename(connection: Connection, old: str, new: str, job: Job) -> None:
    """Only the periods that are wholly in the job's dates."""
    for league in _LEAGUES:
        boards = [
            board
            for board in await boards_named(connection, old + league)
            if job.first_date <= max(board.period.starts, FIRST_DATE)
            and min(board.period.ends, LAST_DATE) <= job.last_date
        ]
        await rename_boards(connection, boards, new + league)


async def read(catalog: Catalog, job: Job, content: Content) -> None:
    deeds = await needed_deeds.next_deeds(catalog, job, content)
    async with advancing(catalog.database, job) as connection:
        if deeds:
            await _post(connection, catalog, job, content, deeds)
            job.after_id = max(deeds)
            return
        job.after_id, job.through_id = job.through_id, await store.pause_play(connection)
        if job.steps == 0:
            return
        late = await needed_deeds.job_ids(connection, job)
        if len(late) < needed_deeds.PLAYS_A_STEP:
            production = await catalog.revisions.production(connection)
            if job.target.fingerprint(production.content) != job.target.fingerprint(content):
                raise OvertakenError
            # These finished moments ago, so they have all their deeds.
            plays = await load_plays(connection, catalog.calendar, late)
            deeds = await needed_deeds.deeds_of(connection, catalog, job.target, content, plays)
            await _post(connection, catalog, job, content, deeds)
            await _swap(connection, job)


async def abandon(connection: Connection, job: Job) -> None:
    await _rename(connection, _copy(job), _retired(job), job)
    job.phase, job.after_id = "clearing", 0


async def finish(catalog: Catalog, job: Job) -> None:
    """Take the retired boards out of some receipts, and those players' entries off them."""
    async with advancing(catalog.database, job) as connection:
        ids = await needed_deeds.job_ids(connection, job, through=job.through_id, voided_too=True)
        if not ids:
            job.phase = "queueing" if job.reads_history and not job.error else "ended"
            return
        plays, _ = await _locked(connection, catalog, ids)
        retired = {
            b.id for each in _LEAGUES for b in await boards_named(connection, _retired(job) + each)
        }
        tidied = ((play, _tidied(job, play.receipt, retired)) for play in plays)
        await replace_receipts(
            connection, {p.play_id: new for p, new in tidied if new != p.receipt}
        )
        await remove_entries(connection, {play.player_id for play in plays}, retired)
        job.after_id = ids[-1]
        job.handled += len(ids)


async def _locked(
    connection: Connection, catalog: Catalog, ids: Sequence[int]
) -> tuple[list[FinishedPlay], set[int]]:
    """The plays as they stand under their players' locks, and the players who are out of view."""
    owners = {play.player_id for play in await load_plays(connection, catalog.calendar, ids)}
    hidden = await lock_players(connection, owners)
    plays = await load_plays(connection, catalog.calendar, ids)
    if any(play.player_id not in owners for play in plays):
        raise OvertakenError
    return plays, {player for player, is_hidden in hidden.items() if is_hidden}


async def _post(
    connection: Connection,
    catalog: Catalog,
    job: Job,
    content: Content,
    deeds: Mapping[int, PlayDeeds],
) -> None:
    job.handled += len(deeds)
    if job.reads_history:
        return
    plays, hidden = await _locked(connection, catalog, list(deeds))
    deleted = await deleted_among(connection, {play.player_id for play in plays})
    plays = [play for play in plays if play.reaches_boards and play.player_id not in deleted]
    # A day at a time, since who is a champion depends on what earlier days have posted.
    for date, of_date in groupby(plays, key=lambda play: play.date):
        day = list(of_date)
        asked = {(play.player_id, _copy(job), date) for play in day}
        champions = {player_id for player_id, _, _ in await reading_champions(asked).on(connection)}
        posts = [
            (play, post)
            for play in day
            for post in _posts(job, content, play, deeds[play.completion_id], champions)
        ]
        board_ids, entries = await post_all(connection, [post for _, post in posts], hidden)
        await write(connection, entries.writes())
        await entries.count(connection)
        for (play, post), board_id in zip(posts, board_ids, strict=True):
            if board_id is not None:
                values = post.value, post.subscore, post.text
                play.receipt.posted.append(Posted(board_id, post.config.stable_id, *values))
        await replace_receipts(connection, {play.play_id: play.receipt for play, _ in posts})


def _posts(
    job: Job, content: Content, play: FinishedPlay, deeds: PlayDeeds, champions: Collection[int]
) -> list[Post]:
    entries = job.target.entries(rules_under(content, play).resolved)
    copies = [msgspec.structs.replace(board, stable_id=_copy(job)) for _, board in entries]
    effects = start(deeds)
    post_to_boards(
        [board for board in copies if not board.post_completion],
        effects,
        champion_of=[_copy(job)] if play.player_id in champions else [],
    )
    source = play.player_id, play.puzzle.id, play.date, play.finished_at
    return [Post(p.board, p.value, p.subscore, p.text, *source) for p in effects.postings]


async def _swap(connection: Connection, job: Job) -> None:
    """Play is paused, and this takes no longer for a large board than for a small one."""
    await _rename(connection, job.stable_id, _retired(job), job)
    await _rename(connection, _copy(job), job.stable_id, job)
    job.phase, job.after_id = "clearing", 0


def _tidied(job: Job, receipt: Receipt, retired: set[int]) -> Receipt:
    posted = [
        msgspec.structs.replace(post, stable_id=post.stable_id.replace(_copy(job), job.stable_id))
        for post in receipt.posted
        if post.board_id not in retired
    ]
    # A finish that is sent again is answered from the receipt, so drop the boards that it has left.
    on_boards = {post.stable_id for post in posted}
    shown = [board for board in receipt.completion.leaderboards if board.stable_id in on_boards]
    completion = msgspec.structs.replace(receipt.completion, leaderboards=shown)
    return msgspec.structs.replace(receipt, completion=completion, posted=posted)
