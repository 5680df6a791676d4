from pathlib import Path

import click

from puzzlery._base.files.text import read_bytes
from puzzlery._cli.on_site import on_site
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._features.site import Site
from puzzlery._features.studio.puzzles import scheduling


@click.command()
@click.argument("game")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=Path)
@click.option(
    "--date", help="YYYY-MM-DD or today. Default: each file's own date, or the next free day."
)
@click.option("--from", "first", metavar="DATE", help="One file a day, starting on this date.")
@site_options
def add(
    game: str, paths: list[Path], date: str | None, first: str | None, open_settings: SettingsOpener
) -> None:
    """Check puzzle files and schedule them: all of them, or none if one is broken."""
    if date is not None and first is not None:
        raise click.UsageError("Give --date or --from, not both.")
    files = [(str(path), read_bytes(path)) for path in paths]

    async def work(site: Site) -> None:
        day = None if date is None else site.calendar.parse(date, "--date")
        day = day if first is None else site.calendar.parse(first, "--from")
        added = await scheduling.schedule(site, game, files, day, one_a_day=first is not None)
        for path, puzzle in zip(paths, added, strict=True):
            for warning in puzzle.warnings:
                click.echo(warning, err=True)
            name = puzzle.display_name.replace("|", "")
            click.echo(f"{path} is puzzle {puzzle.id}, {name}, on {puzzle.date}.")

    on_site(open_settings, work)


@click.command()
@click.argument("puzzle_id", type=click.IntRange(1, 2**31 - 1))
@site_options
def withdraw(puzzle_id: int, open_settings: SettingsOpener) -> None:
    """Remove a puzzle whose day has not opened."""
    on_site(open_settings, lambda site: scheduling.withdraw(site, puzzle_id))
    click.echo(f"Puzzle {puzzle_id} is withdrawn.")
