import asyncio
from typing import get_args

import click
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from puzzlery._base.errors import NotFoundError, PuzzleryError
from puzzlery._base.wire.backfill import Backfill, NewBackfill, Section
from puzzlery._cli.on_site import on_site
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._features.site import Site
from puzzlery._history.backfill import backfilling, jobs
from puzzlery._history.backfill.starting import start

_WAIT_SECONDS = 0.2


@click.command()
@click.argument("game", required=False)
@click.argument("stable_id", metavar="[STABLE_ID]", required=False)
@click.option("--from", "first", metavar="DATE", help="By default, the first day.")
@click.option("--to", "last", metavar="DATE", help="By default, today.")
@click.option("--section", type=click.Choice(get_args(Section)), help="If two share the id.")
@click.option("--cancel", is_flag=True, help="Stop that backfill, and undo what it has built.")
@site_options
def backfill(
    *,
    game: str | None,
    stable_id: str | None,
    first: str | None,
    last: str | None,
    section: Section | None,
    cancel: bool,
    open_settings: SettingsOpener,
) -> None:
    """Build one of production's boards, stats or badges from past plays.

    With no arguments, finish the backfills that were interrupted. A running server does so too.
    """
    if not stable_id and (game or first or last or section or cancel):
        raise click.UsageError("Name both the game and the stableID of a board, stat or badge.")

    async def work(site: Site) -> None:
        if game and stable_id and not cancel:
            todo = [await start(site, NewBackfill(game, stable_id, section, first, last))]
        else:
            async with site.database.connection() as connection:
                known = [job.described() for job in reversed(await jobs.latest(connection))]
            todo = [job for job in known if job.status == "running"]
        if cancel:
            named = [j for j in todo if (j.game, j.stable_id) == (game, stable_id)]
            todo = [
                await backfilling.cancel(site, j.id) for j in named if section in (None, j.section)
            ]
            if not todo:
                raise NotFoundError(f"No backfill of {game}'s {stable_id} is running.")
        if not todo:
            click.echo("No backfill is waiting.")
        for job in todo:
            await _see_through(site, job, cancelling=cancel)

    on_site(open_settings, work)


async def _see_through(site: Site, job: Backfill, *, cancelling: bool) -> None:
    with Progress(console=Console(stderr=True)) as progress:
        task = progress.add_task(escape(job.stable_id), total=1)
        while job.status == "running":
            await asyncio.sleep(
                backfilling.REST_SECONDS if await backfilling.step(site) else _WAIT_SECONDS
            )
            async with site.database.connection() as connection:
                job = await jobs.described(connection, await jobs.by_id(connection, job.id))
            progress.update(task, completed=job.progress)
    if cancelling:
        click.echo(f"Cancelled the backfill of {job.stable_id}.")
        return
    if job.error:
        raise PuzzleryError(job.error)
    click.echo(f"Built {job.stable_id}. Plays read: {job.plays:,}.")
    if job.also_rebuilds:
        click.echo(f"Also rebuilt the stats that it reads: {', '.join(job.also_rebuilds)}.")
