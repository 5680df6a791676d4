"""The system account that PostgreSQL's programs run as. They refuse to run as root."""

import os
import pwd
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from puzzlery._base.errors import UnavailableError

_OWN_DESCRIPTORS = Path("/proc/self/fd")


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def for_cluster(cls, cluster: Path) -> "Account":
        """The current user; for root, whoever owns the cluster, or else `nobody`."""
        if os.geteuid() != 0:
            return cls(os.geteuid(), os.getegid())
        if cluster.exists() and (owner := cluster.stat()).st_uid != 0:
            return cls(owner.st_uid, owner.st_gid)
        try:
            nobody = pwd.getpwnam("nobody")
        except KeyError:
            raise UnavailableError(
                "PostgreSQL cannot run as root, and there is no user named nobody to run it as. "
                "Run Puzzlery as an ordinary user, or set DATABASE_URL."
            ) from None
        return cls(nobody.pw_uid, nobody.pw_gid)

    @property
    def _is_borrowed(self) -> bool:
        return self.uid != os.geteuid()

    def take(self, folder: Path) -> None:
        """Hand over a folder of ours that root has just made, or has copied from elsewhere."""
        if folder.stat().st_uid != self.uid and self._is_borrowed:
            for path in [*folder.rglob("*"), folder]:
                os.chown(path, self.uid, self.gid, follow_symlinks=False)
        # A copy may have lost the mode, which PostgreSQL insists on.
        folder.chmod(0o700)

    @contextmanager
    def way_into(self, folder: Path) -> Iterator[tuple[str, list[int]]]:
        """A path by which this account can reach a folder, and the descriptors that it needs.

        `nobody` cannot walk through root's 0700 folders. Linux resolves /proc/self/fd/N straight
        to an open folder without visiting its parents, and PostgreSQL keeps such a path as given.
        So it gets this one folder, with no added privilege and no permission changed.
        """
        if not self._is_borrowed:
            yield str(folder), []
            return
        if not _OWN_DESCRIPTORS.is_dir():
            raise UnavailableError(
                "Root can run the private PostgreSQL only on Linux with /proc mounted. "
                "Run Puzzlery as an ordinary user, or set DATABASE_URL."
            )
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            yield str(_OWN_DESCRIPTORS / str(descriptor)), [descriptor]
        finally:
            os.close(descriptor)

    def launch(
        self,
        command: Sequence[str | Path],
        *,
        output: int = subprocess.PIPE,
        descriptors: Sequence[int] = (),
    ) -> subprocess.Popen[str]:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            errors="replace",
            cwd="/",
            # Nothing is inherited: not our secrets, nor PGPORT and its like.
            env={"LC_ALL": "C", "TZ": "UTC", "PATH": os.defpath},
            pass_fds=descriptors,
            # A terminal's Ctrl-C must not reach PostgreSQL while requests are being finished.
            start_new_session=True,
            user=self.uid if self._is_borrowed else None,
            group=self.gid if self._is_borrowed else None,
            extra_groups=[] if self._is_borrowed else None,
        )
