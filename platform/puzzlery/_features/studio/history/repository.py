"""Commits from rows. Nothing else goes into them, so every server makes the same ids.

dulwich is slow to import: import this module only when there is something to write.
"""

import asyncio
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from dulwich.errors import NotGitRepository
from dulwich.index import commit_tree
from dulwich.objects import Blob, Commit, ObjectID
from dulwich.refs import Ref
from dulwich.repo import Repo

from puzzlery._base.db.pool import Database
from puzzlery._base.errors import ConflictError, UnavailableError
from puzzlery._catalog.revisions.store import blob
from puzzlery._features.studio.history import store
from puzzlery._features.studio.history.store import Event, Tips

STAGING = Ref(b"refs/heads/staging")
PRODUCTION = Ref(b"refs/heads/production")

# Not the player's id, which changes when players merge.
_EMAIL = "studio@puzzlery.invalid"
_FILE_MODE = 0o100644


async def write_history(database: Database, folder: Path) -> Tips:
    """Make a bare repository in the folder, or add what the one there lacks."""
    async with database.snapshot() as connection:
        events, tips = await store.all_events(connection), await store.tips(connection)
    try:
        with await asyncio.to_thread(_open, folder) as repo:
            writer = _Writer(repo)
            for event in await asyncio.to_thread(writer.unwritten, events):
                async with database.connection() as connection:
                    hashes = await store.hashes_of(connection, event.revision_id)
                    unseen = set(hashes.values()) - writer.blobs.keys()
                    data = {digest: await blob(connection, digest) for digest in unseen}
                await asyncio.to_thread(writer.write, event, hashes, data)
            await asyncio.to_thread(writer.move_branches)
    except OSError as error:
        raise UnavailableError(f"{folder} cannot be written: {error.strerror}.") from None
    return tips


def _open(folder: Path) -> Repo:
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        return Repo.init_bare(folder, default_branch=b"production")
    try:
        repo = Repo(folder)
    except NotGitRepository:
        pass
    else:
        if repo.bare:
            return repo
        repo.close()
    raise ConflictError(f"{folder} is neither empty nor a bare git repository. Choose another.")


class _Writer:
    def __init__(self, repo: Repo) -> None:
        self.blobs: dict[bytes, ObjectID] = {}
        self._repo = repo
        self._revisions: dict[int, Commit] = {}
        self._tips: dict[Ref, ObjectID] = {}

    def unwritten(self, events: Sequence[Event]) -> list[Event]:
        """Refuses a branch with a commit that these events would not have made."""
        unwritten: list[Event] = []
        for branch in (STAGING, PRODUCTION):
            own = [event for event in events if _branch_of(event) == branch]
            written = self._line(branch)
            for index, commit in enumerate(written):
                event = own[index] if index < len(own) else None
                if event is None or not self._is_made_by(event, commit):
                    raise ConflictError(
                        f"{self._repo.path} has commits that are not this site's. Move it away, "
                        "and the history will be written afresh."
                    )
                self._follow(event, commit)
            unwritten += own[len(written) :]
        return unwritten

    def write(self, event: Event, hashes: Mapping[str, bytes], data: Mapping[bytes, bytes]) -> None:
        objects = self._repo.object_store
        for digest, content in data.items():
            objects.add_object(stored := Blob.from_string(content))
            self.blobs[digest] = stored.id
        files = [(path.encode(), self.blobs[digest], _FILE_MODE) for path, digest in hashes.items()]
        objects.add_object(commit := self._commit(event, commit_tree(objects, files)))
        self._follow(event, commit)

    def move_branches(self) -> None:
        for branch, commit_id in self._tips.items():
            self._repo.refs[branch] = commit_id

    def _is_made_by(self, event: Event, commit: Commit) -> bool:
        if event.kind != "revision" and event.revision_id not in self._revisions:
            return False
        return self._commit(event, commit.tree).id == commit.id

    def _follow(self, event: Event, commit: Commit) -> None:
        self._tips[_branch_of(event)] = commit.id
        if event.kind == "revision":
            self._revisions[event.id] = commit

    def _line(self, branch: Ref) -> list[Commit]:
        """A branch's own commits, oldest first."""
        line = []
        ids = [self._repo.refs[branch]] if branch in self._repo.refs else []
        while ids:
            commit = self._repo[ids[0]]
            assert isinstance(commit, Commit)
            line.append(commit)
            # A deploy's last parent is its revision, on the other branch.
            ids = commit.parents if branch == STAGING else commit.parents[:-1]
        return line[::-1]

    def _commit(self, event: Event, tree: ObjectID) -> Commit:
        previous = self._tips.get(_branch_of(event))
        shipped = [] if event.kind == "revision" else [self._revisions[event.revision_id].id]
        name = re.sub(r"[<>\x00-\x1f]", "", event.author_name).strip() or "Unnamed"
        commit = Commit()
        commit.tree = tree
        commit.parents = [previous, *shipped] if previous else shipped
        commit.author = commit.committer = f"{name} <{_EMAIL}>".encode()
        commit.author_time = commit.commit_time = int(event.created_at.timestamp())
        commit.author_timezone = commit.commit_timezone = 0
        commit.message = _message(event).encode()
        return commit


def _branch_of(event: Event) -> Ref:
    return STAGING if event.kind == "revision" else PRODUCTION


def _message(event: Event) -> str:
    """Part of each commit's id, so a change of wording would fork every site's history."""
    said = event.message.strip()
    if event.kind == "revision":
        return f"{said or 'Edit the content'}\n\nRevision: {event.id}\n"
    verb = "Deploy" if event.kind == "deploy" else "Roll back to"
    subject = f"{verb} revision {event.revision_id}"
    if said not in ("", subject):
        subject += f": {said}"
    return f"{subject}\n\nDeploy: {event.id}\n"
