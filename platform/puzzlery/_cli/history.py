"""`puzzlery history`."""

from pathlib import Path

import click

from puzzlery._cli.on_site import on_site
from puzzlery._cli.options import SettingsOpener, site_options


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@site_options
def history(folder: Path, open_settings: SettingsOpener) -> None:
    """Write every revision and deploy to a git repository."""
    from puzzlery._features.studio.history.repository import write_history

    tips = on_site(open_settings, lambda site: write_history(site.database, folder))
    click.echo(f"{folder} has the history up to revision {tips.revision_id}.")
