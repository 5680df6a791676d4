"""A puzzle's two words, and the list of what they make."""

from dataclasses import dataclass, field

from .._lines import Setting, lines_of, read_settings
from .._protocol import BodyError
from .._words import WordList
from .binding import strand_of, words_in
from .settings import ROW_LENGTHS, ROW_PATTERN, WordbindSettings

_SHAPE = "A body is the version, 1, and then a line with two words, such as SAMPLE TEXT."
_LINES = (
    Setting("The version", "1", "1"),
    Setting(
        "The second line",
        rf"{ROW_PATTERN}\s+{ROW_PATTERN}",
        f"two words of {ROW_LENGTHS[0]} to {ROW_LENGTHS[-1]} letters from A to Z",
    ),
)


@dataclass(frozen=True, slots=True)
class Puzzle:
    rows: tuple[str, str]
    strand: str
    listed: tuple[str, ...]
    """The common words that can be made, from the shortest, and then by the alphabet."""
    settings: WordbindSettings
    words: WordList = field(compare=False)

    @property
    def star(self) -> str:
        """The longest word on the list."""
        return self.listed[-1]


def puzzle_of(first: str, second: str, words: WordList, settings: WordbindSettings) -> Puzzle:
    strand = strand_of(first + second, doubles=settings.doubles)
    # A filter is slow, so it is asked only about the words that can be made.
    listed = (
        word
        for word in words_in(strand, words.unfiltered.common())
        if len(word) >= settings.shortest_word and word not in (first, second) and word in words
    )
    return Puzzle((first, second), strand, tuple(sorted(listed, key=len)), settings, words)


def read_body(body: str, words: WordList, settings: WordbindSettings) -> Puzzle:
    lines = lines_of(body)
    _, phrase = read_settings(lines, _LINES, _SHAPE)
    if len(lines) > len(_LINES):
        raise BodyError(f"Nothing may follow the two words. {_SHAPE}", lines[len(_LINES)].number)
    first, second = phrase.lower().split()
    puzzle = puzzle_of(first, second, words, settings)
    if not puzzle.listed:
        message = f"{first} {second}".upper() + " makes no common word that these settings allow."
        raise BodyError(message, lines[-1].number)
    return puzzle
