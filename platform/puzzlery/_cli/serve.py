"""`puzzlery serve`."""

import asyncio
import ipaddress
import logging
import signal
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType
from typing import Any, TypeVar

import click

from puzzlery._base.calendar import MAX_MISSED_DAYS
from puzzlery._base.db.private import sole_server
from puzzlery._base.errors import InvalidError
from puzzlery._base.origins import parse_origins
from puzzlery._base.public_url import PublicURL, parse_public_url
from puzzlery._cli.login_options import check_login_options, login_options, login_warnings
from puzzlery._cli.options import SettingsOpener, setting, site_options
from puzzlery._server.address import claimed_address

_T = TypeVar("_T")

# With their pools, this many fit in the private PostgreSQL's connections.
_MOST_WORKERS = 32

_log = logging.getLogger(__name__)


def _networks(text: str) -> list[str]:
    try:
        return [
            str(ipaddress.ip_network(each, strict=False)) for each in text.replace(",", " ").split()
        ]
    except ValueError as error:
        raise click.BadParameter(f"{error}. Give a list like 127.0.0.1,10.0.0.0/8.") from None


def _origins(text: str) -> tuple[str, ...]:
    try:
        return parse_origins(text)
    except InvalidError as error:
        raise click.BadParameter(str(error)) from None


def _public_url(text: str) -> PublicURL | None:
    try:
        return parse_public_url(text.strip()) if text.strip() else None
    except InvalidError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@setting(
    "--host",
    "The address to listen on; 0.0.0.0 opens the site to the network. Default: 127.0.0.1.",
    default="127.0.0.1",
    metavar="ADDRESS",
)
@setting(
    "--port",
    "The port to listen on; 0 picks a free one. Default: 8000.",
    type=click.IntRange(0, 65535),
    default=8000,
    metavar="PORT",
)
@setting(
    "--workers",
    "How many processes answer requests. Default: 1.",
    type=click.IntRange(1, _MOST_WORKERS),
    default=1,
    metavar="N",
)
@setting(
    "--public-url",
    "The site's address as players see it, which may have a path. Default: each request's host.",
    type=_public_url,
    metavar="URL",
)
@setting(
    "--origins",
    "Other sites, joined by commas, that may embed games and call the API from a browser.",
    type=_origins,
    metavar="LIST",
)
@setting(
    "--trusted-proxies",
    "Addresses or networks, joined by commas, whose X-Forwarded-For is believed.",
    type=_networks,
    metavar="LIST",
)
@setting(
    "--rank",
    "Whom leaderboards show: guests too, or accounts only. Default: everyone.",
    type=click.Choice(["everyone", "accounts"]),
)
@setting(
    "--archive-days",
    "How many past days of puzzles a new site starts with. Default: 7.",
    type=click.IntRange(0, MAX_MISSED_DAYS),
    default=7,
    metavar="DAYS",
)
@setting(
    "--clean-up-days",
    "Remove guests, practice games and invitations that hold no result, once they have been "
    "unused this long. 0 turns it off. Default: 90.",
    type=click.IntRange(0, 36_500),
    metavar="DAYS",
)
@setting(
    "--git-remote",
    "Push the history of revisions and deploys to this git repository.",
    type=lambda text: text.strip() or None,
    metavar="URL",
)
@setting(
    "--log-format",
    "How the log is written. Default: text on a terminal, and otherwise json.",
    type=click.Choice(["json", "text"]),
)
@setting(
    "--log-requests", "Log a line for each request. Default: off.", type=bool, metavar="on|off"
)
@login_options
@site_options
def serve(
    host: str,
    port: int,
    workers: int,
    trusted_proxies: list[str] | None,
    open_settings: SettingsOpener,
) -> None:
    """Run the site until Ctrl-C or SIGTERM."""
    check_login_options(open_settings)
    start_up = StartUp()
    with until_stopped() as stack:
        start_up.listen_for_stop()
        # These take long to import, and a stop meanwhile should be a quiet one.
        from puzzlery._cli.upgrading import upgrade_progress
        from puzzlery._features.accounts.accounts import new_admin_key
        from puzzlery._features.operations.logs import start_logging
        from puzzlery._features.operations.prepare import prepare_site
        from puzzlery._server.server import run_server
        from puzzlery._server.standby import standing_by

        if open_settings.is_private:
            stack.enter_context(sole_server(open_settings.data))
        address = stack.enter_context(claimed_address(host, port))
        settings = stack.enter_context(open_settings())
        if open_settings.is_private:
            click.echo(f"The site's data is in {open_settings.data}")
        for warning in login_warnings(settings):
            click.echo(warning, err=True)
        start_logging(settings)
        with upgrade_progress(_log.info, meanwhile=standing_by(address)) as on_step:
            notices = start_up.run(prepare_site(settings, to_serve=True, on_step=on_step))
        for notice in notices:
            click.echo(notice)
        if key := start_up.run(new_admin_key(settings)):
            # In the fragment, which reaches no proxy's log.
            home = settings.public_url or address.url
            click.echo(f"To become the admin, open this once: {home}/admin#{key}")
        run_server(
            settings,
            address,
            workers=workers,
            trusted_proxies=trusted_proxies or [],
            on_listening=lambda: click.echo(f"Puzzlery is serving at {address} (Ctrl-C stops it)"),
        )


@contextmanager
def until_stopped() -> Iterator[ExitStack]:
    """For what a server holds open. Ctrl-C closes it all and ends the command quietly."""
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        yield stack
    # Python restores the default handlers as it exits, unless the signals are ignored.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)


class StartUp:
    """Until granian takes over the signals, makes the first of them one KeyboardInterrupt."""

    def __init__(self) -> None:
        self._stopping = False
        self._in_event_loop = False
        self._task: asyncio.Task[Any] | None = None

    def listen_for_stop(self) -> None:
        signal.signal(signal.SIGINT, self._stop)
        signal.signal(signal.SIGTERM, self._stop)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, self._stop)

    def run(self, work: Coroutine[Any, Any, _T]) -> _T:
        """Like `asyncio.run`, but a stop cancels the work, which can then tidy up."""
        self._in_event_loop = True
        try:
            with asyncio.Runner() as runner:
                self._task = task = runner.get_loop().create_task(work)
                if self._stopping:
                    task.cancel()
                return runner.get_loop().run_until_complete(task)
        finally:
            self._in_event_loop = False
            if self._stopping:
                raise KeyboardInterrupt

    def _stop(self, number: int, frame: FrameType | None) -> None:
        if self._stopping:
            return
        self._stopping = True
        if not self._in_event_loop:
            raise KeyboardInterrupt
        if self._task and not self._task.done():
            self._task.get_loop().call_soon_threadsafe(self._task.cancel)
