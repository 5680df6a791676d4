import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, get_args

import click
import msgspec
from rich.cells import cell_len

from puzzlery._base.date_range import USUAL_DAYS, recent_days
from puzzlery._base.errors import InvalidError, NotFoundError, PuzzleryError
from puzzlery._base.numbers import is_number
from puzzlery._base.wire.export import Format
from puzzlery._base.wire.query import MAX_ROWS, Of, Query, QueryResult
from puzzlery._cli.on_site import on_site
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._cli.problems import printable
from puzzlery._features.analytics.export.store import completions_table, query_table
from puzzlery._features.analytics.export.streaming import Export, Source
from puzzlery._features.analytics.lake.update import update_lake
from puzzlery._features.analytics.query.execution import run_query
from puzzlery._features.analytics.query.store import saved_queries
from puzzlery._features.site import Site
from puzzlery.client._saving import saving

_FORMATS = get_args(Format)
# The `=` of `==`, `<=`, `>=` or `!=` names nothing, and nor does one in quotes.
_NAMED = re.compile(r"""([^=<>!'"`]+)=(?!=)(.*)""", re.DOTALL)
_LONGEST_NAME = 60
_FEW_COMPARISONS = 6

_Write = Callable[[bytes], object]
_out_option = click.option(
    "--out",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Write to this file, in the format that its name ends in.",
)


@click.command()
@click.argument("game", required=False)
@click.option("--of", type=click.Choice(get_args(Of)), help="What to count. Default: completions.")
@click.option("--from", "first", metavar="DATE", help=f"If absent, {USUAL_DAYS} days end on --to.")
@click.option("--to", "last", metavar="DATE", help="Included. Today if absent.")
@click.option("--filter", "where", metavar="EXP", help="Count only the plays where this holds.")
@click.option("--group", "groups", metavar="[NAME=]EXP", multiple=True, help="A row for each.")
@click.option(
    "--measure", "measures", metavar="[NAME=]EXP", multiple=True, help="Default: count()."
)
@click.option("--order-by", metavar="[-]NAME", help="Sort by this column. With -, largest first.")
@click.option("--limit", type=click.IntRange(1, MAX_ROWS), help="Give only the first rows.")
@click.option(
    "--intervals/--no-intervals",
    default=None,
    help="Give each mean or share a 95% interval, and say which differences are noise.",
)
@click.option(
    "--saved", metavar="NAME", help="Start from a saved query, and replace what is given."
)
@click.option("--format", "form", type=click.Choice(["table", "json", *_FORMATS]))
@_out_option
@site_options
def query(
    game: str | None,
    of: Of | None,
    first: str | None,
    last: str | None,
    where: str | None,
    groups: tuple[str, ...],
    measures: tuple[str, ...],
    order_by: str | None,
    limit: int | None,
    intervals: bool | None,
    saved: str | None,
    form: Any,
    out: Path | None,
    open_settings: SettingsOpener,
) -> None:
    """Filter, group and measure the plays of one game, or of all."""
    form = form or _format_of(out, ("json", *_FORMATS)) or "table"
    parts = {"game": game, "of": of, "from": first, "to": last, "filter": where}
    order = {"orderBy": order_by, "limit": limit, "intervals": intervals}
    named = {"groupBy": _named("--group", groups), "measures": _named("--measure", measures)}
    given = {key: part for key, part in (parts | named | order).items() if part is not None}

    async def work(site: Site) -> None:
        asked = await _complete(site, given, saved)
        # Whoever runs a command holds the database, so nothing is kept from them.
        if form in _FORMATS:
            await _export(site, partial(query_table, asked, sees_secrets=True), form, write)
            return
        result = await run_query(site, asked, sees_secrets=True)
        _warn(result.warnings)
        if form == "json":
            write(msgspec.json.encode(result) + b"\n")
        else:
            names = result.rows[0] if result.rows else [*(asked.group_by or {}), *asked.measures]
            write((_table(list(names), result.rows) + _verdicts(result)).encode())

    with _output(out, form) as write:
        on_site(open_settings, work)


@click.command()
@click.argument("game", required=False)
@click.option("--from", "first", metavar="DATE", help="The first puzzle's date, if absent.")
@click.option("--to", "last", metavar="DATE", help="Included. The latest, if absent.")
@click.option("--format", "form", type=click.Choice(_FORMATS), help="Default: csv.")
@_out_option
@click.option(
    "--lake",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep every game's completions, plays and moves up to date here, as Parquet.",
)
@site_options
def export(
    game: str | None,
    first: str | None,
    last: str | None,
    form: Any,
    out: Path | None,
    open_settings: SettingsOpener,
    lake: Path | None = None,
) -> None:
    """Write the completions of one game, or of all."""
    if lake:
        if game or first or last or out or form not in (None, "parquet"):
            raise click.UsageError(
                "A lake is Parquet, and holds every game and day. "
                "Leave out GAME, --from, --to, --format and --out."
            )
        _update_lake(lake, open_settings)
        return
    form = form or _format_of(out, _FORMATS) or "csv"
    source = partial(completions_table, game, first, last, sees_secrets=True)
    with _output(out, form) as write:
        on_site(open_settings, lambda site: _export(site, source, form, write))


