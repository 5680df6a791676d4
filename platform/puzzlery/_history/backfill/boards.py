"""Building a board: post history to a copy, swap it in, then clear the old one away.

The copy is a real board under another name, and each post to it is in its play's receipt. So a
hiding, merge, deletion or voiding keeps it true by the same code that keeps a live board true.
"""

from collections.abc import Mapping, Sequence

import msgspec

from puzzlery._base.calendar import FIRST_DATE, LAST_DATE
from puzzlery._base.db.pool import Connection
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.store import deleted_among, lock_players
from puzzlery._catalog.plays.completions import Posted, Receipt, replace_receipts
from puzzlery._history.backfill import needed_deeds, store
from puzzlery._history.backfill.jobs import Job, OvertakenError, advancing
from puzzlery._history.finished_plays import FinishedPlay, load_plays
from puzzlery._history.rulebook import rules_under
from puzzlery._results.leaderboards.posting import Post, post_all
from puzzlery._results.leaderboards.rebuilding import remove_entries
from puzzlery._results.leaderboards.store import boards_named, rename_boards
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.structs import Augmentations
from puzzlery._rules.evaluation.deeds import PlayDeeds
from puzzlery._rules.evaluation.evaluate import evaluate_alone


def _copy(job: Job) -> str:
    return f"backfill {job.id}: new"


def _retired(job: Job) -> str:
    return f"backfill {job.id}: retired"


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
    await rename_boards(connection, await boards_named(connection, _copy(job)), _retired(job))
    job.phase, job.after_id = "clearing", 0


async def finish(catalog: Catalog, job: Job) -> None:
    """Take the retired boards out of some receipts, and those players' entries off them."""
    async with advancing(catalog.database, job) as connection:
        ids = await needed_deeds.job_ids(connection, job, through=job.through_id, voided_too=True)
        if not ids:
            job.phase = "ended"
            return
        plays, _ = await _locked(connection, catalog, ids)
        retired = {board.id for board in await boards_named(connection, _retired(job))}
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
    plays, hidden = await _locked(connection, catalog, list(deeds))
    deleted = await deleted_among(connection, {play.player_id for play in plays})
    posters, posts = [], []
    for play in (each for each in plays if each.reaches_boards and each.player_id not in deleted):
        boards = tuple(
            board for _, board in job.target.entries(rules_under(content, play).resolved)
        )
        effects = evaluate_alone(Augmentations(leaderboards=boards), deeds[play.completion_id], ())
        for board, value, subscore, text, _, _ in effects.postings:
            source = play.player_id, play.puzzle.id, play.date, play.finished_at
            copy = msgspec.structs.replace(board, stable_id=_copy(job))
            posters.append(play)
            posts.append(Post(copy, value, subscore, text, *source))
    board_ids, entries = await post_all(connection, posts, hidden)
    await entries.count(connection)
    for play, post, board_id in zip(posters, posts, board_ids, strict=True):
        if board_id is not None:
            posted = Posted(board_id, _copy(job), post.value, post.subscore, post.text)
            play.receipt.posted.append(posted)
    await replace_receipts(connection, {play.play_id: play.receipt for play in posters})


async def _swap(connection: Connection, job: Job) -> None:
    """Play is paused, and this takes no longer for a large board than for a small one."""
    old = [
        board
        for board in await boards_named(connection, job.stable_id)
        if job.first_date <= max(board.period.starts, FIRST_DATE)
        and min(board.period.ends, LAST_DATE) <= job.last_date
    ]
    await rename_boards(connection, old, _retired(job))
    new = await boards_named(connection, _copy(job))
    await rename_boards(connection, new, job.stable_id)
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
