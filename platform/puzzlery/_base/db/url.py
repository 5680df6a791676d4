"""Reading a database URL as providers print it. No message here quotes it, since any part of a
badly written URL may be its password."""

import re
import ssl
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from puzzlery._base.errors import InvalidError

_FORM = "postgresql://USER:PASSWORD@HOST/DATABASE"
_ESCAPE = (
    "In a user name or password, write @ as %40, / as %2F, ? as %3F, # as %23, & as %26, "
    "[ as %5B and ] as %5D."
)
# asyncpg would send these to the server as settings, and the server would refuse them.
_IGNORED = """
    keepalives keepalives_idle keepalives_interval keepalives_count tcp_user_timeout
    fallback_application_name load_balance_hosts sslcompression sslsni client_encoding
    connection_limit pool_timeout supa
"""
# Each is a check that asyncpg cannot make, with the values that ask for no check.
_UNSUPPORTED = {
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "hostaddr": (),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
}
_CHOICES = {
    "channel_binding": ("disable", "prefer", "require"),
    "pgbouncer": ("true", "false"),
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "target_session_attrs": (
        "any",
        "primary",
        "standby",
        "prefer-standby",
        "read-write",
        "read-only",
    ),
}
_MAY_HOLD_AT_SIGN = """
    user password host dbname database options passfile application_name
    sslcert sslkey sslrootcert sslcrl sslpassword
"""
_HOST_AND_PORT = re.compile(r"(\[[^\]]+\]|[^:\[\]]*)(?::(.*))?")
_MAX_PORT = 65_535


class DatabaseUrl(NamedTuple):
    # With only the parameters that asyncpg or the server knows.
    dsn: str
    # More arguments for `asyncpg.connect`.
    options: dict[str, Any]
    # Each host and port as such arguments. A lone host needs none.
    addresses: list[dict[str, Any]]
    target_session_attrs: str | None
    connect_seconds: int | None
    # A pooler gives each transaction whichever server connection is free.
    pools_transactions: bool


def parse_url(url: str) -> DatabaseUrl:
    url = url.strip()
    if not url.startswith(("postgresql://", "postgres://")):
        raise _fault(f"It must look like {_FORM}.")
    hosts, query = _split(url)
    for name, choices in _CHOICES.items():
        if query.get(name, choices[0]) not in choices:
            raise _fault(f"Its {name} must be one of {', '.join(choices)}.")
    for name, harmless in _UNSUPPORTED.items():
        if name in query and query.pop(name) not in harmless:
            raise _fault(f"Puzzlery's database driver does not support its {name}. Take that out.")
    seconds = query.pop("connect_timeout", "0")
    if not _is_number(seconds):
        raise _fault("Its connect_timeout must be a whole number of seconds.")
    pools_transactions = query.pop("pgbouncer", "false") == "true"
    options = _take_tls_options(query)
    if pools_transactions:
        # A prepared statement would stay on a server connection that we may not get again.
        options["statement_cache_size"] = 0
    kept = {name: value for name, value in query.items() if name not in _IGNORED.split()}
    return DatabaseUrl(
        dsn=f"{url.partition('?')[0]}?{urlencode(kept)}",
        options=options,
        addresses=_addresses(hosts, query),
        target_session_attrs=query.get("target_session_attrs"),
        connect_seconds=int(seconds) or None,
        pools_transactions=pools_transactions,
    )


def _split(url: str) -> tuple[str, dict[str, str]]:
    """The hosts as they are written, and the parameters."""
    try:
        parts = urlsplit(url)
        query = dict(parse_qsl(parts.query, strict_parsing=True))
    except ValueError:
        raise _fault(f"It must look like {_FORM}?NAME=VALUE&NAME=VALUE. {_ESCAPE}") from None
    # A password with one of these characters ends early, and its rest is read as another part.
    values = [query[name] for name in query.keys() - _MAY_HOLD_AT_SIGN.split()]
    elsewhere = [parts.path, *query, *values]
    if "#" in url or parts.netloc.count("@") > 1 or "@" in "".join(elsewhere):
        raise _fault(f"It has a @ or # out of place. {_ESCAPE}")
    return parts.netloc.rpartition("@")[2], query


def _take_tls_options(query: dict[str, str]) -> dict[str, Any]:
    # asyncpg has no channel binding. It needs TLS, so asking for it at least makes TLS required.
    needs_tls = query.pop("channel_binding", None) == "require"
    if query.get("ssl") == "true":
        needs_tls = bool(query.pop("ssl"))
    if needs_tls and not query.get("sslmode", "").startswith("verify"):
        query["sslmode"] = "require"
    if query.get("sslrootcert") != "system":
        return {}
    del query["sslrootcert"]
    context = ssl.create_default_context()
    if "sslcert" in query:
        try:
            context.load_cert_chain(query["sslcert"], query.get("sslkey"), query.get("sslpassword"))
        except OSError:
            raise _fault("Its sslcert or sslkey cannot be read.") from None
    return {"ssl": context}


def _addresses(written: str, query: dict[str, str]) -> list[dict[str, Any]]:
    hosts = (written or query.get("host", "")).split(",")
    ports = query.get("port", "").split(",")
    addresses = []
    for host, shared_port in zip(hosts, ports * len(hosts), strict=False):
        # A socket's folder is taken whole, since it may hold a colon.
        parts = None if host.startswith("/") else _HOST_AND_PORT.fullmatch(host)
        name, port = (parts[1], parts[2] or shared_port) if parts else (host, shared_port)
        if port and not (_is_number(port) and 0 < int(port) <= _MAX_PORT):
            raise _fault(f"Its port must be a number from 1 to {_MAX_PORT}. The form is {_FORM}.")
        if (not parts and not host.startswith("/")) or (not name and (host or len(hosts) > 1)):
            raise _fault("It has a host that is empty, or an IPv6 address without [brackets].")
        addresses.append({"host": unquote(name).strip("[]"), "port": int(port or 0) or None})
    return addresses if len(addresses) > 1 else [{}]


def _is_number(text: str) -> bool:
    return re.fullmatch("[0-9]{1,9}", text) is not None


def _fault(advice: str) -> InvalidError:
    return InvalidError(f"The database URL cannot be used. {advice}")
