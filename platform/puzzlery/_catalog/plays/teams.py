"""What only a team stores: its members, their cursors, and which of them made each move."""

import datetime as dt
from typing import Any, NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.plays.store import NewPlay

# A member counts as present for this long. Each request for news lasts at most 8 seconds.
PRESENT_FOR = dt.timedelta(seconds=20)


class Member(NamedTuple):
    id: int
    name: str
    seat: int
    present: bool
    cursor: Any


class Roster(NamedTuple):
    """All that a member's page follows, but the view."""

    moves: int
    members: list[Member]

    def seat_of(self, player_id: int) -> int | None:
        return next((each.seat for each in self.members if each.id == player_id), None)


class Seat(NamedTuple):
    number: int
    # How many moves have been made from it.
    moves: int
    # The move that was asked about, and its place among the whole team's. None if it is unmade.
    move: Any
    place: int | None


async def start_team(connection: Connection, play: NewPlay, original_id: int) -> int:
    """The new play's id. Its player has no seat yet."""
    play_id: int = await connection.fetchval(
        """
        insert into plays (player_id, puzzle_id, started_at, kind, boot, uptime, original_id)
        values ($1, $2, $3, $4, $5, $6, $7) returning id
        """,
        *play,
        original_id,
    )
    return play_id


async def take_seat(connection: Connection, play_id: int, player_id: int, seat: int) -> None:
    await connection.execute(
        """
        insert into team_members (play_id, player_id, seat) values ($1, $2, $3)
        on conflict (play_id, player_id) do update set seat = $3
        """,
        play_id,
        player_id,
        seat,
    )


async def leave_seat(connection: Connection, play_id: int, player_id: int) -> bool:
    """False if they have never been a member."""
    left = await connection.fetchval(
        """
        update team_members set seat = null, cursor = null, seen_at = null
        where play_id = $1 and player_id = $2 returning true
        """,
        play_id,
        player_id,
    )
    return bool(left)


async def roster_of(
    connection: Connection, play_id: int, reader_id: int | None, now: dt.datetime
) -> Roster:
    """Two members with a block between them are never present to each other."""
    rows = await connection.fetch(
        """
        select (select coalesce(max(index) + 1, 0) from moves where play_id = $1),
               m.player_id, (select name from players where id = m.player_id), m.seat,
               m.player_id is not distinct from $2 or coalesce(m.seen_at > $3, false)
               and not exists (
                   select from blocks
                   where (blocker_id, blocked_id) in (($2, m.player_id), (m.player_id, $2))
               ),
               m.cursor
        from team_members m where m.play_id = $1 and m.seat is not null order by m.seat
        """,
        play_id,
        reader_id,
        now - PRESENT_FOR,
    )
    members = [
        Member(id_, name, seat, present, cursor if present and id_ != reader_id else None)
        for _, id_, name, seat, present, cursor in rows
    ]
    return Roster(rows[0][0] if rows else 0, members)


async def seat_of(
    connection: Connection, play_id: int, player_id: int, index: int | None = None
) -> Seat | None:
    """With the seat's move at that index, if there is one."""
    row = await connection.fetchrow(
        """
        select t.seat, (
            select coalesce(max(seat_index) + 1, 0) from moves where play_id = $1 and seat = t.seat
        ), m.move, m.index
        from team_members t
        left join moves m on (m.play_id, m.seat, m.seat_index) = ($1, t.seat, $3)
        where t.play_id = $1 and t.player_id = $2 and t.seat is not null
        """,
        play_id,
        player_id,
        index,
    )
    return None if row is None else Seat(*row)


async def set_cursor(
    connection: Connection, play_id: int, player_id: int, cursor: Any, now: dt.datetime
) -> bool:
    """False if they have no seat."""
    is_set = await connection.fetchval(
        """
        update team_members set cursor = $3, seen_at = $4
        where play_id = $1 and player_id = $2 and seat is not null returning true
        """,
        play_id,
        player_id,
        cursor,
        now,
    )
    return bool(is_set)


async def mark_present(
    connection: Connection, play_id: int, player_id: int, now: dt.datetime
) -> None:
    """It writes only now and then, however often it is called."""
    await connection.execute(
        """
        update team_members set seen_at = $3
        where play_id = $1 and player_id = $2 and seat is not null
          and (seen_at between $4 and $3) is not true
        """,
        play_id,
        player_id,
        now,
        now - PRESENT_FOR / 4,
    )


async def teams_of(
    connection: Connection,
    player_id: int,
    limit: int,
    original_id: int | None = None,
    *,
    unfinished_only: bool,
) -> list[int]:
    """The ids of their plays: the unfinished ones first, and of those the latest."""
    rows = await connection.fetch(
        """
        select p.id from team_members m
        join plays p on p.id = m.play_id
        left join completions c on c.play_id = p.id
        where m.player_id = $1 and m.seat is not null and (c.id is null or not $4)
          and p.original_id = coalesce($3, p.original_id)
          and not (select voided from puzzles where id = p.original_id)
        order by c.id is not null, p.id desc limit $2
        """,
        player_id,
        limit,
        original_id,
        unfinished_only,
    )
    return [row["id"] for row in rows]


async def has_shared(connection: Connection, player_id: int, puzzle_id: int) -> bool:
    """Whether they have ever been in a team on this puzzle."""
    found = await connection.fetchval(
        """
        select true from team_members m join plays p on p.id = m.play_id
        where m.player_id = $1 and p.original_id = $2 limit 1
        """,
        player_id,
        puzzle_id,
    )
    return bool(found)


async def unrank_shared(connection: Connection, player_id: int) -> None:
    """Each unfinished daily that they have seen in a team becomes an archive play.

    The caller holds the player's lock, as the commit does.
    """
    await connection.execute(
        """
        update plays own set kind = 'archive'
        where player_id = $1 and kind = 'daily' and puzzle_id = any(array(
            select p.original_id from team_members m join plays p on p.id = m.play_id
            where m.player_id = $1
        )) and not exists (select from completions where play_id = own.id)
        """,
        player_id,
    )


async def give_team_seats(connection: Connection, giver_id: int, player_id: int) -> None:
    """Where both have a seat, the player keeps theirs and the giver's is freed."""
    await connection.execute(
        """
        with given as (delete from team_members where player_id = $1 returning play_id, seat)
        insert into team_members as m (play_id, player_id, seat)
        select play_id, $2, seat from given
        on conflict (play_id, player_id) do update set seat = coalesce(m.seat, excluded.seat)
        """,
        giver_id,
        player_id,
    )
    await unrank_shared(connection, player_id)


async def leave_teams(connection: Connection, player_id: int) -> None:
    await connection.execute("delete from team_members where player_id = $1", player_id)
