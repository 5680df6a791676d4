"""Clubs in the database. A club is locked after any player, and before any site board."""

import datetime as dt
import secrets
from collections.abc import Collection
from typing import Any, NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import NotFoundError
from puzzlery._base.wire.clubs import ClubBoard, ClubBoardRules, ListedClub
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._features.clubs.limits import MAX_READ_BYTES

_BOARD = 'id, name, value_exp, filter_exp, "order", format_string, needs'
# True of a format with nothing in it but the value.
_WORDLESS = r"format_string ~ '^(\[time\]|(%[@+.]|%TD|[ ()%])*)$'"


class Member(NamedTuple):
    id: int
    name: str
    hidden: bool
    owns: bool


class StoredClub(NamedTuple):
    id: int
    name: str
    invitation: str
    # In the order in which they joined, hidden ones included.
    everyone: list[Member]

    @property
    def members(self) -> list[Member]:
        return [member for member in self.everyone if not member.hidden]

    @property
    def owner(self) -> Member:
        """While the owner is hidden, the member of longest standing acts for them."""
        return min(self.everyone, key=lambda member: (member.hidden, not member.owns))

    def has(self, player_id: int) -> bool:
        return any(member.id == player_id for member in self.everyone)


class CountedPlay(NamedTuple):
    player_id: int
    game: str
    puzzle_id: int
    finished_at: dt.datetime
    solved: bool
    # Only those asked for. One that is too large to read is None.
    deeds: dict[str, Any]
    # The names of the deeds that do not outlast the day, whether or not they are still here.
    transient: list[str]
    event_values: dict[str, Any]


def _new_invitation() -> str:
    return secrets.token_hex(12)


async def _club(connection: Connection, query: str, key: object) -> StoredClub | None:
    club = await connection.fetchrow(query, key)
    if club is None:
        return None
    rows = await connection.fetch(
        """
        select p.id, p.name, p.hidden, owns
        from club_members, lateral (select * from players where id = player_id limit 1) p
        where club_id = $1 order by joined_at, player_id
        """,
        club["id"],
    )
    return StoredClub(club["id"], club["name"], club["invitation"], [Member(*row) for row in rows])


async def club_by_id(
    connection: Connection, club_id: int, *, lock: bool = False
) -> StoredClub | None:
    query = f"select * from clubs where id = $1::bigint {'for update' * lock}"
    return await _club(connection, query, club_id)


async def club_of(
    connection: Connection, club_id: int, player_id: int | None, *, lock: bool = False
) -> StoredClub:
    """To anyone but a member, a club does not exist."""
    club = await club_by_id(connection, club_id, lock=lock)
    if club is None or player_id is None or not club.has(player_id):
        raise NotFoundError(f"You are not in a club {club_id}.", field="club")
    return club


async def club_inviting(
    connection: Connection, invitation: str, *, lock: bool = False
) -> StoredClub | None:
    query = f"select * from clubs where invitation = $1 {'for update' * lock}"
    return await _club(connection, query, invitation)


async def clubs_of(connection: Connection, player_id: int) -> list[ListedClub]:
    rows = await connection.fetch(
        """
        select club_id, (select name from clubs where id = mine.club_id), (
            select count(*) from club_members m
            where m.club_id = mine.club_id
              and not (select hidden from players where id = m.player_id)
        )
        from club_members mine where player_id = $1 order by joined_at, club_id
        """,
        player_id,
    )
    return [ListedClub(*row) for row in rows]


async def is_deleted(connection: Connection, player_id: int) -> bool:
    return bool(await connection.fetchval("select deleted from players where id = $1", player_id))


async def insert_club(connection: Connection, name: str, owner_id: int) -> int:
    club_id: int = await connection.fetchval(
        """
        with club as (insert into clubs (name, invitation) values ($1, $2) returning id)
        insert into club_members (club_id, player_id, owns) select id, $3, true from club
        returning club_id
        """,
        name,
        _new_invitation(),
        owner_id,
    )
    return club_id


async def rename(connection: Connection, club_id: int, name: str) -> None:
    await connection.execute("update clubs set name = $2 where id = $1", club_id, name)


async def replace_invitation(connection: Connection, club_id: int) -> None:
    query = "update clubs set invitation = $2 where id = $1"
    await connection.execute(query, club_id, _new_invitation())


async def delete_club(connection: Connection, club_id: int) -> None:
    await connection.execute("delete from clubs where id = $1", club_id)


async def add_member(connection: Connection, club_id: int, player_id: int) -> None:
    query = "insert into club_members (club_id, player_id) values ($1, $2)"
    await connection.execute(query, club_id, player_id)


async def delete_member(connection: Connection, club_id: int, player_id: int) -> None:
    query = "delete from club_members where club_id = $1 and player_id = $2"
    await connection.execute(query, club_id, player_id)


async def set_owner(connection: Connection, club_id: int, player_id: int) -> None:
    query = "update club_members set owns = (player_id = $2) where club_id = $1"
    await connection.execute(query, club_id, player_id)


