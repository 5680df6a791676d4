"""Worker processes for a game's long computations, which in a thread would hold Python's lock."""

import asyncio
import multiprocessing
import os
import signal
import threading
from bisect import insort
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, TypeVarTuple

from puzzlery._base.workers import LaneFullError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

PROCESSES = 2
# For each game. Urgent work is counted apart from the rest.
MOST_WAITING = 200
# Work that takes longer may be stuck, so other games then get a process in its place.
PATIENCE_SECONDS = 3.0
# The most that a request waits for its job, counting the time in the queue.
REQUEST_SECONDS = 30.0
# A process that has had nothing to do for this long ends, and so gives its memory back.
IDLE_SECONDS = 600.0
# The system then gives the processor to requests first.
_NICENESS = 10


@dataclass(eq=False)
class _Job:
    game: str
    urgent: bool
    work: Callable[[], Any]
    reply: asyncio.Future[Any]
    deadline: asyncio.TimerHandle = field(init=False)


class Processes:
    """None is started until it is needed. The work and its result must be picklable.

    Each process has an executor of its own, so that its death fails only the job that it had.
    """

    def __init__(self) -> None:
        # Urgent jobs come first, and each kind is in order of arrival.
        self._waiting: list[_Job] = []
        self._running: dict[_Job, Executor] = {}
        self._overdue: set[_Job] = set()
        # With the timer that will end each.
        self._idle: dict[Executor, asyncio.TimerHandle] = {}

    async def __call__(
        self,
        game: str,
        work: Callable[[*Arguments], T],
        *arguments: *Arguments,
        urgent: bool = False,
        seconds: float | None = None,
    ) -> T:
        """Urgent work goes ahead of all other waiting work.

        After `seconds`, or else REQUEST_SECONDS, the work is ended. That raises TimeoutError if the
        game is stuck, and LaneFullError if the site is only busy.
        """
        if sum((job.game, job.urgent) == (game, urgent) for job in self._waiting) >= MOST_WAITING:
            raise LaneFullError
        loop = asyncio.get_running_loop()
        reply: asyncio.Future[T] = loop.create_future()
        job = _Job(game, urgent, partial(work, *arguments), reply)
        insort(self._waiting, job, key=lambda each: not each.urgent)
        self._start_jobs()
        seconds = REQUEST_SECONDS if seconds is None else seconds
        job.deadline = loop.call_later(seconds, self._run_out_of_time, job, seconds)
        return await reply

    def stop(self) -> None:
        while self._waiting:
            self._waiting.pop().reply.cancel()
        for executor in (*self._idle, *self._running.values()):
            self._end(executor)
        self._running.clear()

    def _start_jobs(self) -> None:
        self._waiting = [job for job in self._waiting if not job.reply.done()]
        while len(self._running) - len(self._overdue) < PROCESSES:
            # Overdue jobs count against their own game, so a stuck game cannot take ever more.
            running = Counter(job.game for job in self._running)
            job = next((job for job in self._waiting if running[job.game] < PROCESSES), None)
            if job is None:
                return
            self._waiting.remove(job)
            self._start(job)

    def _start(self, job: _Job) -> None:
        loop = asyncio.get_running_loop()
        if self._idle:
            # The last one to be used, so that a quiet site keeps only one.
            executor, timer = self._idle.popitem()
            timer.cancel()
        else:
            executor = new_executor()
        self._running[job] = executor
        # A task of its own, since the process stays busy even if the caller stops waiting.
        task = loop.create_task(_run(executor, job.work))
        # On a busy machine every job is late, and starting more processes would only make it worse.
        seconds = PATIENCE_SECONDS * 2 ** len(self._overdue)
        patience = loop.call_later(seconds, self._give_up_on, job)
        task.add_done_callback(partial(self._finish, job, patience))

    def _give_up_on(self, job: _Job) -> None:
        self._overdue.add(job)
        self._start_jobs()

    def _run_out_of_time(self, job: _Job, seconds: float) -> None:
        if not job.reply.done():
            is_stuck = any(each.game == job.game for each in self._overdue)
            late = TimeoutError(f"It gave no answer in {seconds:g} seconds.")
            job.reply.set_exception(late if is_stuck else LaneFullError())
        if executor := self._running.pop(job, None):
            self._overdue.discard(job)
            self._end(executor)
        self._start_jobs()

    def _finish(self, job: _Job, patience: asyncio.TimerHandle, task: asyncio.Task[Any]) -> None:
        patience.cancel()
        job.deadline.cancel()
        self._overdue.discard(job)
        error = LaneFullError() if task.cancelled() else task.exception()
        if executor := self._running.pop(job, None):
            if isinstance(error, LaneFullError) or len(self._idle) >= PROCESSES:
                self._end(executor)
            else:
                timer = task.get_loop().call_later(IDLE_SECONDS, self._end, executor)
                self._idle[executor] = timer
            self._start_jobs()
        if job.reply.done():
            return
        if error is None:
            job.reply.set_result(task.result())
        else:
            job.reply.set_exception(error)

    def _end(self, executor: Executor) -> None:
        if timer := self._idle.pop(executor, None):
            timer.cancel()
        executor.shutdown(wait=False, cancel_futures=True)


async def _run(executor: Executor, work: Callable[[], T]) -> T:
    try:
        return await asyncio.get_running_loop().run_in_executor(executor, work)
    except BrokenProcessPool:  # The process was killed, perhaps for lack of memory.
        raise LaneFullError from None


class _TetheredExecutor(ProcessPoolExecutor):
    """Its processes end at a shutdown, or when this process dies.

    A plain executor lets running work finish, and Python waits for that before it exits.
    """

    def __init__(self, processes: int) -> None:
        self._started: set[BaseProcess] = set()
        super().__init__(processes, multiprocessing.get_context("spawn"), _set_up_process)

    def submit(self, work: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        others = set(multiprocessing.active_children())
        future = super().submit(work, *arguments, **keywords)
        self._started |= set(multiprocessing.active_children()) - others
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        super().shutdown(wait, cancel_futures=cancel_futures)
        for process in self._started:
            process.kill()


def new_executor(processes: int = 1) -> Executor:
    return _TetheredExecutor(processes)


def _set_up_process() -> None:
    os.nice(_NICENESS)
    # Ctrl-C reaches the whole process group. The server finishes its requests and then ends this.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
