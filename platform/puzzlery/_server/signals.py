"""The signals that stop a site: SIGINT, SIGTERM, and SIGHUP unless it runs under nohup.

A terminal sends its signals to the workers too. One that was still starting would die of them, and
look like a crash. So the workers are started with those signals blocked, and granian stops them.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress

# Tells a worker that the site is stopping. ASGI says so only after the last request has ended,
# which is too late for a request that is waiting for an opponent's move.
_STOPPING = signal.SIGUSR1
_BLOCKED_IN_WORKERS = {signal.SIGINT, signal.SIGHUP, _STOPPING}
_STOPS = {signal.SIGINT, signal.SIGHUP, signal.SIGTERM}


class StopSignals:
    """For the main process. It turns each of the signals into a SIGTERM for granian."""

    def __init__(self) -> None:
        self._under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        self._undo = ExitStack()
        self.was_asked_to_stop = False

    def listen(self) -> None:
        """Call it in granian's start-up hook, before any worker is started."""
        # Left to granian, SIGHUP would restart the workers.
        signal.signal(signal.SIGHUP, signal.SIG_IGN if self._under_nohup else lambda *_: None)
        # A worker inherits the main thread's blocked signals, so another thread must hear them.
        # Python writes the number of each signal that it handles to this pipe.
        reader, writer = os.pipe()
        os.set_blocking(writer, False)
        self._undo.callback(os.close, writer)
        self._undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer))
        threading.Thread(target=self._forward, args=[reader], daemon=True).start()
        # Making a lock starts multiprocessing's resource tracker. It would otherwise start with
        # the first worker, and starting it unblocks SIGINT.
        multiprocessing.Lock()
        before = signal.pthread_sigmask(signal.SIG_BLOCK, _BLOCKED_IN_WORKERS)
        self._undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)

    def close(self) -> None:
        self._undo.close()

    def _forward(self, reader: int) -> None:
        with os.fdopen(reader, "rb", buffering=0) as pipe:
            while number := pipe.read(1):
                if number[0] in _STOPS and not self.was_asked_to_stop:
                    self.was_asked_to_stop = True
                    _warn_workers()
                    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _warn_workers() -> None:
    for worker in multiprocessing.active_children():
        with suppress(ProcessLookupError):
            if worker.pid:
                os.kill(worker.pid, _STOPPING)


def when_stopping(callback: Callable[[], None]) -> None:
    """For a worker's event loop. A warning that came while it was starting is delivered now."""
    asyncio.get_running_loop().add_signal_handler(_STOPPING, callback)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {_STOPPING})
