"""`puzzlery wordle`. numpy and rich load only once a command runs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol, TypeVar, get_args

import click

from .._protocol import ToolError
from .._words import word_list
from .lists import check_size, differences, read_words, site_list
from .marks import Mark
from .tools import AssistantReply, AssistantRequest, ColouredGuess, RankedGuess, Strategy

_MOST_TIES = 5
if TYPE_CHECKING:
    from .table import Table

_MOST_PAIRS = 500_000_000
_COLOURS: dict[str, Mark] = {
    **dict.fromkeys("g🟩", "correct"),
    **dict.fromkeys("y🟨", "present"),
    **dict.fromkeys(".-_xb⬛⬜", "absent"),
}
_Command = TypeVar("_Command", bound=Callable[..., None])


class Files(Protocol):
    def read_text(self, path: str) -> str: ...


def _solver_options(command: _Command) -> _Command:
    answers = click.option("--answers", metavar="FILE", help="Possible answers. Ours by default.")
    allowed = click.option("--allowed", metavar="FILE", help="Other words that may be guessed.")
    strategy = click.option(
        "--strategy",
        type=click.Choice(get_args(Strategy)),
        default="elimination",
        show_default=True,
    )
    return answers(allowed(strategy(command)))


@click.group()
def wordle() -> None:
    """Find the best guess in any Wordle-like game."""


@wordle.command()
@_solver_options
@click.pass_obj
def tree(files: Files, answers: str | None, allowed: str | None, strategy: Strategy) -> None:
    """Print the guesses that reach each answer, one answer a line."""
    from rich.console import Console
    from rich.progress import Progress

    from .tree import grow

    table = _table(files, answers, allowed)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Searching", total=1)
        paths = grow(table, strategy, lambda done: bar.update(task, completed=done))
    click.echo("\n".join(map(",".join, paths)))


@wordle.command()
@click.argument("guesses", nargs=-1, metavar="[WORD=COLOURS]...")
@click.option("--greens", default="", metavar="..A.E", help="A letter or a dot for each slot.")
@click.option("--yellows", default="", metavar="R,,ST", help="Each slot's letters, between commas.")
@click.option("--greys", default="", metavar="LETTERS", help="Letters that are not in the word.")
@click.option("--hard", is_flag=True, help="Every guess must use the greens and yellows.")
@click.option("--rows", type=click.IntRange(1, 100), default=5, help="The length of each table.")
@_solver_options
@click.pass_obj
def suggest(
    files: Files,
    guesses: tuple[str, ...],
    greens: str,
    yellows: str,
    greys: str,
    hard: bool,
    rows: int,
    answers: str | None,
    allowed: str | None,
    strategy: Strategy,
) -> None:
    """Rank the next guess. In COLOURS, g is green, y yellow and a dot grey: crane=.y..g"""
    from .advice import advise

    request = AssistantRequest(
        guesses=[_coloured(guess) for guess in guesses],
        greens=[letter.strip("._-?") for letter in greens],
        yellows=[letters.strip("._-?") for letters in yellows.split(",")],
        greys=greys,
        hard=hard,
        strategy=strategy,
        rows=rows,
    )
    with _refusing():
        reply = advise(request, _table(files, answers, allowed))
    click.echo("\n".join(_report(reply)))


@wordle.command()
@click.argument("first")
@click.argument("second")
@click.pass_obj
def compare(files: Files, first: str, second: str) -> None:
    """List the words that are in only one of two files. Ours are :answers and :allowed."""

    def read(name: str) -> Sequence[str]:
        if name in (":answers", ":allowed"):
            return site_list("answers" if name == ":answers" else "allowed", word_list("en"))
        return _read(files, name, any_length=True)

    reply = differences(read(first), read(second))
    for name, words in ((first, reply.only_first), (second, reply.only_second)):
        click.echo("\n  ".join([f"Only in {name}: {len(words):,}", *words]))
    click.echo(f"In both: {reply.shared:,}")


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ToolError as error:
        raise click.ClickException(str(error)) from error


def _read(
    files: Files, path: str, length: int | None = None, any_length: bool = False
) -> tuple[str, ...]:
    lines = files.read_text(path).splitlines()
    with _refusing():
        return read_words(lines, "words", lambda line: f"{path}:{line}", length, any_length)


def _table(files: Files, answers_path: str | None, allowed_path: str | None) -> "Table":
    from .table import Table

    if answers_path is None:
        ours = word_list("en")
        allowed = _read(files, allowed_path) if allowed_path else site_list("allowed", ours)
        answers = site_list("answers", ours, len(allowed[0]) if allowed else 5)
    else:
        answers = _read(files, answers_path)
        if not answers:
            raise click.ClickException(f"{answers_path} has no words.")
        allowed = _read(files, allowed_path, len(answers[0])) if allowed_path else ()
    with _refusing():
        check_size(answers, allowed, _MOST_PAIRS)
    return Table(answers, allowed)


def _coloured(text: str) -> ColouredGuess:
    word, _, colours = text.lower().replace("\ufe0f", "").partition("=")
    if not colours or not set(colours).issubset(_COLOURS):
        raise click.ClickException(
            f"Write “{text}” like crane=.y..g, where g is green, y yellow and a dot grey."
        )
    return ColouredGuess(word, [_COLOURS[colour] for colour in colours])


def _report(reply: AssistantReply) -> Iterator[str]:
    words = _some(reply.headline.words[:_MOST_TIES], len(reply.headline.words))
    others = _some(reply.others, reply.others_left)
    if reply.headline.kind != "best":
        answer = "The likeliest answer" if others else "The answer"
        yield f"{answer} is {words.replace(', ', ' or ')}." if words else "No answer fits."
        if others:
            yield f"Words outside the list of answers that fit: {others}"
    else:
        yield f"Best guess: {words}"
        yield f"{reply.left:,} of {reply.total:,} answers fit."
        if reply.narrowed:
            yield "The search was narrowed, so a better guess may exist."
        yield from _rows("Informative guesses", reply.informative)
        yield from _rows("Possible answers", reply.possible)
        counts = (f"{each.letter.upper()} {each.count}" for each in reply.letters)
        yield f"\nLetters: {', '.join(counts)}"


def _some(words: Sequence[str], count: int) -> str:
    named = ", ".join(words).upper()
    return named if count == len(words) else f"{named} and {count - len(words):,} more"


def _rows(title: str, rows: Sequence[RankedGuess]) -> Iterator[str]:
    yield f"\n{title:<20}{'Score':>8}{'Left':>9}{'% left':>8}"
    for row in rows:
        score = "-" if row.score is None else f"{row.score:.4g}"
        yield f"{row.word.upper():<20}{score:>8}{row.left:>9.2f}{row.percent_left:>8.1f}"
