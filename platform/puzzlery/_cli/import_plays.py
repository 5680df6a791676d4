from pathlib import Path

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from puzzlery._base.errors import refuse_errors
from puzzlery._base.files.text import decode_text, read_bytes
from puzzlery._base.wire.problems import Problem
from puzzlery._cli.on_site import on_site
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._features.importing.importer import import_history
from puzzlery._features.importing.plays_file import MAX_HISTORY_BYTES, check_history, lines_of
from puzzlery._features.site import Site
from puzzlery._play.commit.commit import Committed


@click.command("import-plays")
@click.argument("path", metavar="FILE", type=Path)
@site_options
def import_plays(path: Path, open_settings: SettingsOpener) -> None:
    """Load past plays from JSON lines: {player, game, date, deeds, puzzle?, finishedAt?}.

    The whole file is checked before anything is written. It is safe to run twice.
    """
    file = str(path)
    texts = lines_of(decode_text(read_bytes(path, MAX_HISTORY_BYTES), file))
    columns = *Progress.get_default_columns(), MofNCompleteColumn()

    async def work(site: Site) -> None:
        async with site.database.connection() as connection:
            content = (await site.revisions.production(connection)).content
        imported = repeats = 0
        refused = []
        with Progress(*columns, console=Console(stderr=True)) as progress:
            checking = iter(progress.track(texts, description="Checking lines"))
            lines, doubts = check_history(checking, file, content, site.calendar)
            task = progress.add_task("Importing plays", total=len(lines))
            async for line, outcome in import_history(site, lines):
                progress.advance(task)
                if not isinstance(outcome, Committed):
                    refused.append(Problem(file, line.number, 1, "error", str(outcome)))
                elif outcome.repeat:
                    repeats += 1
                else:
                    imported += 1
        for doubt in doubts:
            click.echo(doubt, err=True)
        click.echo(f"Plays imported: {imported:,}. Already there: {repeats:,}.")
        refuse_errors(refused)

    on_site(open_settings, work)
