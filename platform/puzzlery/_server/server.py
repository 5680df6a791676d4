"""Running the application in granian's worker processes."""

import http.client
import multiprocessing
import resource
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from granian import Granian
from granian.constants import Interfaces, RuntimeModes
from granian.log import LogLevels

from puzzlery._base.db.private import kept_running
from puzzlery._base.errors import UnavailableError
from puzzlery._base.settings import Settings
from puzzlery._features.operations.logs import start_logging
from puzzlery._server import factory
from puzzlery._server.address import Address
from puzzlery._server.signals import StopSignals
from puzzlery._server.worker import load_app
from puzzlery_games._caching import forget_all

_DRAIN_SECONDS = 10
_POLL_SECONDS = 0.03
# For each worker. It is well above the limit on requests, so that the excess gets a 503 at once.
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
    """Serve until SIGINT, SIGTERM or SIGHUP, then finish the requests in progress and return.

    `extensions` are named as `module:name`, since only the workers should import them.
    """
    # Checking a new site's content loads word lists, which this process will never need again.
    forget_all()
    # A forked worker would inherit this process's locks and signal handlers.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        factory.TARGET,
        factory=True,
        address=address.ip,
        port=address.port,
        interface=Interfaces.ASGI,
        workers=workers,
        backpressure=_allow_connections(),
        websockets=False,
        # With one runtime thread, this costs each request less than granian's own choice.
        runtime_mode=RuntimeModes.st,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=_DRAIN_SECONDS,
    )
    signals = StopSignals()
    server.on_startup(signals.listen)
    stopped = threading.Event()
    server.on_shutdown(stopped.set)
    threading.Thread(
        target=_await_first_reply, args=(address, stopped, on_listening), daemon=True
    ).start()
    start_logging(settings)
    try:
        with closing(signals), ExitStack() as stack:
            if settings.data:
                stack.enter_context(kept_running(settings.data))
            folder = stack.enter_context(_metrics_folder()) if workers > 1 else None
            factory.give_to_workers(
                partial(load_app, settings, list(trusted_proxies), folder, extensions)
            )
            server.serve()
    except SystemExit:
        if not signals.was_asked_to_stop:
            raise UnavailableError("The web workers keep failing. The cause is above.") from None


@contextmanager
def _metrics_folder() -> Iterator[Path]:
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
