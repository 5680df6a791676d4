"""One day's files, which all change in one step.

A file system can replace only one name at a time. So each file that readers see is a symbolic
link through the day's `current`, and replacing that one link changes all of them:

    plays/game=G/date=D/data.parquet -> _puzzlery/days/D-G/current/plays
    _puzzlery/days/D-G/current -> a folder beside it, with a version of each table's file

Only the first of those names ends in .parquet, so no reader's pattern finds a row twice.
"""

import filecmp
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from puzzlery._features.analytics.lake import disk
from puzzlery._features.analytics.lake.drafts import write_empty
from puzzlery._features.analytics.lake.places import CURRENT, DRAFTS, home_of, link_of
from puzzlery._features.analytics.lake.tables import TABLES, Day


class DayFiles:
    def __init__(self, root: Path, day: Day) -> None:
        self._scratch = root / DRAFTS / "scratch"
        self._home = root / home_of(day)
        self._current = self._home / CURRENT
        self._links = {table.name: root / link_of(table.name, day) for table in TABLES}

    def publish(self, drafts: Mapping[str, Path]) -> bool:
        """`drafts` has a file for each table that has rows. Says whether the day differed."""
        same = {
            table
            for table, draft in drafts.items()
            if self._is_linked(table) and filecmp.cmp(draft, self._links[table], shallow=False)
        }
        shown = {table for table, link in self._links.items() if os.path.lexists(link)}
        differs = not same == drafts.keys() == shown
        if differs:
            for table in same:
                # Tools that copy a lake go by a file's time.
                shutil.copystat(self._links[table], drafts[table])
            self._replace(drafts, gone=shown - drafts.keys())
        else:
            for draft in drafts.values():
                draft.unlink()
        self._remove_unused(drafts)
        return differs

    def _replace(self, drafts: Mapping[str, Path], gone: set[str]) -> None:
        """Links come before the switch and go after it. Meanwhile they lead to no rows."""
        new = [table for table in drafts if not self._is_linked(table)]
        if not self._current.exists():
            disk.link(self._current, self._new_version().name, self._scratch)
        self._add_empty(self._current, {t for t in new if not (self._current / t).exists()})
        for table in new:
            link = self._links[table]
            disk.make_folder(link.parent)
            disk.link(link, os.path.relpath(self._current / table, link.parent), self._scratch)

        version = self._new_version()
        for table, draft in drafts.items():
            disk.flush(draft)
            draft.replace(version / table)
        self._add_empty(version, gone)
        disk.flush(version)
        disk.link(self._current, version.name, self._scratch)

        for table in gone:
            self._links[table].unlink()
            disk.flush(self._links[table].parent)

    def _remove_unused(self, drafts: Mapping[str, Path]) -> None:
        """Earlier versions, and whatever a run that was killed has left."""
        for table in self._links.keys() - drafts.keys():
            # It stays if some other program has put a file in it.
            with suppress(OSError):
                self._links[table].parent.rmdir()
        if not self._home.exists():
            return
        if not drafts:
            shutil.rmtree(self._home)
            return
        used = {CURRENT, self._current.readlink().name}
        for version in self._home.iterdir():
            if version.name not in used:
                shutil.rmtree(version)

    def _is_linked(self, table: str) -> bool:
        return self._links[table].is_symlink() and self._links[table].exists()

    def _new_version(self) -> Path:
        version = self._home / uuid4().hex
        disk.make_folder(version)
        return version

    def _add_empty(self, version: Path, tables: set[str]) -> None:
        for table in TABLES:
            if table.name in tables:
                write_empty(self._scratch, table.columns)
                disk.flush(self._scratch)
                self._scratch.replace(version / table.name)
        if tables:
            disk.flush(version)
