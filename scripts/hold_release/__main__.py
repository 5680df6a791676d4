import json
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import click

from hold_release import sample_site, surface
from hold_release.release import served

RELEASES = Path(__file__).parents[2] / "tests/releases"


@click.command()
@click.argument("name")
def hold(name: str) -> None:
    """Record the release that this Python has installed, in tests/releases/NAME."""
    installed = version("puzzlery")
    if installed not in (name, f"{name}.0"):
        raise click.ClickException(
            f"This Python has Puzzlery {installed}. Use the Python of release {name}'s environment."
        )
    folder = RELEASES / name
    if folder.exists():
        raise click.ClickException(f"{folder} exists, and a held release is never made again.")
    with tempfile.TemporaryDirectory(prefix="puzzlery-hold-") as scratch:
        backup = Path(scratch) / "backup.zip"
        with served(Path(scratch)) as site:
            documents = {
                "manifest.json": sample_site.make(site, backup),
                "surface.json": surface.describe(site.url, site.sql),
            }
        folder.mkdir(parents=True)
        shutil.copyfile(backup, folder / backup.name)
    for file, document in documents.items():
        text = json.dumps(document, indent=1, ensure_ascii=False)
        (folder / file).write_text(text + "\n", encoding="utf-8")
    click.echo(f"Release {name} is held in {folder}.")


if __name__ == "__main__":
    hold()
