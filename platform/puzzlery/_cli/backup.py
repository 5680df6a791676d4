"""`puzzlery backup` and `puzzlery restore`."""

import asyncio
import shutil
from contextlib import ExitStack
from pathlib import Path

import click

from puzzlery._base.db.private import has_database, sole_server
from puzzlery._base.errors import NotFoundError
from puzzlery._cli.options import SettingsOpener, site_options, unwinding_on_sigterm

_FILE = click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))


@click.command()
@_FILE
@site_options
def backup(file: Path, open_settings: SettingsOpener) -> None:
    """Save the whole site in one file, even while it is being served."""
    from puzzlery._features.operations.backup import back_up

    if open_settings.is_private and not has_database(open_settings.data):
        raise NotFoundError(
            f"There is no site in {open_settings.data}. Name its folder with --data."
        )
    with unwinding_on_sigterm(), open_settings() as settings:
        manifest = asyncio.run(back_up(settings.database_url, file))
    click.echo(f"Saved {manifest.rows:,} rows in {file}. It holds secrets, so keep it private.")


@click.command()
@_FILE
@site_options
def restore(file: Path, open_settings: SettingsOpener) -> None:
    """Fill an empty site from a backup."""
    from puzzlery._base.db.migrate import migration_files
    from puzzlery._cli.upgrading import upgrade_progress
    from puzzlery._features.operations.archive import Backup
    from puzzlery._features.operations.restore import restore as restore_site

    with ExitStack() as stack:
        saved = Backup(file, stack, sorted(migration_files()))
        if open_settings.is_private:
            stack.enter_context(sole_server(open_settings.data))
        settings = stack.enter_context(open_settings())
        with upgrade_progress() as on_step:
            left_out, paused = asyncio.run(restore_site(settings.database_url, saved, on_step))
        if settings.data:
            # It was the history of the empty site, and the server writes it afresh.
            shutil.rmtree(settings.data / "history.git", ignore_errors=True)
    for name in left_out:
        click.echo(f"The table {name!r} is not one of Puzzlery's, so it was left out.", err=True)
    for each in paused:
        resume = f"If this is the live site, run `puzzlery webhooks resume {each}`."
        click.echo(f"Webhook {each} is paused. {resume}", err=True)
    click.echo(f"Restored the site as it was at {saved.manifest.taken_at:%Y-%m-%d %H:%M:%S} UTC.")
