from pathlib import Path

import click

from puzzlery._base.errors import ConflictError, PuzzleryError
from puzzlery._base.files.text import read_bytes
from puzzlery._base.wire.hosted_games import ConfigChoice
from puzzlery._catalog.hosted.package import read_package
from puzzlery._catalog.hosted.sources import MAX_BYTES, Archive, Folder
from puzzlery._catalog.players.player import AUTOMATION
from puzzlery._cli.on_site import on_site
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._features.studio.games.installing import install


@click.command("add-game")
@click.argument("path", metavar="DIR", type=Path)
@click.option("--slug", help="The game's name in addresses. Default: the one in puzzmo.json.")
@click.option(
    "--config",
    type=click.Choice(["keep", "replace"]),
    help="What becomes of the site's config, if both it and puzzmo.json have changed.",
)
@click.option(
    "--build-dir",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that has the build's index.html. Default: output.dir in puzzmo.json.",
)
@site_options
def add_game(
    path: Path,
    slug: str | None,
    config: ConfigChoice | None,
    build_dir: Path | None,
    open_settings: SettingsOpener,
) -> None:
    """Put a built game into staging, from a folder or zip that has a puzzmo.json."""
    try:
        source = Folder(path) if path.is_dir() else Archive(read_bytes(path, MAX_BYTES), str(path))
        package = read_package(source, slug, Folder(build_dir) if build_dir else None)
    except OSError as error:
        raise PuzzleryError(f"Cannot read {error.filename}: {error.strerror}.") from None
    try:
        added = on_site(open_settings, lambda site: install(site, AUTOMATION.id, package, config))
    except ConflictError as error:
        advice = " Give --config keep or --config replace." if error.field == "config" else ""
        raise PuzzleryError(f"{error}{advice}") from None
    for warning in added.warnings:
        click.echo(warning, err=True)
    click.echo(
        f"Staging is revision {added.revision}, with build {added.build[:8]} of {added.game}."
    )
    click.echo(f"Next: `puzzlery deploy`, and `puzzlery add {added.game} FILE...` for its puzzles.")
