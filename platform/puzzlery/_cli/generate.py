from pathlib import Path
from random import Random

import click
import msgspec

from puzzlery._base.errors import ConflictError, InvalidError, NotFoundError, PuzzleryError
from puzzlery._base.files.spelling import suggest
from puzzlery._base.games import installed, refereed
from puzzlery._base.languages import content_data
from puzzlery._cli.options import content_option
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.folder import read_folder
from puzzlery._rules.games import generating

MAX_COUNT = 10_000


@click.command()
@click.argument("slug", metavar="GAME")
@click.option("--count", type=click.IntRange(1, MAX_COUNT), default=1, help="How many to make.")
@click.option("--seed", help="The same seed gives the same puzzles. Default: a random one.")
@click.option("--out", type=Path, required=True, metavar="DIR", help="Where to write them.")
@click.option("--variant", metavar="SLUG[/SUB]", help="A variant, or variant/subvariant.")
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="Such as a level.")
@click.option("--review", is_flag=True, help="Accept or skip each puzzle by its targets.")
@content_option
def generate(
    slug: str,
    count: int,
    seed: str | None,
    out: Path,
    variant: str | None,
    options: list[str],
    review: bool,
    content: Path | None,
) -> None:
    """Write puzzle files, with no target used twice."""
    game = refereed(slug)
    if game is None or not generating.has_generator(game):
        raise NotFoundError(
            f"No installed game called {slug!r} has a generator. {suggest(slug, installed())}"
        )
    rule = generating.rule_of(variant, dict(option.partition("=")[::2] for option in options))
    if wrong := generating.wrong_option(game, rule.options):
        raise InvalidError(f"--option: {wrong[1]}")
    loaded, choice = Content.load(read_folder(content)), rule.variant
    if choice and (choice.slug, choice.subvariant_slug) not in loaded.variants_of(slug):
        message = f"The content has no variant {variant!r}, so its settings are not used."
        click.echo(f"warning: {message} Name your content folder with --content.", err=True)
    settings = generating.settings_for(loaded, slug, rule)
    random = Random(seed)
    used: list[str] = []
    written = 0
    while written < count:
        puzzle = generating.generate(
            game, rule, Random(random.getrandbits(128)), used, settings=settings
        )
        used += puzzle.targets
        shown = ", ".join(puzzle.targets).upper() or puzzle.body
        if not review or click.confirm(f"Accept {shown}?", default=True):
            written += 1
            _write(out / f"{slug}-{written:0{max(3, len(str(count)))}}.txt", puzzle)
    click.echo(f"Wrote {count} {'puzzle' if count == 1 else 'puzzles'} to {out}.")


def _write(path: Path, puzzle: generating.Generated) -> None:
    fields = content_data(puzzle.front_matter)
    header = b"---\n%s\n---\n" % msgspec.json.encode({"_v": 1, **fields}) if fields else b""
    data = header + puzzle.body.encode()
    try:
        if path.exists() and path.read_bytes() != data:
            raise ConflictError(f"{path} holds another puzzle. Choose another --out.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise PuzzleryError(f"Cannot write {path}: {error.strerror}.") from None
