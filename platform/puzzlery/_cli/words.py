from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click

from puzzlery._base.errors import InvalidError, PuzzleryError
from puzzlery._base.files.tables import tidy
from puzzlery._catalog.dictionaries.alphabets import ALPHABETS, SHORTEST_WORD, Alphabet
from puzzlery._catalog.dictionaries.cleaning import Cleaner
from puzzlery._catalog.dictionaries.raw_lists import FORMATS, Reader

_FEWEST_LETTERS = 4
_SHOWN_DROPS = 20


@click.group()
def words() -> None:
    """Work on word lists."""


@words.command()
@click.argument("files", metavar="FILE...", type=Path, nargs=-1, required=True)
@click.option("--alphabet", "letters", required=True, help="en, ru, or all of the letters.")
@click.option("--out", type=Path, metavar="FILE", help="For the list. Default: standard output.")
@click.option("--report", type=Path, metavar="FILE", help="For every dropped entry, and why.")
@click.option(
    "--input-format", "kind", type=click.Choice(FORMATS), help="Default: by the file's name."
)
@click.option("--encoding", help="Such as koi8-r. Default: found from the file.")
@click.option("--column", metavar="NAME|NUMBER", help="In CSV. Default: the one headed word.")
@click.option("--shortest", type=click.IntRange(1), default=SHORTEST_WORD, show_default=True)
@click.option("--longest", type=click.IntRange(1), default=15, show_default=True)
@click.option("--drop-names", is_flag=True, help="Drop capitalised words, such as London.")
def clean(
    *,
    files: tuple[Path, ...],
    letters: str,
    out: Path | None,
    report: Path | None,
    kind: str | None,
    encoding: str | None,
    column: str | None,
    shortest: int,
    longest: int,
    drop_names: bool,
) -> None:
    """Turn raw lists into one sorted list, and say what was dropped and why."""
    if shortest > longest:
        raise InvalidError(f"--shortest is {shortest}, which is more than --longest, {longest}.")
    _refuse_overwriting(files, {"--out": out, "--report": report})
    alphabet = _alphabet(letters)
    reader = Reader(cyrillic=alphabet.is_cyrillic, format=kind, encoding=encoding, column=column)
    cleaner = Cleaner(alphabet=alphabet, shortest=shortest, longest=longest, drop_names=drop_names)
    kept, dropped = cleaner.clean(entry for file in files for entry in reader.entries(file))
    if report:
        _write(report, dropped)
    else:
        for each in dropped[:_SHOWN_DROPS]:
            click.echo(each, err=True)
        if len(dropped) > _SHOWN_DROPS:
            click.echo(f"And {len(dropped) - _SHOWN_DROPS:,} more: see --report.", err=True)
    if not kept:
        raise InvalidError("No word is left. Check --alphabet, --input-format and --encoding.")
    _write(out, kept)
    reasons = Counter(each.reason for each in dropped).most_common()
    why = ", ".join(f"{reason} {count:,}" for reason, count in reasons)
    click.echo(f"Kept {len(kept):,}. Dropped {len(dropped):,}{why and ': '}{why}.", err=True)


def _alphabet(given: str) -> Alphabet:
    letters = "".join(tidy(given).lower().replace(",", " ").split())
    if letters in ALPHABETS:
        return ALPHABETS[letters]
    if len(letters) < _FEWEST_LETTERS:
        raise InvalidError(f"--alphabet is en, ru or all of an alphabet's letters, not {given!r}.")
    return Alphabet(letters)


def _refuse_overwriting(files: Iterable[Path], outputs: dict[str, Path | None]) -> None:
    taken = {file.resolve() for file in files}
    for flag, path in outputs.items():
        if path is not None:
            if path.resolve() in taken:
                raise InvalidError(f"{flag} would overwrite {path}. Choose another file.")
            taken.add(path.resolve())


def _write(path: Path | None, lines: Iterable[object]) -> None:
    data = "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")
    if path is None:
        click.echo(data, nl=False)
        return
    try:
        path.write_bytes(data)
    except OSError as error:
        raise PuzzleryError(f"Cannot write {path}: {error.strerror}.") from None
