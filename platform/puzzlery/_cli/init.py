"""`puzzlery init`"""

from contextlib import suppress
from pathlib import Path

import click

from puzzlery._base.errors import PuzzleryError
from puzzlery._rules.cases.suites import Suite
from puzzlery._rules.content.case_files import is_case_file
from puzzlery._rules.content.content import decode_files
from puzzlery._rules.content.events import Event
from puzzlery._rules.content.folder import read_folder
from puzzlery._rules.content.layout import CONFIGS, SITE, SITE_FILES, Annex
from puzzlery._rules.content.schemas import schema_files

_EXTENSIONS = (".json", ".jsonc", ".yaml", ".yml")
_SITE_CASES = ("tests/all-rounder.yaml", "tests/clean-sweep.yaml")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def init(folder: Path) -> None:
    """Start a content folder from the built-in one.

    Files already in DIR are kept as they are.
    """
    built_in = read_folder(None)
    unwanted = _resting_on_own_configs(folder, built_in) | _unwanted_site_rules(folder)
    for name, data in (built_in | schema_files()).items():
        if name in unwanted:
            continue
        path = folder / name
        try:
            kept = _already_there(path)
            if kept is None:
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("xb") as file:
                    file.write(data)
        except OSError as error:
            raise PuzzleryError(f"Cannot write {path}: {error.strerror}.") from None
        click.echo(f"Kept {kept}" if kept else f"Wrote {path}")


def _resting_on_own_configs(folder: Path, built_in: dict[str, bytes]) -> set[str]:
    """Achievements, events and test cases rely on built-in configs, unlike one's own."""
    names = set()
    for file in decode_files(built_in)[0]:
        if isinstance(file.address, Annex) and file.address != SITE:
            games = (
                [each.game for each in file.value.games]
                if isinstance(file.value, Event)
                else [file.address.slug]
            )
            with suppress(OSError):  # Writing will explain it.
                if any(_already_there(folder / CONFIGS / f"{game}.json") for game in games):
                    names.add(f"{file.address.folder}/{file.address.slug}.json")
    for path in filter(is_case_file, built_in):
        cases = Suite.read(built_in[path], path).cases
        with suppress(OSError):
            games = [play.game for case in cases for play in case.plays]
            if any(_already_there(folder / CONFIGS / f"{game}.json") for game in games):
                names.add(path)
    return names


def _unwanted_site_rules(folder: Path) -> set[str]:
    """The built-in site.json would change every game, so only a new folder gets it.

    Its test cases are left out with it, because they would fail.
    """
    with suppress(OSError):  # Writing will explain it.
        if _already_there(folder / SITE_FILES[0]):
            return {*_SITE_CASES}
        if any(path.suffix in _EXTENSIONS for path in (folder / CONFIGS).iterdir()):
            return {*_SITE_CASES, SITE_FILES[0]}
    return set()


def _already_there(path: Path) -> Path | None:
    """A config that was rewritten as YAML counts too: a second file of its name would clash."""
    return next((other for e in _EXTENSIONS if (other := path.with_suffix(e)).exists()), None)
