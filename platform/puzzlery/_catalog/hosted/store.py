"""Builds, saved boards and games' settings in the database."""

import datetime as dt
from collections.abc import Collection
from typing import Any, NamedTuple

from puzzlery._base.db.pool import Connection, columns
from puzzlery._base.wire.plays import SavedState
from puzzlery._catalog.hosted.package import Package
from puzzlery._catalog.revisions.store import drop_unused_blobs, store_blob


class StoredBuild(NamedTuple):
    id: str
    game: str
    files: int
    size: int
    created_at: dt.datetime


async def insert_build(connection: Connection, package: Package) -> None:
    """In a transaction. Builds share whatever files they have in common."""
    is_new = await connection.fetchval(
        """
        insert into builds (id, game, files, size) values ($1, $2, $3, $4)
        on conflict do nothing returning true
        """,
        package.build,
        package.slug,
        len(package.files),
        sum(map(len, package.files.values())),
    )
    if is_new:
        # In one order, so that two uploads cannot deadlock.
        in_order = sorted(package.files.items(), key=lambda file: file[1])
        hashes = [(path, await store_blob(connection, data)) for path, data in in_order]
        await connection.execute(
            "insert into build_files select $1, * from unnest($2::text[], $3::bytea[])",
            package.build,
            *columns(hashes),
        )


async def builds(connection: Connection, ids: Collection[str]) -> dict[str, StoredBuild]:
    rows = await connection.fetch("select * from builds where id = any($1)", list(ids))
    return {row["id"]: StoredBuild(*row) for row in rows}


async def latest_builds(connection: Connection, limit: int) -> list[StoredBuild]:
    rows = await connection.fetch("select * from builds order by created_at desc limit $1", limit)
    return [StoredBuild(*row) for row in rows]


async def build_file(connection: Connection, build: str, path: str) -> bytes | None:
    data: bytes | None = await connection.fetchval(
        "select data from build_files join blobs using (hash) where build_id = $1 and path = $2",
        build,
        path,
    )
    return data


async def build_paths(connection: Connection, build: str) -> list[str]:
    paths: list[str] = await connection.fetchval(
        "select array(select path from build_files where build_id = $1)", build
    )
    return paths


async def saved_state(connection: Connection, play_id: int) -> SavedState | None:
    row = await connection.fetchrow(
        "select version, state, seconds, penalty from saved_states where play_id = $1", play_id
    )
    return None if row is None else SavedState(*row)


async def save_state(connection: Connection, play_id: int, saved: SavedState) -> bool:
    """False if the play has a later save, or another of this version."""
    is_saved = await connection.fetchval(
        """
        insert into saved_states as s (play_id, version, state, seconds, penalty)
        values ($1, $2, $3, $4, $5)
        on conflict (play_id) do update set
            version = excluded.version, state = excluded.state,
            seconds = excluded.seconds, penalty = excluded.penalty
        where s.version < excluded.version
           or (s.version, s.state) = (excluded.version, excluded.state)
        returning true
        """,
        play_id,
        saved.version,
        saved.state,
        saved.seconds,
        saved.penalty,
    )
    return bool(is_saved)


async def settings_of(connection: Connection, player_id: int, game: str) -> dict[str, Any]:
    settings = await connection.fetchval(
        "select settings from game_settings where player_id = $1 and game = $2", player_id, game
    )
    return dict(settings or {})


async def save_settings(
    connection: Connection, player_id: int, game: str, settings: dict[str, Any]
) -> None:
    await connection.execute(
        """
        insert into game_settings values ($1, $2, $3)
        on conflict (player_id, game) do update set settings = excluded.settings
        """,
        player_id,
        game,
        settings,
    )


async def drop_builds_but(connection: Connection, kept: Collection[str]) -> None:
    hashes = await connection.fetch(
        "delete from build_files where build_id <> all($1) returning hash", list(kept)
    )
    await connection.execute("delete from builds where id <> all($1)", list(kept))
    await drop_unused_blobs(connection, [row["hash"] for row in hashes])


async def drop_saved_states(connection: Connection, play_ids: Collection[int]) -> None:
    await connection.execute("delete from saved_states where play_id = any($1)", list(play_ids))
