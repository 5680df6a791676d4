"""The PostgreSQL that a site runs for itself, in its data folder, when it is given no other."""

import fcntl
import logging
import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

from puzzlery._base.db.cluster import PORT, ROLE, Cluster
from puzzlery._base.db.locks import exclusive, lock_file, try_exclusive
from puzzlery._base.errors import ConflictError, UnavailableError

# A socket's address holds 103 bytes on macOS and 107 on Linux, and its name takes 14.
_LONGEST_SOCKET_FOLDER = 89
_LOOK_EVERY_SECONDS = 1
_RETRY_SECONDS = 10

_log = logging.getLogger(__name__)


@contextmanager
def private_postgres(data: Path) -> Iterator[str]:
    """Yield a superuser's URL. Many processes may use the server, and the last one stops it."""
    with ExitStack() as stack:
        with _explained(data):
            home = _make_home(data)
            socket_folder = stack.enter_context(_short_path(home / "cluster"))
            cluster = Cluster(home / "cluster", home / "postgres.log", socket_folder)
            # Every process that uses the server holds a shared lock on the first file. The second
            # file is locked while one joins or leaves, so that starts and stops never overlap.
            users_lock = stack.enter_context(lock_file(home / "inside.lock"))
            change_lock = stack.enter_context(lock_file(home / "gate.lock"))
            fcntl.flock(change_lock, fcntl.LOCK_EX)
            stack.callback(_leave, cluster, change_lock, users_lock)
            fcntl.flock(users_lock, fcntl.LOCK_SH)
            if not cluster.folder.exists():
                cluster.create(change_lock)
            cluster.start()
            fcntl.flock(change_lock, fcntl.LOCK_UN)
        yield f"postgresql://{ROLE}@/postgres?host={quote(str(socket_folder))}&port={PORT}"


@contextmanager
def kept_running(data: Path) -> Iterator[None]:
    """Inside `private_postgres`: start it again whenever it ends."""
    home, leaving = _make_home(data), threading.Event()

    def keep(cluster: Cluster) -> None:
        while not leaving.wait(_LOOK_EVERY_SECONDS):
            try:
                if not cluster.is_listening():
                    _log.error("The private PostgreSQL has ended, and is being started again.")
                    with exclusive(home / "gate.lock"):
                        cluster.start()
            except (OSError, UnavailableError) as error:
                _log.error("%s", error)
                leaving.wait(_RETRY_SECONDS)

    with _short_path(home / "cluster") as socket_folder:
        cluster = Cluster(home / "cluster", home / "postgres.log", socket_folder)
        keeper = threading.Thread(target=keep, args=[cluster], daemon=True)
        keeper.start()
        try:
            yield
        finally:
            leaving.set()
            keeper.join()


@contextmanager
def sole_server(data: Path) -> Iterator[None]:
    """Keep a second `puzzlery serve` out of a data folder. Other commands still get in."""
    with ExitStack() as stack:
        with _explained(data):
            lock = stack.enter_context(lock_file(_make_home(data) / "serve.lock"))
            if not try_exclusive(lock):
                holder = os.pread(lock, 20, 0).decode(errors="replace") or "unknown"
                raise ConflictError(
                    f"The data folder {data} is already being served (process {holder}). "
                    "Stop that site, or choose another folder with --data."
                )
            os.ftruncate(lock, 0)
            os.write(lock, str(os.getpid()).encode())
        yield


def has_database(data: Path) -> bool:
    with _explained(data):
        return (data / "postgres" / "cluster").exists()


def _leave(cluster: Cluster, change_lock: int, users_lock: int) -> None:
    fcntl.flock(change_lock, fcntl.LOCK_EX)
    try:
        if try_exclusive(users_lock):
            cluster.stop()
    finally:
        fcntl.flock(users_lock, fcntl.LOCK_UN)
        fcntl.flock(change_lock, fcntl.LOCK_UN)


def _make_home(data: Path) -> Path:
    """Our own folder inside the host's, so that we can close it to other users."""
    home = data.absolute() / "postgres"
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


@contextmanager
def _short_path(folder: Path) -> Iterator[Path]:
    # Clients read a comma as the start of a second host.
    text = str(folder)
    if len(text) <= _LONGEST_SOCKET_FOLDER and text.isascii() and "," not in text:
        yield folder
        return
    # Not in TMPDIR, which may be long itself.
    with tempfile.TemporaryDirectory(prefix="puzzlery-", dir="/tmp") as parent:
        link = Path(parent) / "cluster"
        link.symlink_to(folder)
        descriptor = os.open(parent, os.O_RDONLY)
        try:
            # systemd's cleaner of old temporary files spares a locked folder.
            fcntl.flock(descriptor, fcntl.LOCK_SH)
            yield link
        finally:
            os.close(descriptor)


@contextmanager
def _explained(data: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise UnavailableError(
            f"The data folder {data} cannot be used: {error.strerror}{place}. "
            "Choose another with --data."
        ) from None
