"""Finding PostgreSQL's programs on this machine, or installing conda-forge's."""

import asyncio
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from puzzlery._base.db.account import Account
from puzzlery._base.db.locks import exclusive
from puzzlery._base.errors import UnavailableError

OLDEST_MAJOR = 15
_MAJOR_TO_INSTALL = 18
_INSTALLED_MARKER = "puzzlery-installed"
_PACKAGE_MANAGERS_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "usr/local/pgsql/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


def postgres_programs(account: Account, major: int | None) -> Path:
    """The folder with `initdb` and `postgres`: of version `major`, or else the newest."""
    found: dict[int, Path] = {}
    for folder in dict.fromkeys(_candidates()):
        version = _major_version(folder, account)
        if version is not None and version >= OLDEST_MAJOR:
            found.setdefault(version, folder)
    wanted = major or max(found, default=_MAJOR_TO_INSTALL)
    return found.get(wanted) or _install(wanted, account)


def _candidates() -> Iterator[Path]:
    for entry in os.get_exec_path():
        # A lone link on the PATH leads to the folder that has the rest.
        if program := shutil.which("postgres", path=entry):
            yield Path(program).resolve().parent
    for pattern in _PACKAGE_MANAGERS_FOLDERS:
        yield from Path("/").glob(pattern)
    for marker in _installs_folder().glob(f"postgresql-*/{_INSTALLED_MARKER}"):
        yield marker.parent / "bin"


def _major_version(folder: Path, account: Account) -> int | None:
    """None unless the folder has a full set that the account can run."""
    if not os.access(folder / "initdb", os.X_OK):
        return None
    try:
        output, _ = account.launch([folder / "postgres", "--version"]).communicate()
    except OSError:
        return None
    version = re.search(r"\(PostgreSQL\) (\d+)", output)
    return int(version[1]) if version else None


def _installs_folder() -> Path:
    if os.geteuid() == 0:
        # Root's home is closed to the account that runs the programs.
        return Path("/var/cache/puzzlery")
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    return Path(cache).absolute() / "puzzlery"


def _install(major: int, account: Account) -> Path:
    # The path is baked into the programs, so they are installed in place and then marked as done.
    prefix = _installs_folder() / f"postgresql-{major}"
    umask = os.umask(0o022)
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with exclusive(prefix.parent / "install.lock"):
            if not (prefix / _INSTALLED_MARKER).exists():
                print(f"Installing PostgreSQL {major} in {prefix}, once.", file=sys.stderr)
                shutil.rmtree(prefix, ignore_errors=True)
                _download(major, prefix)
                (prefix / _INSTALLED_MARKER).touch()
    except Exception as error:  # rattler's errors have no common base.
        reason = " ".join(str(error).split())[:300].rstrip(".")
        raise UnavailableError(
            f"PostgreSQL {major} is needed, and installing it from conda-forge failed ({reason}). "
            "Install it with your package manager, or set DATABASE_URL."
        ) from None
    finally:
        os.umask(umask)
    if _major_version(prefix / "bin", account) != major:
        raise UnavailableError(
            f"The PostgreSQL in {prefix} does not run. Delete that folder to install it again."
        )
    return prefix / "bin"


def _download(major: int, prefix: Path) -> None:
    import rattler

    async def solve_and_install(cache: Path) -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"postgresql {major}.*"],
            gateway=rattler.Gateway(cache_dir=cache / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            records,
            prefix,
            cache_dir=cache / "packages",
            execute_link_scripts=False,
            show_progress=False,
        )

    with tempfile.TemporaryDirectory(dir=prefix.parent, ignore_cleanup_errors=True) as cache:
        asyncio.run(solve_and_install(Path(cache)))
