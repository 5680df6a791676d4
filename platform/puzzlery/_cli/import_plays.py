from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path
from typing import get_args

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from puzzlery._base.errors import refuse_errors
from puzzlery._base.files.limits import MAX_PROBLEMS
from puzzlery._base.files.text import read_lines
from puzzlery._base.wire.problems import Problem
from puzzlery._cli.on_site import on_site
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._features.importing.already_there import Correction, compare
from puzzlery._features.importing.cell_dates import DateOrder
from puzzlery._features.importing.cell_values import DecimalMark
from puzzlery._features.importing.game_deeds import GameDeeds
from puzzlery._features.importing.importer import import_history
from puzzlery._features.importing.plays_file import MAX_HISTORY_BYTES, Line, check_history
from puzzlery._features.importing.plays_table import PlaysTable, is_table
from puzzlery._features.importing.replacing import Replacement
from puzzlery._features.site import Site
from puzzlery._play.commit.commit import Committed

_LINES_THAT_SHOW_THE_FORMAT = 20


@click.command("import-plays")
@click.argument("path", metavar="FILE", type=Path)
@click.option("--dry-run", is_flag=True, help="Warn and count, but write nothing.")
@click.option("--replace", is_flag=True, help="Replace the plays that an earlier import gave.")
@click.option(
    "--date-order",
    type=click.Choice(get_args(DateOrder)),
    help="How a CSV file writes a date such as 01/02/2025.",
)
@click.option(
    "--decimal",
    type=click.Choice(get_args(DecimalMark)),
    help="A CSV file's decimal mark, for a number such as 1,234.",
)
@site_options
def import_plays(
    path: Path,
    dry_run: bool,
    replace: bool,
    date_order: DateOrder | None,
    decimal: DecimalMark | None,
    open_settings: SettingsOpener,
) -> None:
    """Load past plays from CSV or JSON lines.

    CSV has the columns player, game and date, optionally name, puzzle, finishedAt and solved, and
    one for each deed. A line of JSON has those fields, with a list of deeds.

    The whole file is checked before anything is written. It is safe to run twice.
    """
    file, texts = str(path), read_lines(path, MAX_HISTORY_BYTES)
    # A file that cannot be read is refused before a database is started.
    first = list(islice(texts, _LINES_THAT_SHOW_THE_FORMAT))

    async def work(site: Site) -> None:
        deeds = await GameDeeds.of(site)
        with _progress() as progress:
            if is_table(path, first):
                table = PlaysTable([*first, *texts], file, deeds.content, date_order, decimal)
                rows = progress.track(table.rows(), description="Checking rows")
                lines, doubts = check_history(rows, table.as_json, file, deeds, site.calendar)
            else:
                numbered = enumerate(chain(first, texts), 1)
                checking = progress.track(numbered, description="Checking lines")
                lines, doubts = check_history(checking, str, file, deeds, site.calendar)
            found = await compare(site, progress.track(lines, description="Comparing"), deeds)
        for doubt in (*doubts, *found.warnings(file, replacing=replace)):
            click.echo(doubt, err=True)
        corrections = found.corrections if replace else []
        if dry_run:
            there = len(lines) - len(found.new) - len(corrections)
            counts = f"Plays to import: {len(found.new):,}. Already there: {there:,}."
            to_replace = f" To replace: {len(corrections):,}." if replace else ""
            click.echo(f"Nothing was written. {counts}{to_replace}")
            return
        replaced = await _replace(site, corrections, deeds) if corrections else 0
        imported, refused = await _import(site, found.new, deeds, file)
        there = len(lines) - imported - replaced - len(refused)
        counts = f"Plays imported: {imported:,}. Already there: {there:,}."
        click.echo(f"{counts} Replaced: {replaced:,}." if replace else counts)
        refuse_errors(refused)

    on_site(open_settings, work)


def _progress() -> Progress:
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    return Progress(*columns, console=Console(stderr=True))


async def _import(
    site: Site, lines: Sequence[Line], deeds: GameDeeds, file: str
) -> tuple[int, list[Problem]]:
    imported, refused = 0, []
    with _progress() as progress:
        task = progress.add_task("Importing plays", total=len(lines))
        async for line, outcome in import_history(site, lines, deeds):
            progress.advance(task)
            if not isinstance(outcome, Committed):
                refused.append(Problem(file, line.number, 1, "error", str(outcome)))
            elif not outcome.repeat:
                imported += 1
    return imported, refused


async def _replace(site: Site, corrections: Sequence[Correction], deeds: GameDeeds) -> int:
    replacement, kept = Replacement(site, deeds), []
    with _progress() as progress:
        task = progress.add_task("Replacing plays", total=len(corrections))
        async for count in replacement.replace(corrections):
            progress.advance(task, count)
        task = progress.add_task("Recomputing results", total=len(replacement.queued))
        async for values in replacement.recompute():
            progress.advance(task)
            kept += values
    if kept:
        why = "These values were left as they were, because other plays' deeds are wiped"
        click.echo(f"warning: {why} ({len(kept):,} in all):", err=True)
        click.echo("\n".join(f"  {value}" for value in kept[:MAX_PROBLEMS]), err=True)
    return replacement.replaced
