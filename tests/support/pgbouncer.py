"""PgBouncer with its default settings, on a loopback port, in front of a test's own server."""

import os
import shutil
import socket
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from puzzlery._base.db.account import Account
from support.served import PATIENCE_SECONDS, free_port, wait_until

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@contextmanager
def pooler_for(url, mode, pool_size):
    """Yields the URL that reaches the same database through it."""
    server, port = urlsplit(url), free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "users").write_text(f'"{server.username}" "{server.password}"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host={server.hostname} port={server.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = {folder / 'users'}\n"
            f"pool_mode = {mode}\ndefault_pool_size = {pool_size}\n"
        )
        # Like PostgreSQL, it refuses to run as root.
        account = Account.for_cluster(folder)
        account.take(folder)
        with (folder / "log").open("w") as log:
            command = [PGBOUNCER, os.fspath(folder / "pgbouncer.ini")]
            process = account.launch(command, output=log.fileno())

        def listens():
            assert process.poll() is None, (folder / "log").read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_until(listens)
            yield url.replace(f":{server.port}/", f":{port}/")
        finally:
            process.kill()
            process.wait(PATIENCE_SECONDS)
