"""Moving content between a folder, staging and production."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from puzzlery._base.errors import ConflictError, FileError, PuzzleryError
from puzzlery._base.files.text import read_bytes
from puzzlery._base.wire.deploying import Deploy, Deployed, Rollback
from puzzlery._base.wire.editing import MAX_MESSAGE_CHARACTERS, Saved
from puzzlery._catalog.players.player import AUTOMATION
from puzzlery._catalog.revisions import store
from puzzlery._cli.on_site import on_site
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._features.site import Site
from puzzlery._features.studio.deploying import deploying
from puzzlery._features.studio.editing.overwriting import Overwritten, overwritten
from puzzlery._features.studio.editing.saving import replace_all
from puzzlery._features.studio.editing.store import parent_of
from puzzlery._rules.content.folder import files_left_out, read_folder
from puzzlery._rules.content.layout import FOLDERS, SITE_FILES, address_of
from puzzlery._rules.content.schemas import schema_files

_REVISION = click.IntRange(1, 2**31 - 1)


def _message(text: str) -> str:
    if len(text) > MAX_MESSAGE_CHARACTERS:
        raise click.BadParameter(f"the limit is {MAX_MESSAGE_CHARACTERS:,} characters.")
    return click.format_filename(text)


_message_option = click.option(
    "-m", "--message", type=_message, metavar="TEXT", default="", help="Why, for history."
)


def _move_options(command: Callable[..., Any]) -> Callable[..., Any]:
    expected = click.option(
        "--expect", type=_REVISION, help="Refuse if production is any other revision."
    )
    return expected(_message_option(site_options(command)))


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.option(
    "--keep-edits", is_flag=True, help="Refuse if it would undo edits made in the studio."
)
@_message_option
@site_options
def push(folder: Path, keep_edits: bool, message: str, open_settings: SettingsOpener) -> None:
    """Check a content folder and make it the staging revision."""
    files = read_folder(folder)
    message = message or "Push a content folder"

    async def work(site: Site) -> tuple[Saved, int, list[Overwritten]]:
        async with site.database.connection() as connection:
            replaced = await store.staging_id(connection)
            expected = await store.files_of(connection, replaced) if keep_edits else None
            if keep_edits:
                _refuse_to_undo(await overwritten(connection, replaced, files))
        saved = await replace_all(site, AUTOMATION.id, files, message, expected=expected)
        async with site.database.connection() as connection:
            if saved.revision != replaced:  # Someone may have saved in between.
                replaced = await parent_of(connection, saved.revision)
            return saved, replaced, await overwritten(connection, replaced, files)

    saved, replaced, lost = on_site(open_settings, work)
    for path, authors in lost:
        click.echo(f"Warning: this replaced edits to {path} by {', '.join(authors)}.", err=True)
    if lost:
        advice = f"`puzzlery pull --revision {replaced} DIR` writes those files to another folder."
        click.echo(f"To get them back: {advice}", err=True)
    for warning in [*map(str, files_left_out(folder)), *saved.warnings]:
        click.echo(warning, err=True)
    click.echo(f"Staging is revision {saved.revision}.")


def _refuse_to_undo(lost: list[Overwritten]) -> None:
    if lost:
        edits = "; ".join(f"{path} by {', '.join(authors)}" for path, authors in lost)
        raise ConflictError(
            f"Nothing was pushed, because it would undo edits to {edits}. Pull staging into "
            "another folder and copy them over, or push without --keep-edits."
        )


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.option("--production", is_flag=True, help="Take production's files instead.")
@click.option("--revision", "wanted", type=_REVISION, help="Take this revision's files instead.")
@click.option("--force", is_flag=True, help="Also replace files that the site has never held.")
@site_options
def pull(
    folder: Path, production: bool, wanted: int | None, force: bool, open_settings: SettingsOpener
) -> None:
    """Make a folder's content the same as staging's. An edit that was never pushed is kept."""
    if production and wanted:
        raise click.UsageError("Give --production or --revision, not both.")
    local: dict[str, bytes] = {}
    has_site_file = any((folder / name).is_file() for name in SITE_FILES)
    if has_site_file or any((folder / n).is_dir() and any((folder / n).iterdir()) for n in FOLDERS):
        local = {path: data for path, data in read_folder(folder).items() if _is_content(path)}

    async def work(site: Site) -> tuple[int, dict[str, bytes]]:
        async with site.database.connection() as connection:
            pointer = site.revisions.production if production else site.revisions.staging
            revision = wanted or (await pointer(connection)).id
            await store.refuse_unknown(connection, revision)
            files = await store.files_of(connection, revision)
            # tests/ may hold files that are not content, under names that the site also uses.
            in_the_way = [path for path in files.keys() - local if (folder / path).is_file()]
            local.update((path, read_bytes(folder / path)) for path in in_the_way)
            for path, data in sorted(local.items()):
                if not force and not await store.has_blob(connection, data):
                    raise ConflictError(
                        f"{folder / path} has edits that the site has never seen, so nothing was "
                        "pulled. Push them first, or give --force to lose them."
                    )
            return revision, files

    revision, files = on_site(open_settings, work)
    try:
        for path in local.keys() - files.keys():
            (folder / path).unlink()
        for path, data in (files | schema_files()).items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
    except OSError as error:
        raise PuzzleryError(f"Cannot write {error.filename}: {error.strerror}.") from None
    click.echo(f"{folder} is revision {revision}.")


def _is_content(path: str) -> bool:
    with suppress(FileError):
        return bool(address_of(path))
    return False


@click.command()
@click.option("--revision", type=_REVISION, help="The one that you reviewed. Default: staging's.")
@click.option("--date", help="Wait until this day opens, as YYYY-MM-DD.")
@_move_options
def deploy(
    revision: int | None,
    date: str | None,
    expect: int | None,
    message: str,
    open_settings: SettingsOpener,
) -> None:
    """Put a revision into production. Running servers use it at once."""

    async def work(site: Site) -> Deployed:
        day = None if date is None else site.calendar.parse(date, "--date")
        return await deploying.deploy(site, AUTOMATION.id, Deploy(revision, expect, message, day))

    _report(on_site(open_settings, work))


@click.command()
@click.option("--revision", type=_REVISION, help="An earlier deploy's. Default: the last before.")
@_move_options
def rollback(
    revision: int | None, expect: int | None, message: str, open_settings: SettingsOpener
) -> None:
    """Undo the last deploy. No entry is lost, and staging stays as it is."""
    wanted = Rollback(revision, expect, message)
    _report(on_site(open_settings, lambda site: deploying.rollback(site, AUTOMATION.id, wanted)))


def _report(deployed: Deployed) -> None:
    for warning in deployed.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if deployed.date:
        click.echo(f"Production will be revision {deployed.revision} from {deployed.date}.")
    else:
        click.echo(f"Production is revision {deployed.revision}.")
