"""Where the public finds the site, and the one way to turn a path of ours into a URL.

Code names a page by its path inside the site, such as `/archive`. It calls `url` only as the path
leaves for a browser: in a link, a redirect or a reply.
"""

import re
from contextvars import ContextVar
from typing import NamedTuple

from puzzlery._base.errors import InvalidError

MAX_PUBLIC_URL_CHARACTERS = 200
_DEFAULT_PORTS = {"http": 80, "https": 443}
# Only characters that need no escaping in a header, a cookie, a policy or a stylesheet.
_PUBLIC_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?"
    r"(?P<path>(?:/[a-z0-9_~-][a-z0-9._~-]*)*)/?",
    re.IGNORECASE | re.ASCII,
)

# The middleware sets it for each request of a site that is under a path.
base_path: ContextVar[str] = ContextVar("base_path", default="")


class PublicURL(NamedTuple):
    scheme: str
    # As a browser writes it in the Host header, with any unusual port.
    host: str
    # Empty, or such as `/puzzles`.
    path: str

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"

    def __str__(self) -> str:
        return self.origin + self.path


def parse_public_url(text: str) -> PublicURL:
    if len(text) > MAX_PUBLIC_URL_CHARACTERS:
        raise InvalidError(f"it may have at most {MAX_PUBLIC_URL_CHARACTERS} characters.")
    parts = _PUBLIC_URL.fullmatch(text)
    if not parts or not 0 < int(parts["port"] or 1) < 2**16:
        raise InvalidError(
            "write an address like https://example.com/puzzles, with no user name, ? or #. "
            "Its path may have Latin letters, digits and - _ . ~"
        )
    scheme, host = parts["scheme"].lower(), parts["host"].lower()
    if parts["port"] and int(parts["port"]) != _DEFAULT_PORTS[scheme]:
        host += f":{int(parts['port'])}"
    return PublicURL(scheme, host, parts["path"])


def url(path: str) -> str:
    """`/archive` gives `/puzzles/archive` under `/puzzles`. Any other kind of URL is unchanged."""
    return base_path.get() + path if path.startswith("/") else path