async def move_memberships(connection: Connection, from_id: int, to_id: int) -> None:
    """Where both are members, the earlier joining and any ownership are kept."""
    await connection.execute(
        """
        with moved as (delete from club_members where player_id = $1 returning *)
        insert into club_members as m (club_id, player_id, joined_at, owns)
        select club_id, $2, joined_at, owns from moved
        on conflict (club_id, player_id) do update
        set joined_at = least(m.joined_at, excluded.joined_at), owns = m.owns or excluded.owns
        """,
        from_id,
        to_id,
    )


async def lock_clubs_of(connection: Connection, player_id: int) -> list[int]:
    rows = await connection.fetch(
        """
        select id from clubs
        where id = any(array(select club_id from club_members where player_id = $1))
        order by id for update
        """,
        player_id,
    )
    return [row[0] for row in rows]


async def memberships_of(connection: Connection, player_id: int) -> list[dict[str, Any]]:
    rows = await connection.fetch(
        """
        select club_id as id, (select name from clubs where id = club_id),
               joined_at as "joinedAt", owns
        from club_members where player_id = $1 order by joined_at, club_id
        """,
        player_id,
    )
    return [dict(row) for row in rows]


async def boards_of(connection: Connection, club_id: int) -> list[ClubBoard]:
    query = f"select {_BOARD} from club_boards where club_id = $1 order by id"
    return [ClubBoard(*row) for row in await connection.fetch(query, club_id)]


async def save_board(
    connection: Connection, club_id: int, board_id: int | None, rules: ClubBoardRules
) -> int:
    """With no `board_id` it is a new one."""
    written = (rules.name, rules.value_exp, rules.filter_exp, rules.order, rules.format_string)
    fields = f"({_BOARD.removeprefix('id, ')}, club_id)"
    values = "($1, $2, $3, $4, $5, $6, $7)"
    if board_id is None:
        query = f"insert into club_boards {fields} values {values} returning id"
        return int(await connection.fetchval(query, *written, rules.needs, club_id))
    query = f"update club_boards set {fields} = {values} where club_id = $7 and id = $8"
    await connection.execute(query, *written, rules.needs, club_id, board_id)
    return board_id


async def delete_board(connection: Connection, club_id: int, board_id: int) -> None:
    query = "delete from club_boards where club_id = $1 and id = $2::bigint"
    await connection.execute(query, club_id, board_id)


async def written_in(connection: Connection, club_ids: Collection[int]) -> dict[int, list[str]]:
    rows = await connection.fetch(
        f"""
        select id, name || array(
            select b.name || case when {_WORDLESS} then '' else ' (' || format_string || ')' end
            from club_boards b where club_id = c.id order by b.id
        )
        from clubs c where id = any($1::bigint[])
        """,
        list(club_ids),
    )
    return {row[0]: row[1] for row in rows}


async def reset_names(connection: Connection, club_id: int) -> None:
    await connection.execute("update clubs set name = 'Club ' || id where id = $1::bigint", club_id)
    await connection.execute(
        f"""
        update club_boards set name = 'Board ' || id,
            format_string = case when {_WORDLESS} then format_string else '%@' end
        where club_id = $1::bigint
        """,
        club_id,
    )


async def counted_plays(
    connection: Connection,
    player_ids: Collection[int],
    games: Collection[str],
    date: dt.date,
    deed_names: Collection[str],
) -> list[CountedPlay]:
    """The first daily of each game that each player finished."""
    rows = await connection.fetch(
        f"""
        select c.player_id, c.game, puzzle_id, finished_at, solved,
               (select coalesce(jsonb_object_agg(
                    key, case when octet_length(value::text) <= $5 then value end
                ), '{{}}')
                from jsonb_each(coalesce(
                    (select t.deeds from transient_deeds t where t.play_id = c.play_id), '{{}}'
                ) || c.deeds)
                where key = any($4)),
               array(select name from json_array_elements_text(told -> 'transient') as t (name)
                     where name = any($4)),
               coalesce(told -> 'event_values', '{{}}')
        from unnest($1::integer[]) as member (id), unnest($2::text[]) as wanted (game), lateral (
            select *, {RECEIPT}::json as told from completions c
            where player_id = member.id and game = wanted.game and date = $3
              and kind = 'daily' and not voided
              and not (select voided from puzzles where id = puzzle_id)
            order by finished_at, id limit 1
        ) c
        """,
        list(player_ids),
        list(games),
        date,
        list(deed_names),
        MAX_READ_BYTES,
    )
    return [CountedPlay(*row) for row in rows]


async def deeds_seen(
    connection: Connection, games: Collection[str], since: dt.date
) -> dict[tuple[str, str], bool]:
    """Whether each deed that a game's plays have had was always persisted."""
    rows = await connection.fetch(
        """
        select game, name, bool_and(kept_until = 'infinity') from deed_names
        where game = any($1) and date >= $2 group by game, name
        """,
        list(games),
        since,
    )
    return {(row[0], row[1]): row[2] for row in rows}
