"""`puzzlery demo`. It reads no variable of the real site's, so it cannot reach that site."""

import datetime as dt
from contextlib import suppress
from pathlib import Path

import click

from puzzlery._base.db.private import private_postgres, sole_server
from puzzlery._base.errors import ConflictError, UnavailableError
from puzzlery._base.settings import Settings
from puzzlery._cli.options import default_data
from puzzlery._cli.serve import StartUp, until_stopped
from puzzlery._server.address import claimed_address

# Marks a folder as a demo's, and holds the last day that was played.
_MARKER = "simulated-until"
# So that backtests need not replay, and have every deed of a reported game.
_KEEP_TRANSIENT_DAYS = 400


@click.command()
@click.option(
    "--data",
    help="The demo's own folder. Default: ~/.local/share/puzzlery-demo.",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=lambda: default_data().with_name("puzzlery-demo"),
)
@click.option(
    "--content",
    help="A content folder to use in place of the built-in one.",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
)
@click.option("--port", type=click.IntRange(0, 65535), default=8001, help="Default: 8001.")
@click.option("--days", type=click.IntRange(1, 366), default=30, help="Default: 30.")
@click.option("--players", type=click.IntRange(1, 200), default=40, help="Default: 40.")
def demo(data: Path, content: Path | None, port: int, days: int, players: int) -> None:
    """Serve a separate site with a month of simulated players."""
    start_up = StartUp()
    with until_stopped() as stack:
        start_up.listen_for_stop()
        from puzzlery._server.server import run_server

        marker = _claim(data)
        stack.enter_context(sole_server(data))
        address = stack.enter_context(claimed_address("127.0.0.1", port))
        settings = Settings(
            database_url=stack.enter_context(private_postgres(data)),
            data=data,
            content=content,
            keep_transient_days=_KEEP_TRANSIENT_DAYS,
            simulated=True,
        )
        click.echo(f"The demo's data is in {data}")
        token = start_up.run(_fill(settings, marker, days, players))
        welcome = (
            f"The demo is serving at {address} (Ctrl-C stops it). Its players are simulated.\n"
            f"To sign in as a designer, analyst and admin, open {address.url}/internal/demo/{token}"
        )
        run_server(
            settings,
            address,
            workers=1,
            extensions=["puzzlery._cli.demo.routes:extension"],
            trusted_proxies=[],
            on_listening=lambda: click.echo(welcome),
        )


def _claim(data: Path) -> Path:
    marker = data / _MARKER
    try:
        data.mkdir(parents=True, exist_ok=True)
        if not marker.exists() and any(data.iterdir()):
            raise ConflictError(f"{data} is not empty and is not a demo's. Choose another --data.")
        marker.touch()
    except OSError as error:
        raise UnavailableError(f"{data} cannot be used: {error.strerror}.") from None
    return marker


def _played_until(marker: Path) -> dt.date:
    with suppress(ValueError):
        return dt.date.fromisoformat(marker.read_text().strip())
    return dt.date.min


async def _fill(settings: Settings, marker: Path, days: int, players: int) -> str:
    """Play the days that have not been played. Returns the visitor's token."""
    from puzzlery._base.calendar import DAY, system_clock
    from puzzlery._catalog.players.store import issue_token
    from puzzlery._cli.demo.cast import admit_visitor, backdate, cheat, gather
    from puzzlery._cli.demo.community import add_community, festival_deploy_day
    from puzzlery._cli.demo.simulation import simulating
    from puzzlery._features.operations.prepare import prepare_site

    for notice in await prepare_site(settings):
        click.echo(notice)
    async with simulating(settings, system_clock()) as simulation:
        async with simulation.site.database.transaction() as connection:
            cast = await gather(connection, players)
            script = await cheat(connection)
            visitor = await admit_visitor(connection, cast)
            token = await issue_token(connection, visitor)
        month = [simulation.today - ago * DAY for ago in reversed(range(days))]
        if dates := [date for date in month if date > _played_until(marker)]:
            plays = 0
            with click.progressbar(dates, label="Simulating players") as progress:
                for date in progress:
                    if date == festival_deploy_day(month):
                        await add_community(simulation.site, visitor, cast, month)
                    # Only yesterday, which leaves today's boards to the honest players.
                    comers = [script, *cast] if date == simulation.today - DAY else cast
                    plays += await simulation.play_day(date, comers)
                    marker.write_text(f"{date}\n")  # noqa: ASYNC240
            async with simulation.site.database.transaction() as connection:
                await backdate(connection, [script, *cast])
            click.echo(f"Simulated {plays:,} plays, from {dates[0]} to {dates[-1]}.")
    return token
