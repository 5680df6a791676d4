"""Running the application in granian's worker processes."""

import gc
import http.client
import multiprocessing
import multiprocessing.resource_tracker
import os
import pkgutil
import resource
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer
from granian.utils.proxies import wrap_asgi_with_proxy_headers

from puzzlery._base.db.private import kept_running
from puzzlery._base.errors import UnavailableError
from puzzlery._base.settings import Settings
from puzzlery._features.operations.logs import start_logging
from puzzlery._server.address import Address

_DRAIN_SECONDS = 10
_POLL_SECONDS = 0.03
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000
# A worker's. Well above its requests in flight, so that the excess is answered and does not hang.
_MAX_CONNECTIONS = 8_192
_OTHER_FILES = 256


def run_server(
    settings: Settings,
    address: Address,
    *,
    workers: int,
    trusted_proxies: Sequence[str],
    on_listening: Callable[[], None],
    extensions: Sequence[str] = (),
) -> None:
    """Serve until SIGINT, SIGTERM or SIGHUP, then finish the requests in hand and return.

    `extensions` are named as `module:name`, since only the workers should import them.
    """
    # A forked worker would inherit this process's locks and signal handlers.
    multiprocessing.set_start_method("spawn", force=True)
    server = _Server(
        "puzzlery",
        address=address.ip,
        port=address.port,
        interface=Interfaces.ASGI,
        workers=workers,
        backpressure=_allow_connections(),
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=_DRAIN_SECONDS,
    )
    stopping = threading.Event()
    server.on_shutdown(stopping.set)
    threading.Thread(
        target=_await_first_reply, args=(address, stopping, on_listening), daemon=True
    ).start()
    start_logging(settings)
    try:
        with ExitStack() as stack:
            if settings.data:
                stack.enter_context(kept_running(settings.data))
            shared = stack.enter_context(_shared_folder()) if workers > 1 else None
            # The settings reach each worker through a pipe, never its command line.
            loader = partial(_load_in_worker, settings, list(trusted_proxies), shared, extensions)
            server.serve(target_loader=loader, wrap_loader=False)
    except SystemExit:
        if not server.interrupt_signal:
            raise UnavailableError("The web workers keep failing. The cause is above.") from None


@contextmanager
def _shared_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="puzzlery-metrics-") as name:
        yield Path(name)


def _allow_connections() -> int:
    """Raise this process's limit on open files as far as is needed and allowed."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MAX_CONNECTIONS + _OTHER_FILES
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(allowed - _OTHER_FILES, allowed // 2)


class _Server(MPServer):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._survives_hangup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

    def signal_handler_reload(self, *args: Any, **kwargs: Any) -> None:
        # SIGHUP is a closed terminal, which stops the site unless it runs under nohup.
        if not self._survives_hangup:
            self.interrupt_signal = True
            self.main_loop_interrupt.set()

    def _spawn_workers(self, *args: Any, **kwargs: Any) -> None:
        with _signals_held_in_children():
            super()._spawn_workers(*args, **kwargs)  # type: ignore[no-untyped-call]

    def _respawn_workers(self, *args: Any, **kwargs: Any) -> None:
        with _signals_held_in_children():
            super()._respawn_workers(*args, **kwargs)


@contextmanager
def _signals_held_in_children() -> Iterator[None]:
    """A signal to the whole process group must not look like the crash of a starting worker."""
    # Starting this helper unblocks SIGINT, so it must not start with the first worker.
    multiprocessing.resource_tracker.ensure_running()
    held = {signal.SIGINT, signal.SIGHUP, signal.SIGTERM}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, held)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _await_first_reply(
    address: Address, stopping: threading.Event, then: Callable[[], None]
) -> None:
    while not stopping.wait(_POLL_SECONDS):
        with closing(http.client.HTTPConnection(address.local_ip, address.port)) as connection:
            try:
                connection.request("GET", "/health")
                connection.getresponse().read()
            except (OSError, http.client.HTTPException):
                continue
        then()
        return


def _load_in_worker(
    settings: Settings, trusted_proxies: list[str], shared: Path | None, extensions: Sequence[str]
) -> Any:
    start_logging(settings)
    threading.Thread(target=_end_with_parent, args=[shared], daemon=True).start()
    # By default the collector would walk the application again and again, as requests come.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    # Only workers need the application, which is slow to import.
    from puzzlery._server.app import create_app

    app = create_app(settings, shared=shared, extensions=[*map(pkgutil.resolve_name, extensions)])
    gc.freeze()
    # The main process stops a worker with SIGTERM. The terminal's signals stay held.
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
    if not trusted_proxies:
        return app
    return wrap_asgi_with_proxy_headers(app, trusted_proxies)


def _end_with_parent(shared: Path | None) -> None:
    """Free the port at once when the main process is killed. PostgreSQL undoes unfinished work."""
    if parent := multiprocessing.parent_process():
        parent.join()
        if shared:
            shutil.rmtree(shared, ignore_errors=True)
        os._exit(1)
