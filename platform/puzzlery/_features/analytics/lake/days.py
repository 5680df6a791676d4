"""One day's files, which all change in one step.

A version is a folder with a file for each table, even one with no rows. It never changes once it is
in use, so the lake's manifest can name its files.

A file system can replace only one name at a time. So each file in a table's folder is a symbolic
link through the day's `current`, and replacing that one link changes all of them:

    plays/game=G/date=D/data.parquet -> _puzzlery/days/game=G/date=D/current/plays
    _puzzlery/days/game=G/date=D/current -> a version beside it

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
from puzzlery._features.analytics.lake.places import CURRENT, DRAFTS, draft_of, home_of, link_of
from puzzlery._features.analytics.lake.tables import TABLES, Day


class DayFiles:
    def __init__(self, root: Path, day: Day) -> None:
        self._root, self._day = root, day
        self._scratch = root / DRAFTS / "scratch"
        self._home = root / home_of(day)
        self._current = self._home / CURRENT
        self._links = {table.name: root / link_of(table.name, day) for table in TABLES}

    def publish(self, drafts: Mapping[str, Path]) -> bool:
        """`drafts` has a file for each table that has rows. Says whether the day differed."""
        shown = self._shown()
        if not drafts and not shown:
            return False
        new = [table for table in drafts if not self._links[table].is_symlink()]
        gone = shown - drafts.keys()
        # Links come before the switch and go after it. Meanwhile they lead to no rows.
        if not self._current.exists():
            self._switch(self._with_empty_files({}))
        for table in new:
            link = self._links[table]
            disk.make_folder(link.parent)
            disk.link(link, os.path.relpath(self._current / table, link.parent), self._scratch)

        files = self._with_empty_files(drafts)
        same = [table for table, file in files.items() if _are_equal(file, self._current / table)]
        if len(same) == len(files):
            for file in files.values():
                file.unlink()
        else:
            for table in same:
                # Tools that copy a lake go by a file's time.
                shutil.copystat(self._current / table, files[table])
            self._switch(files)

        for table in gone:
            self._links[table].unlink()
            disk.flush(self._links[table].parent)
        return bool(new or gone) or len(same) < len(files)

    def remove_unused(self) -> None:
        """Earlier versions, and whatever a run that was killed has left."""
        shown = self._shown()
        for table in self._links.keys() - shown:
            # It stays if some other program has put a file in it.
            with suppress(OSError):
                self._links[table].parent.rmdir()
        if shown:
            used = {CURRENT, self._current.readlink().name}
            for version in list(self._home.iterdir()):
                if version.name not in used and version.is_dir():
                    disk.remove_folder(version)
        elif self._home.exists():
            disk.remove_folder(self._home)

    def _shown(self) -> set[str]:
        return {table for table, link in self._links.items() if os.path.lexists(link)}

    def _with_empty_files(self, drafts: Mapping[str, Path]) -> dict[str, Path]:
        files = dict(drafts)
        for table in TABLES:
            if table.name not in files:
                files[table.name] = self._root / f"{draft_of(table.name, self._day)}.empty"
                write_empty(files[table.name], table.columns)
        return files

    def _switch(self, files: Mapping[str, Path]) -> None:
        version = self._home / uuid4().hex
        disk.make_folder(version)
        for table, file in files.items():
            disk.flush(file)
            file.replace(version / table)
        disk.flush(version)
        disk.link(self._current, version.name, self._scratch)


def _are_equal(draft: Path, file: Path) -> bool:
    return file.exists() and filecmp.cmp(draft, file, shallow=False)
