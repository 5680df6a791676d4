import asyncio

import click
import msgspec
from rich.console import Console

from puzzlery._base.errors import NotFoundError
from puzzlery._base.languages import english_json
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._features.verify import verifying
from puzzlery._features.verify.findings import Findings


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@site_options
def verify(as_json: bool, open_settings: SettingsOpener) -> None:
    """Recompute boards, stats, badges and news from the plays, and name any difference.

    It writes nothing, and the site can go on serving.
    """
    if open_settings.is_private and not (open_settings.data / "postgres").is_dir():
        raise NotFoundError(
            f"There is no site in {open_settings.data}. Name its folder with --data."
        )
    with open_settings() as settings, Console(stderr=True).status("Verifying"):
        findings = asyncio.run(verifying.verify(settings))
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
