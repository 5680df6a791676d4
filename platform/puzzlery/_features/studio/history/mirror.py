"""The job that keeps the repository, and its remote, up with the database."""

import asyncio
import logging
import os
import signal
import sys
import tempfile
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path
from subprocess import DEVNULL, PIPE

from puzzlery._base.db.locks import lock_file, try_exclusive
from puzzlery._base.errors import UnavailableError
from puzzlery._features.site import Site
from puzzlery._features.studio.history import store
from puzzlery._features.studio.history.store import Tips

LOOK_EVERY_SECONDS = 5.0
PUSH_SECONDS = 60.0
LONGEST_WAIT_SECONDS = 600

_log = logging.getLogger(__name__)


class Mirror:
    """One of the site's workers does the job, and another takes over if it dies."""

    def __init__(self) -> None:
        self._resources = ExitStack()
        self._lock: int | None = None
        self._folder = Path()
        self._written: Tips | None = None
        self._pushed: Tips | None = None
        self._wait = 0.0
        self._next_push = 0.0

    def close(self) -> None:
        self._resources.close()

    async def step(self, site: Site) -> None:
        remote = site.settings.git_remote
        if not (site.settings.data or remote) or not self._take_lock(site.settings.data):
            return
        async with site.database.connection() as connection:
            tips = await store.tips(connection)
        if tips != self._written:
            repository = await asyncio.to_thread(import_module, f"{__package__}.repository")
            self._written = tips = await repository.write_history(site.database, self._folder)
        if remote and tips != self._pushed and asyncio.get_running_loop().time() >= self._next_push:
            await self._push(site, remote, tips)

    def _take_lock(self, data: Path | None) -> bool:
        if self._lock is None:
            home = data or Path(self._resources.enter_context(tempfile.TemporaryDirectory()))
            self._lock = self._resources.enter_context(lock_file(home / "history.lock"))
            self._folder = home / "history.git"
        return try_exclusive(self._lock)

    async def _push(self, site: Site, remote: str, tips: Tips) -> None:
        try:
            await push(self._folder, remote)
        except UnavailableError as error:
            self._wait = _longer(self._wait)
            self._next_push = asyncio.get_running_loop().time() + self._wait
            _log.warning("The git push waits %d seconds. %s", self._wait, error)
            async with site.database.connection() as connection:
                await store.note_fault(connection, str(error))
        else:
            async with site.database.connection() as connection:
                await store.note_push(connection, tips, site.calendar.now())
            self._pushed, self._wait = tips, 0.0


def _longer(wait: float) -> float:
    return min(2 * max(wait, LOOK_EVERY_SECONDS), LONGEST_WAIT_SECONDS)


async def push(folder: Path, remote: str) -> None:
    """In a process of its own, which unlike a thread can be ended when its time is up."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", f"{__package__}.sending", folder),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        start_new_session=True,
    )
    try:
        async with asyncio.timeout(PUSH_SECONDS):
            fault, _ = await process.communicate(os.fsencode(remote))
    except TimeoutError:
        raise UnavailableError(f"The remote took more than {PUSH_SECONDS:g} seconds.") from None
    finally:
        if process.returncode is None:
            # The whole group, which may include ssh.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            await process.wait()
    if process.returncode:
        raise UnavailableError(fault.decode() or "The push stopped before it was done.")