def _update_lake(root: Path, open_settings: SettingsOpener) -> None:
    tell = partial(click.echo, err=True)
    updated = on_site(open_settings, lambda site: update_lake(site, root, tell))
    days = f"{updated.held:,} game {'day' if updated.held == 1 else 'days'}"
    click.echo(f"{root} is up to date, with {days}. This run changed {len(updated.changed):,}.")


def _format_of(out: Path | None, formats: Sequence[str]) -> str | None:
    return next((each for each in formats if out and out.suffix.lower() == f".{each}"), None)


def _named(flag: str, written: Sequence[str]) -> dict[str, str] | None:
    columns: dict[str, str] = {}
    for each in written:
        match = _NAMED.fullmatch(each)
        name, source = (match[1].strip(), match[2]) if match else (each[:_LONGEST_NAME], each)
        if name in columns:
            raise click.UsageError(f"{flag}: two columns are named {name!r}. Use NAME=EXP.")
        columns[name] = source
    return columns or None


async def _complete(site: Site, given: dict[str, Any], saved: str | None) -> Query:
    if saved:
        async with site.database.connection() as connection:
            known = {each.name: each.query for each in await saved_queries(connection)}
        if saved not in known:
            names = ", ".join(list(known)[:20]) or "none"
            raise NotFoundError(f"No query is saved as {saved!r}. Saved: {names}.")
        usual = msgspec.to_builtins(known[saved])
    else:
        first, last = recent_days(site.calendar.parse(given.get("to", "today"), "to"))
        usual = {"from": first, "to": last, "measures": {"count()": "count()"}}
    try:
        return msgspec.convert(usual | given, Query)
    except msgspec.ValidationError as error:
        raise InvalidError(f"The query is not valid. {error}.") from None


async def _export(site: Site, source: Source, form: Format, write: _Write) -> None:
    running = Export(site, source, form)
    try:
        await running.start()
        _warn(running.warnings)
        async for chunk in running.chunks():
            write(chunk)
    finally:
        await running.close()


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {printable(warning)}", err=True)


def _table(names: list[str], rows: list[dict[str, Any]]) -> str:
    columns = []
    for name in names:
        values = [row[name] for row in rows]
        cells = [printable(name), *map(_shown, values)]
        width, to_right = max(map(cell_len, cells)), any(map(is_number, values))
        gaps = [(cell, " " * (width - cell_len(cell))) for cell in cells]
        columns.append([gap + cell if to_right else cell + gap for cell, gap in gaps])
    return "".join("  ".join(line).rstrip() + "\n" for line in zip(*columns, strict=True))


def _verdicts(result: QueryResult) -> str:
    """Of many comparisons, it spells out only those that are more than noise."""
    is_short = len(result.comparisons) <= _FEW_COMPARISONS
    told = [each.words for each in result.comparisons if is_short or each.verdict == "real"]
    lines = [*result.findings, *(f"- {words}" for words in told)]
    return "".join(f"{printable(line)}\n" for line in ["", *lines]) if lines else ""


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}" if abs(value) >= 10 else f"{value:.4g}"
    if isinstance(value, bool):
        return str(value).lower()
    return "-" if value is None else printable(str(value))


@contextmanager
def _output(out: Path | None, form: str) -> Iterator[_Write]:
    try:
        with saving(out or sys.stdout.buffer) as file:
            if file.isatty() and form == "parquet":
                raise click.UsageError("Parquet is not text. Name a file with --out.")
            yield partial(_to_terminal, file) if file.isatty() else file.write
            file.flush()
    except BrokenPipeError:
        raise  # Click ends quietly, as `| head` expects.
    except OSError as error:
        raise PuzzleryError(f"Cannot write {out or 'the output'}: {error.strerror}.") from None
    except PuzzleryError as error:
        # It may quote a saved query or a deed's name.
        raise PuzzleryError(_printable_lines(str(error))) from None


def _to_terminal(file: IO[bytes], chunk: bytes) -> None:
    file.write(_printable_lines(chunk.decode("utf-8-sig")).encode())


def _printable_lines(text: str) -> str:
    return "\n".join(map(printable, re.split("\r?\n", text)))
