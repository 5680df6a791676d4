"""`puzzlery init`"""

from pathlib import Path

import click

from puzzlery._content.folder import read_folder
from puzzlery._content.schemas import schema_files
from puzzlery._errors import PuzzleryError

_EXTENSIONS = (".json", ".jsonc", ".yaml", ".yml")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def init(folder: Path) -> None:
    """Start a content folder from the built-in one.

    Files already in DIR are kept as they are.
    """
    for name, data in (read_folder(None) | schema_files()).items():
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


def _already_there(path: Path) -> Path | None:
    """A config that was rewritten as YAML counts too: a second file of its name would clash."""
    return next((other for e in _EXTENSIONS if (other := path.with_suffix(e)).exists()), None)
