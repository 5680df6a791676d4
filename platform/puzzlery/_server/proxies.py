"""Middleware that takes the client's address and scheme from a trusted proxy's headers.

granian's own wrapper ignores the scheme when no address comes with it, and knows neither addresses
with ports nor IPv4 addresses that are written as IPv6.
"""

import re
from collections.abc import Awaitable, Sequence
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from litestar.types import ASGIApp

# As in 192.0.2.1:4711, [2001:db8::1] and [2001:db8::1]:4711.
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([^:]*):\d+")


def behind_proxies(inner: ASGIApp, trusted: Sequence[str]) -> ASGIApp:
    networks = [ip_network(each) for each in trusted]

    @lru_cache(maxsize=1024)
    def is_trusted(host: str) -> bool:
        try:
            address = ip_address(host)
        except ValueError:
            return False
        # A server that listens on :: sees the IPv4 address a.b.c.d as ::ffff:a.b.c.d.
        twin = address.ipv4_mapped if address.version == 6 else IPv6Address(f"::ffff:{address}")
        return any(form in network for network in networks for form in (address, twin) if form)

    def app(scope: Any, receive: Any, send: Any) -> Awaitable[None]:
        if scope.get("client") and is_trusted(_without_port(scope["client"][0])):
            if hosts := [_without_port(each) for each in _values(scope, b"x-forwarded-for")]:
                # Each proxy adds to the end. Anything before an untrusted address may be made up.
                client = next((host for host in reversed(hosts) if not is_trusted(host)), hosts[0])
                scope["client"] = client, 0
            # The first is from the proxy that the client spoke to.
            schemes = _values(scope, b"x-forwarded-proto")
            if schemes and schemes[0].lower() in ("http", "https"):
                scope["scheme"] = schemes[0].lower()
        return inner(scope, receive, send)

    return app


def _values(scope: Any, header: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name == header)
    return [item.strip() for item in joined.decode("latin-1").split(",") if item.strip()]


def _without_port(written: str) -> str:
    parts = _WITH_PORT.fullmatch(written)
    return parts[1] or parts[2] or "" if parts else written
