"""Moving content from a folder to staging, and from staging to production."""

from pathlib import Path

import click

from puzzlery._checker.checks import check_content
from puzzlery._cli.on_site import on_site
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._content import store
from puzzlery._content.folder import read_folder
from puzzlery._dailies.scheduling import refuse_breaking_changes
from puzzlery._db.pool import Lock, take_lock
from puzzlery._errors import refuse_errors
from puzzlery._players.player import AUTOMATION
from puzzlery._site.site import Site


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@site_options
def push(folder: Path, open_settings: SettingsOpener) -> None:
    """Check a content folder and make it the staging revision."""
    files = read_folder(folder)
    for warning in refuse_errors(check_content(files)):
        click.echo(warning, err=True)

    async def work(site: Site) -> int:
        async with site.database.transaction() as connection:
            await take_lock(connection, Lock.CONTENT)
            staging = await store.staging_id(connection)
            if files == await store.files_of(connection, staging):
                return staging
            return await store.stage(connection, files, AUTOMATION.id, "Push a content folder")

    click.echo(f"Staging is revision {on_site(open_settings, work)}.")


@click.command()
@site_options
def deploy(open_settings: SettingsOpener) -> None:
    """Put the staging revision into production. Running servers use it at once."""

    async def work(site: Site) -> int:
        async with site.database.transaction() as connection:
            await take_lock(connection, Lock.CONTENT)
            staging = await site.revisions.get(connection, await store.staging_id(connection))
            await refuse_breaking_changes(site, connection, staging.content)
            await store.deploy(connection, staging.id)
            return staging.id

    click.echo(f"Production is revision {on_site(open_settings, work)}.")
