"""What has happened to the content, and how far the remote has heard of it."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from puzzlery._base.db.pool import Connection

_EVENTS = """
    select 'revision' as kind, id, id as revision_id, parent_id as before_id,
        author_name, message, created_at
    from revisions
    union all
    select kind, id, revision_id, lag(revision_id) over (order by id),
        author_name, message, created_at
    from deploys
"""


@dataclass(frozen=True, slots=True)
class Event:
    kind: Literal["revision", "deploy", "rollback"]
    id: int
    revision_id: int
    # The revision that this one replaced, in staging or in production.
    before_id: int | None
    author_name: str
    message: str
    created_at: dt.datetime


class Tips(NamedTuple):
    revision_id: int
    deploy_id: int


class Change(NamedTuple):
    path: str
    how: Literal["added", "changed", "deleted"]


class Push(NamedTuple):
    """The last push that worked, and why the latest did not."""

    tips: Tips
    pushed_at: dt.datetime | None
    fault: str | None


async def tips(connection: Connection) -> Tips:
    [row] = await connection.fetch(
        "select (select max(id) from revisions), (select max(id) from deploys)"
    )
    return Tips(*row)


async def all_events(connection: Connection) -> list[Event]:
    """Revisions first, so that each event comes after all that it refers to."""
    rows = await connection.fetch(f"select * from ({_EVENTS}) e order by kind <> 'revision', id")
    return [Event(*row) for row in rows]


async def latest_events(connection: Connection, skip: int, most: int) -> list[Event]:
    rows = await connection.fetch(
        f"""
        select * from ({_EVENTS}) e
        order by created_at desc, kind = 'revision', id desc offset $1 limit $2
        """,
        skip,
        most,
    )
    return [Event(*row) for row in rows]


async def hashes_of(connection: Connection, revision_id: int | None) -> dict[str, bytes]:
    rows = await connection.fetch(
        "select path, hash from revision_files where revision_id = $1", revision_id
    )
    return {row["path"]: row["hash"] for row in rows}


async def changes_of(connection: Connection, events: Sequence[Event]) -> list[list[Change]]:
    ids = {id_ for event in events for id_ in (event.before_id, event.revision_id)}
    hashes = {id_: await hashes_of(connection, id_) for id_ in ids}
    return [_changes(hashes[event.before_id], hashes[event.revision_id]) for event in events]


def _changes(old: dict[str, bytes], new: dict[str, bytes]) -> list[Change]:
    return [
        Change(path, "added" if path not in old else "changed" if path in new else "deleted")
        for path in sorted(old | new)
        if old.get(path) != new.get(path)
    ]


async def last_push(connection: Connection) -> Push:
    row = await connection.fetchrow("select revision_id, deploy_id, pushed_at, fault from git_push")
    return Push(Tips(row[0], row[1]), row[2], row[3]) if row else Push(Tips(0, 0), None, None)


async def note_push(connection: Connection, pushed: Tips, now: dt.datetime) -> None:
    await connection.execute(
        """
        insert into git_push (revision_id, deploy_id, pushed_at) values ($1, $2, $3)
        on conflict (only_row) do update
        set revision_id = $1, deploy_id = $2, pushed_at = $3, fault = null
        """,
        *pushed,
        now,
    )


async def note_fault(connection: Connection, fault: str) -> None:
    await connection.execute(
        "insert into git_push (fault) values ($1) on conflict (only_row) do update set fault = $1",
        fault,
    )
