from typing import NamedTuple

from puzzlery._base.db.pool import Connection

_EDITS_READ = 100


class PastEdit(NamedTuple):
    author_id: int
    author_name: str
    # None where there was no such file.
    before: bytes | None
    after: bytes | None


async def edits_of(connection: Connection, path: str, through_revision: int) -> list[PastEdit]:
    """The latest changes to one file, newest first."""
    rows = await connection.fetch(
        """
        select author_id, author_name,
               (select data from blobs where hash = was.hash),
               (select data from blobs where hash = made.hash)
        from revisions r
        left join revision_files was on was.revision_id = r.parent_id and was.path = $1
        left join revision_files made on made.revision_id = r.id and made.path = $1
        where r.id <= $2 and was.hash is distinct from made.hash
        order by r.id desc limit $3
        """,
        path,
        through_revision,
        _EDITS_READ,
    )
    return [PastEdit(*row) for row in rows]


async def parent_of(connection: Connection, revision_id: int) -> int:
    query = "select coalesce(parent_id, id) from revisions where id = $1"
    parent: int = await connection.fetchval(query, revision_id)
    return parent
