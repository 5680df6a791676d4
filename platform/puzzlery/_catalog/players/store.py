"""Players and tokens in the database."""

import hashlib
import secrets
from collections.abc import Collection, Mapping, Sequence

import asyncpg

from puzzlery._base.db.pool import Connection, array_text, columns
from puzzlery._base.errors import NotFoundError
from puzzlery._base.languages import refreshed
from puzzlery._base.web.text import site_text
from puzzlery._base.wire.players import Role
from puzzlery._catalog.players.player import Player

# A prefix lets secret scanners know a token, and keeps it from looking like a flag.
_TOKEN_PREFIX = "pzl_"
NO_NAME = "Deleted player"
_PLAYER = """
    id, name, roles, handle, linked, entitlements, entitled_until,
    (select true from follows where follower_id = id limit 1) is not null as follows
"""


def _player(row: asyncpg.Record) -> Player:
    return Player(
        row["id"],
        row["name"],
        tuple(row["roles"]),
        row["handle"],
        row["follows"],
        row["linked"],
        tuple(row["entitlements"]),
        row["entitled_until"],
    )


def digest(token: str) -> bytes:
    # A token is 256 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(token.encode()).digest()


async def insert_player(connection: Connection, name: str) -> Player:
    player_id = await connection.fetchval(
        "insert into players (name) values ($1) returning id", name
    )
    return Player(player_id, name)


async def player_by_id(connection: Connection, player_id: int) -> Player:
    row = await connection.fetchrow(
        f"select {_PLAYER} from players where id = $1::bigint and not deleted",
        player_id,
    )
    if row is None:
        raise NotFoundError(f"There is no player {player_id}.", field="id")
    return _player(row)


async def players_by_outside_key(
    connection: Connection, names: Mapping[str, str]
) -> dict[str, int]:
    """The id for each outside key. A key that is new makes a player with the given name."""
    await connection.execute(
        """
        insert into players (outside_key, name)
        select * from unnest($1::text[], $2::text[]) as t (key, name)
        where not exists (select from players where outside_key = t.key)
        on conflict do nothing
        """,
        *columns(sorted(names.items())),
    )
    rows = await connection.fetch(
        "select outside_key, id from players where outside_key = any($1)", list(names)
    )
    return {row["outside_key"]: row["id"] for row in rows}


async def outside_keys_of(connection: Connection, ids: Collection[int]) -> dict[int, str | None]:
    query = "select id, outside_key from players where id = any($1::text::integer[])"
    return {row[0]: row[1] for row in await connection.fetch(query, array_text(ids))}


async def lock_players(connection: Connection, ids: Collection[int]) -> dict[int, bool]:
    """Whether each is out of view. Whatever changes a player's results takes this lock first."""
    rows = await connection.fetch(
        """
        select id, hidden or (
            handle is null and outside_key is null and not (select ranks_guests from site)
        )
        from players where id = any($1::text::integer[]) order by id for no key update
        """,
        array_text(ids),
    )
    return {row[0]: row[1] for row in rows}


async def lock_everyone(connection: Connection) -> None:
    """Wait for every writer of results, and hold off the rest until the transaction ends."""
    await connection.execute("lock table players in exclusive mode")


async def set_name(connection: Connection, player_id: int, name: str) -> None:
    await connection.execute(
        "update players set name = $2, renamed = true where id = $1 and not deleted",
        player_id,
        name,
    )


async def set_hidden(connection: Connection, player_id: int, hidden: bool) -> None:
    await connection.execute("update players set hidden = $2 where id = $1", player_id, hidden)


async def set_role(connection: Connection, player_id: int, role: Role, *, held: bool) -> None:
    await connection.execute(
        """
        update players
        set roles = array_remove(roles, $2) || case when $3 then array[$2] else '{}' end
        where id = $1
        """,
        player_id,
        role,
        held,
    )


async def issue_token(connection: Connection, player_id: int) -> str:
    token = _TOKEN_PREFIX + secrets.token_urlsafe(32)
    await connection.execute(
        "insert into tokens (hash, player_id) values ($1, $2)", digest(token), player_id
    )
    return token


