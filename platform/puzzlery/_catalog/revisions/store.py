"""Revisions: every version of the content, immutable, and the two pointers into them."""

import datetime as dt
import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from puzzlery._base.db.pool import Connection, columns
from puzzlery._base.db.statements import Read
from puzzlery._base.errors import NotFoundError
from puzzlery._catalog.site.store import set_production, set_staging
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.events import Events
from puzzlery._rules.identity.identity import Identity
from puzzlery_games._caching import MB, Bounded, size_of

# Production, staging, and a few that requests in flight may still be using.
_CACHED_BYTES = 64 * MB
# For what a revision gathers as it is used: merged rules, parts of pages and drawn pictures.
_GATHERED_BYTES = 6 * MB


class Pointers(NamedTuple):
    production: int
    staging: int


POINTERS = Read("select production_id, staging_id from site", (), lambda rows: Pointers(*rows[0]))


@dataclass(frozen=True)
class Revision:
    id: int
    content: Content

    @cached_property
    def identity(self) -> Identity:
        return Identity(self.content)


def _size(revision: Revision) -> int:
    # However large they are, production, staging and one old revision must fit together.
    return min(size_of(revision) + _GATHERED_BYTES, _CACHED_BYTES // 3)


class Revisions:
    """Decoded revisions. They never change, so only the pointers are read afresh."""

    def __init__(self) -> None:
        self._decoded = Bounded[int, Revision](_CACHED_BYTES, _size)
        # As it was last read. It is for a page that cannot ask, such as one about an outage.
        self.last_production = Revision(0, Content({}, {}, Events({})))

    async def production(self, connection: Connection) -> Revision:
        revision_id = await production_id(connection)
        assert revision_id is not None, "a site is seeded before it opens"
        return await self.as_production(connection, revision_id)

    async def as_production(self, connection: Connection, revision_id: int) -> Revision:
        """For a caller that has just read the pointer, along with something else."""
        self.last_production = await self.get(connection, revision_id)
        return self.last_production

    async def staging(self, connection: Connection) -> Revision:
        return await self.get(connection, await staging_id(connection))

    async def for_play(self, connection: Connection, kind: str | None) -> Revision:
        return await (self.staging if kind == "staging" else self.production)(connection)

    async def get(self, connection: Connection, revision_id: int) -> Revision:
        if (revision := self._decoded.get(revision_id)) is None:
            revision = Revision(revision_id, Content.load(await files_of(connection, revision_id)))
            self._decoded[revision_id] = revision
        return revision


async def production_id(connection: Connection) -> int | None:
    revision_id: int | None = await connection.fetchval("select production_id from site")
    return revision_id


async def has_blob(connection: Connection, data: bytes) -> bool:
    return await _is_stored(connection, hashlib.sha256(data).digest())


async def _is_stored(connection: Connection, digest: bytes) -> bool:
    return bool(await connection.fetchval("select true from blobs where hash = $1", digest))


async def store_blob(connection: Connection, data: bytes, digest: bytes | None = None) -> bytes:
    digest = digest or hashlib.sha256(data).digest()
    if not await _is_stored(connection, digest):
        await connection.execute(
            "insert into blobs values ($1, $2) on conflict do nothing", digest, data
        )
    return digest


async def blob(connection: Connection, digest: bytes) -> bytes:
    data: bytes = await connection.fetchval("select data from blobs where hash = $1", digest)
    return data


async def refuse_unknown(connection: Connection, revision_id: int) -> None:
    if not await connection.fetchval(
        "select true from revisions where id = $1::bigint", revision_id
    ):
        raise NotFoundError(f"There is no revision {revision_id}.", field="revision")


async def files_of(connection: Connection, revision_id: int) -> dict[str, bytes]:
    rows = await connection.fetch(
        "select path, data from revision_files join blobs using (hash) where revision_id = $1",
        revision_id,
    )
    return {row["path"]: row["data"] for row in rows}


async def staging_id(connection: Connection) -> int:
    revision_id: int = await connection.fetchval("select staging_id from site")
    return revision_id


async def backdate_deploys(connection: Connection, latest: dt.datetime) -> None:
    """For a demo, whose days are played with the clock set back."""
    await connection.execute("update deploys set created_at = $1 where created_at > $1", latest)


async def move_production(
    connection: Connection, revision_id: int, kind: str, author_id: int, message: str
) -> None:
    """The caller holds the content lock. Rollbacks in a row walk back through the deploys."""
    await set_production(connection, revision_id)
    await connection.execute(
        """
        insert into deploys
            (revision_id, kind, back_id, author_id, author_name, message, created_at)
        select $1, $2,
               case when $2 = 'deploy'
                   then (select revision_id from deploys order by id desc limit 1)
                   else (select back_id from deploys where revision_id = $1
                         order by id desc limit 1)
               end,
               id, name, $4, clock_timestamp()
        from players where id = $3
        """,
        revision_id,
        kind,
        author_id,
        message,
    )


async def stage(
    connection: Connection, files: Mapping[str, bytes], author_id: int, message: str
) -> int:
    """Store the files as a new revision in staging. A site's first is its production too."""
    revision_id: int = await connection.fetchval(
        """
        insert into revisions (parent_id, author_id, author_name, message, created_at)
        select (select staging_id from site), id, name, $2, clock_timestamp()
        from players where id = $1 returning id
        """,
        author_id,
        message,
    )
    await connection.execute(
        """
        with file as (
            select * from unnest($2::text[], $3::bytea[], $4::bytea[]) as t (path, hash, data)
        ), stored as (
            insert into blobs select hash, data from file on conflict do nothing
        )
        insert into revision_files select $1, path, hash from file
        """,
        revision_id,
        *columns((path, hashlib.sha256(data).digest(), data) for path, data in files.items()),
    )
    await set_staging(connection, revision_id)
    return revision_id


async def drop_unused_blobs(connection: Connection, hashes: Collection[bytes]) -> None:
    await connection.execute(
        """
        delete from blobs where hash in (
            select unnest($1::bytea[])
            except select hash from build_files
            except select hash from revision_files
        )
        """,
        list(hashes),
    )
