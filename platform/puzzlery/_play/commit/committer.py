"""Group commit: whatever is waiting goes into one transaction, and shares its flush to disk."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection, Database
from puzzlery._base.errors import UnavailableError
from puzzlery._base.wire.completions import Completion
from puzzlery._catalog.plays.completions import Receipt
from puzzlery._catalog.revisions.store import Revisions
from puzzlery._play.commit.commit import Committed, Outcome, commit
from puzzlery._play.commit.evaluated import Finish
from puzzlery._results.leaderboards.ranks import standings_of

_MAX_BATCH = 100
_MAX_WAITING = 2_000
_WAIT_SECONDS = 15
_BUSY = "The site is too busy to record this now. It is safe to send it again."

_Waiting = tuple[Finish, "asyncio.Future[Completion]"]


class Committer:
    def __init__(self, database: Database, revisions: Revisions, calendar: Calendar) -> None:
        self._database = database
        self._revisions = revisions
        self._calendar = calendar
        self._queue: asyncio.Queue[_Waiting] = asyncio.Queue(_MAX_WAITING)
        # For the metrics.
        self.completed = self.skips = 0
        self.batches: Counter[int] = Counter()

    @property
    def waiting(self) -> int:
        return self._queue.qsize()

    async def complete(self, finish: Finish) -> Completion:
        """Returns once the commit is durable. A repeat gets the first values, and new ranks."""
        if self._queue.full():
            raise UnavailableError(_BUSY)
        loop = asyncio.get_running_loop()
        reply: asyncio.Future[Completion] = loop.create_future()
        self._queue.put_nowait((finish, reply))
        # Not `asyncio.timeout`, which costs as much as evaluating the play's boards.
        timer = loop.call_later(_WAIT_SECONDS, _give_up, reply)
        try:
            return await reply
        finally:
            timer.cancel()

    async def step(self) -> bool:
        """Wait for a completion, and commit it together with all the others that are waiting."""
        batch = [await self._queue.get()]
        while len(batch) < _MAX_BATCH and not self._queue.empty():
            batch.append(self._queue.get_nowait())
        await self._flush(batch)
        return True

    async def _flush(self, batch: Sequence[_Waiting]) -> None:
        try:
            results = await self._commit([finish for finish, _ in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, UnavailableError):
                # Nothing says which one is at fault, so let each succeed or fail alone.
                for waiting in batch:
                    await self._flush([waiting])
                return
            results = [error] * len(batch)
        for (_, reply), result in zip(batch, results, strict=True):
            if reply.done():
                continue
            if isinstance(result, Exception):
                reply.set_exception(result)
            else:
                reply.set_result(result)

    async def _commit(self, finishes: Sequence[Finish]) -> list[Completion | Exception]:
        async with self._database.busy_connection() as connection:
            async with connection.transaction():
                outcomes = await commit(connection, self._revisions, self._calendar, finishes)
            self._count(outcomes)
            # After the commit, so that counting ranks holds up no other writer.
            receipts = [
                (finish.player_id, outcome.receipt)
                for finish, outcome in zip(finishes, outcomes, strict=True)
                if isinstance(outcome, Committed)
            ]
            ranked = iter(await with_ranks(connection, receipts))
        return [next(ranked) if isinstance(outcome, Committed) else outcome for outcome in outcomes]

    def _count(self, outcomes: Sequence[Outcome]) -> None:
        self.batches[len(outcomes)] += 1
        for outcome in outcomes:
            if isinstance(outcome, Committed) and not outcome.repeat:
                self.completed += 1
                self.skips += outcome.skips


def _give_up(reply: "asyncio.Future[Completion]") -> None:
    if not reply.done():
        reply.set_exception(UnavailableError(_BUSY))


async def with_ranks(
    connection: Connection, receipts: Sequence[tuple[int, Receipt]]
) -> list[Completion]:
    """Each player's completion, with the ranks that their entries hold now."""
    entries = [(player, post.board_id) for player, receipt in receipts for post in receipt.posted]
    standings = await standings_of(connection, entries)
    completions = []
    for player, receipt in receipts:
        now = {post.stable_id: standings.get((player, post.board_id)) for post in receipt.posted}
        boards = [
            replace(board, rank=at.rank, total=at.total)
            if (at := now.get(board.stable_id))
            else board
            for board in receipt.completion.leaderboards
        ]
        completions.append(replace(receipt.completion, leaderboards=boards))
    return completions
