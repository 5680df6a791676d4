"""What keeps a stranger's code in its frame, and away from the site."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from puzzlery._base.public_url import url

_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
_DOCTYPE = re.compile(rb"(?>(?:\s|<!--.*?-->)*)<!doctype", re.IGNORECASE | re.DOTALL)

# For every file but a page. Opened on its own, an SVG could otherwise run scripts.
INERT = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"


def folder_of(build: str) -> str:
    return url(f"/builds/{build}/")


def own_files(hosts: Sequence[str], build: str) -> str:
    """A policy's source for one build and nothing else. It has no way to write an IPv6 address."""
    named, folder = [host for host in hosts if _HOST.fullmatch(host)], folder_of(build)
    sources = (f"{scheme}://{host}{folder}" for host in named for scheme in ("http", "https"))
    return " ".join(sources) or "'self'"


def page_policy(hosts: Sequence[str], build: str, origins: Sequence[str]) -> str:
    """Without allow-same-origin, the page has no origin, and so none of the site's cookies."""
    own = own_files(hosts, build)
    # A browser checks every page above this one, which includes an article that embeds it.
    ancestors = " ".join(["'self'", *origins])
    return (
        f"sandbox allow-scripts; default-src {own} data: blob:; "
        f"script-src {own} data: blob: 'unsafe-inline' 'unsafe-eval'; "
        f"style-src {own} data: blob: 'unsafe-inline'; "
        f"frame-src 'none'; object-src 'none'; form-action 'none'; frame-ancestors {ancestors}"
    )


def guarded(page: bytes) -> bytes:
    doctype = b"<!doctype html>" if _DOCTYPE.match(page) else b""
    return b"%s<script>%s</script>%s" % (doctype, _guard(), page)


@cache
def _guard() -> bytes:
    return files(__package__).joinpath("guard.js").read_bytes()
