"""Giving a guest's plays to another player. The results follow, in a recomputation."""

from collections.abc import Collection, Sequence

import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.accounts import Merge, MergedPuzzle
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.hosted.store import drop_saved_states
from puzzlery._catalog.players import store as players
from puzzlery._catalog.plays import owners
from puzzlery._catalog.plays.owners import RankedPlay
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._catalog.plays.teams import give_team_seats
from puzzlery._catalog.puzzles.store import forget_lent_words, puzzles_by_id
from puzzlery._history import kept_values, queue
from puzzlery._history.finished_plays import completion_ids
from puzzlery._history.queue import Change, MergedRecord, Subject
from puzzlery._history.recomputing import see_through
from puzzlery._results.leaderboards.rebuilding import boards_entered_by
from puzzlery._results.stats.current_streaks import forget_marks_over_plays
from puzzlery._results.stats.store import records_of
from puzzlery._results.suspects.store import forget_flags

# A sign-in waits for the results of a history this short, and never for longer than this.
MOST_PLAYS_AWAITED = 300
WAIT_SECONDS = 3
_MOST_LISTED = 20


async def merge_plays(connection: Connection, guest_id: int, player_id: int) -> None:
    """The caller holds both players' locks, and the guest still has its stats and entries."""
    pairs = [
        _ranked(*pair) for pair in await owners.plays_in_common(connection, guest_id, player_id)
    ]
    dropped = [loser.play_id for _, loser in pairs]
    first_changed = await _first_changed(connection, guest_id, player_id)
    removed = await connection.fetch(
        f"""
        select id, game, {RECEIPT}::json -> 'posted' as posted from completions c
        where play_id = any($1) and not voided
        """,
        dropped,
    )
    for row in removed:
        first_changed[row["game"]] = min(row["id"], first_changed[row["game"]])
    await disown(connection, dropped)
    await _pass_on_hiding(connection, guest_id, player_id)
    moved = await owners.play_ids_of(connection, guest_id)
    await owners.give_plays(connection, moved, player_id)
    # A play that the player has lost was of the same puzzle as one of these.
    await forget_marks_over_plays(connection, player_id, moved)
    await owners.give_second_seats(connection, guest_id, player_id)
    await give_team_seats(connection, guest_id, player_id)

    records = (await records_of(connection, [guest_id]))[guest_id]
    merged = [
        MergedRecord(key, each.stats, each.extremes, each.played) for key, each in records.items()
    ]
    boards = {post[0] for row in removed for post in row["posted"]}
    await queue.hand_over(connection, guest_id, player_id)
    await kept_values.hand_over(connection, guest_id, player_id)
    recomputation_id = await queue.add(
        connection,
        Subject(player_id),
        Change(first_changed, [row["id"] for row in removed], merged),
        board_ids=boards.union(await boards_entered_by(connection, [guest_id])),
        guest_id=guest_id,
    )
    await connection.execute(
        """
        insert into merges values ($1, $2, $3)
        on conflict (player_id) do update set recomputation_id = $2, summary = $3
        """,
        player_id,
        recomputation_id,
        Merge(len(moved), len(pairs), await _described(connection, pairs, guest_id)),
    )


async def disown(connection: Connection, play_ids: Collection[int]) -> None:
    """They go to a nameless player, and so still count for their puzzles and the site.

    A completion that is waiting for the lock then finds that the play is not its player's.
    """
    if play_ids:
        await owners.give_plays(
            connection, play_ids, await players.insert_nameless_player(connection)
        )
        await drop_saved_states(connection, play_ids)
        await forget_lent_words(connection, play_ids)
        await forget_flags(connection, play_ids)


async def finish_merge(catalog: Catalog, player_id: int) -> Merge | None:
    """After the merge has committed. A long history is left to the background job."""
    async with catalog.database.connection() as connection:
        waiting = await queue.waiting_for(connection, Subject(player_id))
        plays = await completion_ids(connection, player_id=player_id)
    if len(plays) <= MOST_PLAYS_AWAITED:
        await see_through(catalog, [row.id for row in waiting], WAIT_SECONDS)
    async with catalog.database.connection() as connection:
        return await latest_merge(connection, player_id)


async def latest_merge(connection: Connection, player_id: int) -> Merge | None:
    row = await connection.fetchrow("select * from merges where player_id = $1", player_id)
    if row is None:
        return None
    return msgspec.structs.replace(
        msgspec.convert(row["summary"], Merge),
        pending=await queue.subject_of(connection, row["recomputation_id"]) is not None,
        not_recomputed=await kept_values.kept_by(connection, [row["recomputation_id"]]),
    )


async def forget_merge(connection: Connection, player_id: int) -> None:
    await connection.execute("delete from merges where player_id = $1", player_id)


def _ranked(one: RankedPlay, other: RankedPlay) -> tuple[RankedPlay, RankedPlay]:
    """The play that counts, then the other. A finish beats none, and else the earlier one wins."""
    kept, dropped = sorted(
        (one, other), key=lambda play: (not play.finished_at, play.finished_at or play.started_at)
    )
    return kept, dropped


async def _first_changed(connection: Connection, guest_id: int, player_id: int) -> dict[str, int]:
    """In each game, the completion at which the two histories begin to mix."""
    rows = await connection.fetch(
        """
        select game, case when count(*) = 2 then max(first) else max(last) + 1 end
        from (
            select game, min(id) as first, max(id) as last from completions
            where player_id in ($1, $2) and kind in ('daily', 'archive') group by game, player_id
        ) histories
        group by game
        """,
        guest_id,
        player_id,
    )
    return {row[0]: row[1] for row in rows}


async def _pass_on_hiding(connection: Connection, guest_id: int, player_id: int) -> None:
    """If a hidden guest's scores move to the player, the player is hidden too."""
    if await players.is_hidden(connection, guest_id) and await connection.fetchval(
        f"""
        select true from completions c
        where player_id = $1 and not voided and json_array_length({RECEIPT}::json -> 'posted') > 0
          and puzzle_id not in (select id from puzzles where voided)
        limit 1
        """,
        guest_id,
    ):
        await players.set_hidden(connection, player_id, True)


async def _described(
    connection: Connection, pairs: Sequence[tuple[RankedPlay, RankedPlay]], guest_id: int
) -> list[MergedPuzzle]:
    latest = sorted(pairs, key=lambda pair: pair[0].started_at, reverse=True)[:_MOST_LISTED]
    puzzles = await puzzles_by_id(connection, [kept.puzzle_id for kept, _ in latest])
    described = []
    for kept, dropped in latest:
        puzzle = puzzles[kept.puzzle_id]
        assert puzzle.date is not None
        described.append(
            MergedPuzzle(
                puzzle.game,
                puzzle.date,
                "guest" if kept.player_id == guest_id else "player",
                "finished-first"
                if dropped.finished_at
                else "finished"
                if kept.finished_at
                else "started-first",
            )
        )
    return described
