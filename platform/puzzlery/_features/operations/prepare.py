"""Making a database ready to be a site. Safe to repeat, and from several machines at once."""

import shlex
from collections.abc import Iterable
from pathlib import Path

from puzzlery._base.calendar import Clock, system_clock
from puzzlery._base.db.migrate import OnStep, migrate, unwatched
from puzzlery._base.db.pool import Connection, Lock, open_database, take_lock
from puzzlery._base.errors import refuse_errors
from puzzlery._base.settings import Settings
from puzzlery._catalog.players.player import AUTOMATION
from puzzlery._catalog.referee.store import remember_refereed
from puzzlery._catalog.revisions import store
from puzzlery._catalog.site.zones import set_zone, unused_zone_notices
from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.folder import read_folder
from puzzlery._rules.content.layout import address_of, game_of


async def prepare_site(
    settings: Settings,
    *,
    to_serve: bool = False,
    clock: Clock = system_clock,
    on_step: OnStep = unwatched,
) -> list[str]:
    """Migrate, and seed an empty site's content. Returns what the host should be told.

    Only a site that is about to be served takes the time zone in `settings` as its own.
    """
    async with open_database(settings.database_url) as database:
        await migrate(database, on_step)
        async with database.transaction() as connection:
            await take_lock(connection, Lock.CONTENT)
            notices = await _seed(connection, settings.content)
            if to_serve:
                return notices + await set_zone(connection, settings.timezone, clock)
            return notices + await unused_zone_notices(connection, settings.timezone)


async def _seed(connection: Connection, folder: Path | None) -> list[str]:
    production = await store.production_id(connection)
    if production is None:
        files = read_folder(folder)
        warnings = refuse_errors(check_content(files))
        first = await store.stage(connection, files, AUTOMATION.id, "Start the site")
        await store.move_production(connection, first, "deploy", AUTOMATION.id, "Open the site")
        await _remember_games(connection, files)
        origin = folder or "the built-in content"
        return [f"There was no site here, so one was started from {origin}.", *map(str, warnings)]
    files = await store.files_of(connection, production)
    await _remember_games(connection, files)
    if folder and read_folder(folder) != files:
        return [
            f"{folder} differs from this site's content, which is kept. To load it, run "
            f"`puzzlery push {shlex.quote(str(folder))}` and then `puzzlery deploy`."
        ]
    return []


async def _remember_games(connection: Connection, paths: Iterable[str]) -> None:
    games = {game for path in paths if (game := game_of(address_of(path)))}
    await remember_refereed(connection, games)
