import asyncio
import os

import click
import msgspec

from puzzlery._base.errors import NotFoundError
from puzzlery._base.languages import english_json
from puzzlery._base.progress import progress_bars
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._features.verify import verifying
from puzzlery._features.verify.findings import Findings

_MOST_WORKERS = 32
# The first pass cannot use many more, and each takes memory and a connection.
_USUAL_WORKERS = 4


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@click.option(
    "--workers",
    help=f"How many processes check a large site. Default: one a core, up to {_USUAL_WORKERS}.",
    type=click.IntRange(1, _MOST_WORKERS),
    default=lambda: min(os.cpu_count() or 1, _USUAL_WORKERS),
    metavar="N",
)
@site_options
def verify(as_json: bool, workers: int, open_settings: SettingsOpener) -> None:
    """Recompute boards, stats, badges and news from the plays, and name any difference.

    It writes nothing, and the site can go on serving.
    """
    if open_settings.is_private and not (open_settings.data / "postgres").is_dir():
        raise NotFoundError(
            f"There is no site in {open_settings.data}. Name its folder with --data."
        )
    with open_settings() as settings, progress_bars() as progress:
        findings = asyncio.run(verifying.verify(settings, workers=workers, progress=progress))
    if as_json:
        click.echo(msgspec.json.format(english_json(findings)))
    else:
        _show(findings)
    if findings.difference_count:
        raise SystemExit(1)


def _show(findings: Findings) -> None:
    for each in findings.differences:
        click.echo(f"Differs, in {each.kind}: {each.subject}")
        click.echo(f"    stored:   {each.stored}\n    expected: {each.expected}")
    if unlisted := findings.difference_count - len(findings.differences):
        click.echo(f"And {unlisted:,} more differences.")
    for left in findings.unchecked:
        which = left.example if left.count == 1 else f"{left.count:,}, such as {left.example}"
        click.echo(f"Not checked, in {left.kind}: {left.name} ({which}): {left.cause}.")
    counts = ", ".join(f"{kind} {count:,}" for kind, count in findings.checked.items())
    click.echo(f"Checked: {counts or 'nothing, as nobody has played'}.")
    unchecked = sum(left.count for left in findings.unchecked)
    click.echo(f"Differences: {findings.difference_count:,}. Not checked: {unchecked:,}.")
