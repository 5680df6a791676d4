from pathlib import Path

import click
import msgspec

from puzzlery._cli.problems import show_problems
from puzzlery._rules.checker.paths import Run
from puzzlery._rules.content.names import SLUG


def _slug(text: str) -> str:
    if not SLUG.fullmatch(text):
        raise click.BadParameter("it must be a game's slug, such as quick-sums.")
    return text


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
@click.option(
    "--content",
    type=Path,
    metavar="DIR",
    envvar="PUZZLERY_CONTENT",
    show_envvar=True,
    help="The content to check single files with. Default: the folder they are in, or built-in.",
)
@click.option("--game", type=_slug, metavar="SLUG", help="The game, where a path does not say.")
@click.option("--deeds", type=Path, metavar="FILE", help="A sample of the game's deeds, as JSON.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def check(
    paths: list[Path], content: Path | None, game: str | None, deeds: Path | None, as_json: bool
) -> None:
    """Find the slips in content folders, configs, variants and puzzle files.

    Exits 1 if there is an error, and 0 if there are only warnings.
    """
    run = Run(content, game, deeds)
    # A file's name on disk need not be UTF-8.
    problems = [
        problem.in_file(click.format_filename(problem.file)) for problem in run.check(paths)
    ]
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode({"problems": problems})).decode())
    else:
        show_problems(problems)
        found = f"{_count(errors, 'error')}, {_count(len(problems) - errors, 'warning')}"
        click.echo(
            f"Checked {_count(run.file_count, 'file')}: {found if problems else 'no problems'}."
        )
    click.get_current_context().exit(1 if errors else 0)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