async def revoke_token(connection: Connection, token: str) -> None:
    await connection.execute("delete from tokens where hash = $1", digest(token))


async def revoke_tokens(connection: Connection, player_id: int) -> None:
    await connection.execute("delete from tokens where player_id = $1", player_id)


async def player_by_token(connection: Connection, token: str) -> Player | None:
    [player], _ = await players_and_production(connection, [token])
    return player


async def players_and_production(
    connection: Connection, tokens: Sequence[str]
) -> tuple[list[Player | None], int]:
    """With the id of the revision in production, which saves every page a round trip."""
    hashes = [digest(token) for token in tokens]
    rows = await connection.fetch(
        f"""
        select found.*, production_id from site left join (
            select hash, p.* from tokens, lateral (
                select {_PLAYER} from players where id = player_id limit 1
            ) p where hash = any($1)
        ) found on true
        """,
        hashes,
    )
    players = {row["hash"]: _player(row) for row in rows if row["hash"]}
    return [players.get(each) for each in hashes], rows[0]["production_id"]


async def join_by_first_play(connection: Connection, ids: Collection[int]) -> None:
    """Moves each player's join date back to their first play, if that is earlier."""
    await connection.execute(
        """
        update players
        set created_at = least(
            created_at, (select min(started_at) from plays where player_id = players.id)
        )
        where id = any($1)
        """,
        list(ids),
    )


async def set_private(connection: Connection, player_id: int, private: bool) -> None:
    await connection.execute("update players set private = $2 where id = $1", player_id, private)


async def replace_roles(connection: Connection, player_id: int, roles: Collection[Role]) -> None:
    await connection.execute("update players set roles = $2 where id = $1", player_id, list(roles))


async def insert_nameless_player(connection: Connection) -> int:
    """To own plays that still count in totals. Its id has never been shown beside a name."""
    player_id: int = await connection.fetchval(
        "insert into players (name, hidden, deleted) values ($1, true, true) returning id", NO_NAME
    )
    return player_id


async def is_guest(connection: Connection, player_id: int) -> bool:
    query = "select handle is null and not linked and not deleted from players where id = $1"
    return bool(await connection.fetchval(query, player_id))


async def is_hidden(connection: Connection, player_id: int) -> bool:
    return bool(await connection.fetchval("select hidden from players where id = $1", player_id))


async def ranked_guests(connection: Connection) -> list[int]:
    """The players whom boards list only if the site ranks guests."""
    query = "select id from players where handle is null and outside_key is null and not hidden"
    return [row["id"] for row in await connection.fetch(query)]


async def set_recomputed_through(
    connection: Connection, player_id: int, completion_id: int
) -> None:
    await connection.execute(
        "update players set recomputed_through = $2 where id = $1", player_id, completion_id
    )


async def recomputed_through(connection: Connection, player_id: int) -> int:
    query = "select recomputed_through from players where id = $1"
    completion_id: int = await connection.fetchval(query, player_id)
    return completion_id


async def names_of(connection: Connection, ids: Collection[int]) -> dict[int, str]:
    """A deleted player has a name too, which says so."""
    query = "select id, name, deleted from players where id = any($1)"
    rows = await connection.fetch(query, list(ids))
    gone = site_text("player.deleted")
    return {id_: refreshed(name, gone) if deleted else name for id_, name, deleted in rows}


async def has_block(connection: Connection, player_id: int, others: Collection[int]) -> bool:
    """In either direction."""
    found = await connection.fetchval(
        """
        select true from blocks
        where blocker_id = $1 and blocked_id = any($2) or blocked_id = $1 and blocker_id = any($2)
        limit 1
        """,
        player_id,
        list(others),
    )
    return bool(found)


async def deleted_among(connection: Connection, player_ids: Collection[int]) -> set[int]:
    query = "select id from players where id = any($1) and deleted"
    return {row["id"] for row in await connection.fetch(query, list(player_ids))}
