"""Claiming the address that a site will listen on."""

import errno
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from puzzlery._base.errors import ConflictError, InvalidError

_LOOPBACK_FOR_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass(frozen=True)
class Address:
    ip: str
    port: int

    @property
    def local_ip(self) -> str:
        """Where a client on this machine connects."""
        return _LOOPBACK_FOR_WILDCARD.get(self.ip, self.ip)

    @property
    def url(self) -> str:
        host = f"[{self.local_ip}]" if ":" in self.ip else self.local_ip
        return f"http://{host}:{self.port}"

    def __str__(self) -> str:
        reach = "" if self.ip == self.local_ip else " and on this machine's other addresses"
        return self.url + reach


@contextmanager
def claimed_address(host: str, port: int) -> Iterator[Address]:
    """Refuse an address that is in use. Port 0 picks a free one.

    granian binds with SO_REUSEPORT, so left alone two sites would each get half the requests.
    """
    family, ip = _resolve(host)
    with ExitStack() as stack:
        try:
            with socket.create_server((ip, port), family=family) as probe:
                address = Address(ip, probe.getsockname()[1])
            if sys.platform == "linux":
                # The port stays free until the workers start, so a second site could pass the
                # check above. It cannot also bind this abstract socket, which ends with us.
                claim = stack.enter_context(socket.socket(socket.AF_UNIX))
                claim.bind(f"\0puzzlery {ip} {address.port}")
        except OSError as error:
            raise _refusal(error, host, port) from None
        yield address


def _resolve(host: str) -> tuple[socket.AddressFamily, str]:
    try:
        found = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise InvalidError(f"--host {host!r} is not an address or a known host name.") from None
    # IPv4 comes first, since more clients can reach it.
    return min((family, str(place[0])) for family, _, _, _, place in found)


def _refusal(error: OSError, host: str, port: int) -> Exception:
    if error.errno == errno.EADDRINUSE:
        return ConflictError(
            f"Port {port} on {host} is already in use. "
            "Stop the program that has it, or choose another with --port."
        )
    if error.errno == errno.EACCES:
        return InvalidError(f"This user may not listen on port {port}. Choose another with --port.")
    reason = os.strerror(error.errno or 0)
    return InvalidError(f"Cannot listen on {host}: {reason}. Choose another address with --host.")
