"""Writing days. A thread encodes and saves each piece while PostgreSQL sends the next."""

import asyncio
import datetime as dt
from collections.abc import Callable
from functools import partial

from puzzlery._base.db.pool import Connection
from puzzlery._features.analytics.lake.days import DayFiles
from puzzlery._features.analytics.lake.drafts import Draft, take_whole_rows
from puzzlery._features.analytics.lake.folder import Folder, WrittenDay, explained_writing
from puzzlery._features.analytics.lake.places import draft_of
from puzzlery._features.analytics.lake.store import statements_for
from puzzlery._features.analytics.lake.tables import TABLES, Day
from puzzlery._features.operations.catalog import WHOLE_SITE_SECONDS

# This much CSV makes a row group. Memory holds only a few, however large a day is.
_GROUP_BYTES = 8 * 1024 * 1024


class Writer:
    def __init__(self, connection: Connection, folder: Folder, last_closed: dt.date) -> None:
        self._last_closed = last_closed
        self._connection = connection
        self._folder = folder
        self._step: asyncio.Future[None] | None = None
        # The days that have rows.
        self.written: dict[Day, WrittenDay] = {}
        # The days whose files are not what they were.
        self.changed: list[Day] = []

    async def write(self, day: Day) -> None:
        is_closed = day.date <= self._last_closed
        statements = await statements_for(self._connection, day, self._last_closed)
        root = self._folder.root
        drafts = {table.name: root / draft_of(table.name, day) for table in TABLES}
        for table, statement in zip(TABLES, statements, strict=True):
            await self._fill(Draft(drafts[table.name], table.columns), statement)

        def publish() -> None:
            with_rows = {table: draft for table, draft in drafts.items() if draft.exists()}
            if DayFiles(root, day).publish(with_rows):
                self.changed.append(day)
            if with_rows:
                self.written[day] = WrittenDay(*day, is_closed, self._folder.sizes(day))

        await self._start(publish)

    async def wait(self) -> None:
        if self._step:
            # Cancelling cannot stop a thread, and the lake's lock must be held until it ends.
            await asyncio.shield(self._step)

    async def _fill(self, draft: Draft, statement: str) -> None:
        csv = bytearray()

        async def receive(chunk: bytes) -> None:
            csv.extend(chunk)
            # The cut does not depend on how the chunks arrived, so neither does the file.
            while rows := take_whole_rows(csv, _GROUP_BYTES):
                await self._start(partial(draft.add_row_group, rows))

        def finish() -> None:
            draft.add_row_group(bytes(csv))
            draft.close()

        await self._connection.copy_from_query(
            statement, output=receive, format="csv", timeout=WHOLE_SITE_SECONDS
        )
        await self._start(finish)

    async def _start(self, step: Callable[[], None]) -> None:
        """Steps run one at a time, in order."""

        def explained() -> None:
            with explained_writing(self._folder.root):
                step()

        await self.wait()
        self._step = asyncio.get_running_loop().run_in_executor(None, explained)
