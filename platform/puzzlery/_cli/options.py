"""The settings shared by every command that needs the site."""

import functools
import os
import signal
import threading
import zoneinfo
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import click

from puzzlery._base.db.private import private_postgres
from puzzlery._base.db.url import parse_url
from puzzlery._base.errors import InvalidError
from puzzlery._base.settings import Settings

_Command = Callable[..., Any]


@dataclass(frozen=True)
class SettingsOpener:
    """Call it for a context that gives the `Settings`, with the database running."""

    data: Path
    values: dict[str, Any] = field(repr=False)

    @property
    def is_private(self) -> bool:
        return "database_url" not in self.values

    @contextmanager
    def __call__(self) -> Iterator[Settings]:
        with ExitStack() as stack:
            values = dict(self.values)
            if self.is_private:
                values["data"] = self.data
                stack.enter_context(unwinding_on_sigterm())
                values["database_url"] = stack.enter_context(private_postgres(self.data))
            yield Settings(**values)


def setting(flag: str, about: str, **details: Any) -> Callable[[_Command], _Command]:
    """An option that can also be given as a variable: `--data` is PUZZLERY_DATA."""
    details.setdefault("envvar", "PUZZLERY_" + flag.removeprefix("--").replace("-", "_").upper())
    return click.option(flag, help=about, show_envvar=True, **details)


def default_data() -> Path:
    shared = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")  # noqa: PTH111
    return Path(shared) / "puzzlery"


def _database_url(text: str) -> str | None:
    if not (url := text.strip()):
        return None
    try:
        parse_url(url)
    except InvalidError as error:
        raise click.BadParameter(str(error)) from None
    return url


def _timezone(text: str) -> str:
    names = {name.lower(): name for name in zoneinfo.available_timezones()}
    if text.lower() not in names:
        raise click.BadParameter(f"{text!r} is not a time zone. Use a name like Europe/London.")
    return names[text.lower()]


def _token(text: str) -> str | None:
    token = text.strip()
    if not (token.isascii() and token.isprintable()):
        raise click.BadParameter("it must be printable ASCII, to fit in an HTTP header.")
    return token or None


content_option = setting(
    "--content",
    "A content folder to use in place of the built-in one.",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
)

# Each but --data fills the field of `Settings` that has its name. Defaults are those fields'.
_SITE_OPTIONS = (
    setting(
        "--data",
        "The folder for the site's own PostgreSQL. Default: ~/.local/share/puzzlery.",
        type=click.Path(file_okay=False, readable=False, resolve_path=True, path_type=Path),
        default=default_data,
    ),
    content_option,
    setting(
        "--database-url",
        "Use this PostgreSQL in place of the one in the data folder.",
        envvar="DATABASE_URL",
        type=_database_url,
        metavar="URL",
    ),
    setting(
        "--replica-url",
        "A read replica of the database, for analysts' queries.",
        type=_database_url,
        metavar="URL",
    ),
    setting(
        "--timezone",
        "Where the day changes. Only serve stores it. Default: the stored zone, or UTC.",
        type=_timezone,
        metavar="ZONE",
    ),
    setting("--admin-token", "A bearer token with every role.", type=_token, metavar="TOKEN"),
    setting("--rate-limits", "Turn off for benchmarks. Default: on.", type=bool, metavar="on|off"),
    setting(
        "--keep-transient-days",
        "Keep transient deeds this long after their day closes. Default: 0.",
        type=click.IntRange(0, 36_500),
        metavar="DAYS",
    ),
)


def site_options(command: _Command) -> _Command:
    """Add the site's settings to a command, which gets them as one keyword, `open_settings`."""

    @functools.wraps(command)
    def with_settings(*args: Any, data: Path, **options: Any) -> Any:
        given = {each.name: options.pop(each.name, None) for each in fields(Settings)}
        values = {name: value for name, value in given.items() if value is not None}
        return command(*args, open_settings=SettingsOpener(data, values), **options)

    decorated: _Command = with_settings
    for option in reversed(_SITE_OPTIONS):
        decorated = option(decorated)
    return decorated


@contextmanager
def unwinding_on_sigterm() -> Iterator[None]:
    """By default SIGTERM ends Python on the spot, which would leave PostgreSQL running."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
