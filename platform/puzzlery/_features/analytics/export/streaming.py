"""From a cursor to whoever reads, never more than a few batches ahead."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from weakref import WeakKeyDictionary

from asyncpg import Record

from puzzlery._base.db.pool import ANALYSTS_POOL_SIZE, Connection
from puzzlery._base.errors import UnavailableError
from puzzlery._base.wire.export import Format
from puzzlery._features.analytics.export.formats import writer_for
from puzzlery._features.analytics.export.table import Table
from puzzlery._features.analytics.sessions import reading
from puzzlery._features.site import Site

Source = Callable[[Site, Connection], Awaitable[Table]]

# One connection is left for queries.
MAX_EXPORTS = ANALYSTS_POOL_SIZE - 1
BATCH_ROWS = 1000
# Less than the time for which PostgreSQL lets an analyst's transaction stand idle.
STALL_SECONDS = 50
MAX_SECONDS = 30 * 60

_running: WeakKeyDictionary[Site, set[asyncio.Task[None]]] = WeakKeyDictionary()


class Export:
    """A task of its own holds the connection, so it is freed whatever becomes of the reader."""

    def __init__(self, site: Site, source: Source, form: Format) -> None:
        running = _running.setdefault(site, set())
        if len(running) >= MAX_EXPORTS:
            message = f"{MAX_EXPORTS} exports are running, the limit. Try again when one has ended."
            raise UnavailableError(message)
        self.warnings: list[str] = []
        self._first = b""
        self._chunks: asyncio.Queue[bytes] = asyncio.Queue(1)
        self._task = asyncio.create_task(self._produce(site, source, form))
        running.add(self._task)
        self._task.add_done_callback(running.discard)

    async def start(self) -> None:
        """Whatever can be refused is refused here, and then the warnings are known."""
        try:
            self._first = await self._next() or b""
        except BaseException:
            await self.close()
            raise

    async def chunks(self) -> AsyncIterator[bytes]:
        """Raises, rather than ends, if the file is not whole."""
        chunk: bytes | None = self._first
        while chunk is not None:
            if chunk:
                yield chunk
            chunk = await self._next()

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.gather(self._task, return_exceptions=True)

    async def _next(self) -> bytes | None:
        getting = asyncio.create_task(self._chunks.get())
        try:
            await asyncio.wait([getting, self._task], return_when=asyncio.FIRST_COMPLETED)
            if getting.done():
                return getting.result()
        finally:
            getting.cancel()
        self._task.result()
        return None if self._chunks.empty() else self._chunks.get_nowait()

    async def _produce(self, site: Site, source: Source, form: Format) -> None:
        try:
            async with asyncio.timeout(MAX_SECONDS):
                await self._read(site, source, form)
        except TimeoutError:
            message = f"The export took over {MAX_SECONDS // 60} minutes. Choose fewer days."
            raise UnavailableError(message) from None

    async def _read(self, site: Site, source: Source, form: Format) -> None:
        async with reading(site) as connection:
            table = await source(site, connection)
            writer = await asyncio.to_thread(writer_for, form, table.columns)

            def encode(records: Sequence[Record]) -> bytes:
                return writer.write([table.row(record) for record in records])

            cursor = await connection.cursor(table.sql, *table.parameters)
            records = await cursor.fetch(BATCH_ROWS)
            self.warnings = table.warnings(records[0] if records else None)
            await self._hand_over(writer.start())
            while records:
                await self._hand_over(await asyncio.to_thread(encode, records))
                records = await cursor.fetch(BATCH_ROWS)
        await self._hand_over(await asyncio.to_thread(writer.finish))

    async def _hand_over(self, chunk: bytes) -> None:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                await self._chunks.put(chunk)
        except TimeoutError:
            message = f"The export stopped, as nothing read it for {STALL_SECONDS} seconds."
            raise UnavailableError(message) from None
