"""Building a board: post history to a copy, swap it in, then clear the old one away.

The copy is a real board under another name, and each post to it is in its play's receipt. So a
hiding, merge, deletion or voiding keeps it true by the same code that keeps a live board true.
"""

from collections.abc import Sequence

import msgspec

from puzzlery._base.calendar import FIRST_DATE, LAST_DATE
from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players.store import lock_players
from puzzlery._catalog.plays.completions import Posted, Receipt
from puzzlery._features.site import Site
from puzzlery._features.studio.backfill import history, store
from puzzlery._features.studio.backfill.jobs import Job, OvertakenError, advancing
from puzzlery._features.studio.backfill.store import Completed
from puzzlery._results.leaderboards.posting import Post, post_all
from puzzlery._results.leaderboards.rebuilding import remove_entries
from puzzlery._rules.content.content import Content
from puzzlery._rules.evaluation.effects import Priors
from puzzlery._rules.evaluation.evaluate import evaluate


def _copy(job: Job) -> str:
    return f"backfill {job.id}: new"


def _retired(job: Job) -> str:
    return f"backfill {job.id}: retired"


async def read(site: Site, job: Job, content: Content) -> None:
    scopes = await history.next_scopes(site, job, content)
    async with advancing(site.database, job) as connection:
        if scopes:
            plays, hidden = await _locked(connection, job, list(scopes))
            plays = [play._replace(scope=scopes[play.id]) for play in plays]
            await _post(site, connection, job, content, plays, hidden)
            job.after_id = max(scopes)
            return
        job.after_id, job.through_id = job.through_id, await store.pause_play(connection)
        if job.steps == 0:
            return
        # These finished moments ago, so they have all their deeds.
        late = await store.ids_after(connection, job.span, job.after_id, history.PLAYS_A_STEP)
        if len(late) < history.PLAYS_A_STEP:
            production = await site.revisions.production(connection)
            if job.target.fingerprint(production.content) != job.target.fingerprint(content):
                raise OvertakenError
            await _post(site, connection, job, content, *await _locked(connection, job, late))
            await _swap(connection, job)


async def abandon(connection: Connection, job: Job) -> None:
    await store.rename_boards(
        connection, await store.boards_named(connection, _copy(job)), _retired(job)
    )
    job.phase, job.after_id = "clearing", 0


async def finish(site: Site, job: Job, _content: Content) -> None:
    """Take the retired boards out of some receipts, and those players' entries off them."""
    async with advancing(site.database, job) as connection:
        ids = await store.ids_after(connection, job.span, job.after_id, history.PLAYS_A_STEP)
        if not (ids := [id_ for id_ in ids if id_ <= job.through_id]):
            job.phase = "ended"
            return
        plays, _ = await _locked(connection, job, ids)
        retired = {board.id for board in await store.boards_named(connection, _retired(job))}
        receipts = await store.receipts_of(connection, ids)
        tidied = {id_: _tidied(job, receipt, retired) for id_, receipt in receipts.items()}
        await store.write_receipts(
            connection, {id_: new for id_, new in tidied.items() if new != receipts[id_]}
        )
        await remove_entries(connection, {play.player_id for play in plays}, retired)
        job.after_id = ids[-1]
        job.handled += len(ids)


async def _locked(
    connection: Connection, job: Job, ids: Sequence[int]
) -> tuple[list[Completed], set[int]]:
    """The plays as they stand under their players' locks, and the players who are out of view."""
    owners = {play.player_id for play in await store.completed(connection, job.id, ids)}
    hidden = await lock_players(connection, owners)
    plays = await store.completed(connection, job.id, ids)
    if any(play.player_id not in owners for play in plays):
        raise OvertakenError
    return plays, {player for player, is_hidden in hidden.items() if is_hidden}


async def _post(
    site: Site,
    connection: Connection,
    job: Job,
    content: Content,
    plays: Sequence[Completed],
    hidden: set[int],
) -> None:
    job.handled += len(plays)
    plays = [play for play in plays if play.ranks and play.kind == "daily"]
    turns = await history.turns_of(site, connection, job.target, content, plays)
    posts = {
        play.id: Post(
            msgspec.structs.replace(posting.board, stable_id=_copy(job)),
            posting.value,
            posting.subscore,
            posting.text,
            play.player_id,
            play.puzzle_id,
            play.date,
            play.finished_at,
        )
        for play, _, only, deeds in turns
        for posting in evaluate(only, deeds, Priors()).postings
    }
    board_ids, entries = await post_all(connection, list(posts.values()), hidden)
    await entries.count(connection)
    receipts = await store.receipts_of(connection, list(posts))
    for (id_, post), board_id in zip(posts.items(), board_ids, strict=True):
        if board_id is not None:
            posted = Posted(board_id, _copy(job), post.value, post.subscore, post.text)
            receipts[id_].posted.append(posted)
    await store.write_receipts(connection, receipts)


async def _swap(connection: Connection, job: Job) -> None:
    """Play is paused, and this takes no longer for a large board than for a small one."""
    old = [
        board
        for board in await store.boards_named(connection, job.stable_id)
        if job.first_date <= max(board.period.starts, FIRST_DATE)
        and min(board.period.ends, LAST_DATE) <= job.last_date
    ]
    await store.rename_boards(connection, old, _retired(job))
    new = await store.boards_named(connection, _copy(job))
    await store.rename_boards(connection, new, job.stable_id)
    job.phase, job.after_id = "clearing", 0


def _tidied(job: Job, receipt: Receipt, retired: set[int]) -> Receipt:
    posted = [
        msgspec.structs.replace(post, stable_id=job.stable_id)
        if post.stable_id == _copy(job)
        else post
        for post in receipt.posted
        if post.board_id not in retired
    ]
    # A repeat gives the first values, but can give no rank on a board that the play has left.
    on_boards = {post.stable_id for post in posted}
    shown = [board for board in receipt.completion.leaderboards if board.stable_id in on_boards]
    completion = msgspec.structs.replace(receipt.completion, leaderboards=shown)
    return msgspec.structs.replace(receipt, completion=completion, posted=posted)
