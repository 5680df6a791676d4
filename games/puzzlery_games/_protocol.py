"""What a refereed game is. Every method is pure: no database, clock, network or global random."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from ._settings import Settings
from ._words import WordList

Json = Mapping[str, Any]
PuzzleT = TypeVar("PuzzleT")
StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")


class BodyError(Exception):
    """A puzzle's body cannot be played. `line` counts from the body's first, which is 1."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class IllegalMoveError(Exception):
    """A move that the rules refuse. A page shows the game's text `refused.<code>`, if any."""

    def __init__(self, code: str, message: str, *, unknown_word: str | None = None) -> None:
        """`unknown_word` is one that only the word list ruled out. Designers get to review it."""
        super().__init__(message)
        self.code = code
        self.unknown_word = unknown_word


class ToolError(Exception):
    """A request that a tool cannot answer. `field` is the part at fault."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True, slots=True)
class Tool:
    """A question that anyone may ask of a game, outside any play. Its cost must be bounded."""

    request_type: Any
    """What msgspec decodes the request into."""
    answer: Callable[[Any, Callable[[str], WordList]], Any]
    """Given the request and the site's word lists. Raises ToolError."""
    reply_type: Any = Any
    """What `answer` returns, for the API's reference."""


@dataclass(frozen=True, slots=True)
class Deed:
    id: str
    value: Any
    text: str | None = None
    persist: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    solved: bool
    deeds: Sequence[Deed]
    share: str = ""
    """A few lines for a player to post, which give nothing away."""
    share_by_language: Mapping[str, str] = field(default_factory=dict)
    """The same in other languages, by code. A player whose language is missing gets `share`."""
    winner: int | None = None
    """In a match, the seat that won. None is a draw."""
    modest: bool = False
    """The result is too slight for praise, even if it counts as solved."""


class Decode(Protocol):
    """The site's own way of turning a file's bytes into text."""

    def __call__(self, data: bytes, code_page: str | None = None) -> str:
        """The text, with LF line ends. Raises BodyError if `data` is not text.

        `code_page` is the encoding that the file declares. It is used unless the file is Unicode.
        """
        ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Converted:
    """A puzzle, read from a file in some other format."""

    body: str
    front_matter: Json = field(default_factory=dict)
    """Fields as a designer would write them. The file's own front-matter wins over these."""
    warnings: Sequence[str] = ()
    """What was odd about the file, for the person who adds it."""


@dataclass(frozen=True, kw_only=True)
class Order:
    """A request for a new puzzle."""

    random: Random
    words: Callable[[str], WordList]
    variant: str | None = None
    subvariant: str | None = None
    used: Sequence[str] = ()
    """The targets of other puzzles, from the longest ago to the latest."""
    options: Mapping[str, str] = field(default_factory=dict)
    """A value for each of the game's `options` that was chosen."""

    def fresh(self, candidates: Sequence[str]) -> list[str]:
        """Those not yet used. Once all have been, the half that were used longest ago."""
        last_use = {target: place for place, target in enumerate(self.used)}
        unused = [candidate for candidate in candidates if candidate not in last_use]
        return unused or sorted(candidates, key=last_use.__getitem__)[: len(candidates) // 2 + 1]


class Game(ABC, Generic[PuzzleT, StateT, MoveT]):
    """Register a subclass under the `puzzlery.games` entry point, whose name is the game's slug.

    Puzzles and states are shared between threads and requests, so they must never be changed.
    """

    move_type: ClassVar[Any]
    """What msgspec decodes a move into. A move that does not fit never reaches `apply`."""
    result_type: ClassVar[Any] = dict[str, Any]
    """The type of the result that `apply` gives, such as a TypedDict."""
    view_type: ClassVar[Any] = dict[str, Any]
    """The type of what `view` gives. The API publishes all three types as JSON Schemas."""
    augmentations: ClassVar[Json]
    """Sections as in a config, which go beneath the site's own: `deeds`, and any boards."""
    browser: ClassVar[Path]
    """A folder with `game.js`, `game.css` and `en.json`."""
    options: ClassVar[Mapping[str, Sequence[str]]] = {}
    """What can be asked of the generator, such as a level: each option's choices."""
    tools: ClassVar[Mapping[str, Tool]] = {}
    """By name. Each has an API route, and a page too if the browser folder has `<name>.js`."""
    file_suffixes: ClassVar[Sequence[str]] = ()
    """Those of the formats that `convert` reads, such as `.puz`. They tell `check` the game."""
    has_teams: ClassVar[bool] = False
    """Up to four friends may share a play, and move in any order. `start` must ignore `random`."""
    # Its `start` ignores `random`, so the plays of a puzzle can share one first state.
    _starts_alike: ClassVar[bool] = False
    rules_version: ClassVar[int] = 1
    settings: Any = None
    """A `Settings` that holds the defaults. The site calls a copy that holds the puzzle's own."""

    def with_settings(self, settings: Settings) -> Self:
        """A copy of the game, whose every method reads these as `self.settings`."""
        game = copy(self)
        game.settings = settings
        return game

    def with_rules(self, version: int) -> Self:
        """The game as it was for puzzles that opened under an earlier `rules_version`."""
        if version != self.rules_version:
            raise BodyError(f"This game has rules version {self.rules_version}, not {version}.")
        return self

    def convert(self, data: bytes, decode: Decode) -> Converted | None:
        """A file that is being added, as a body. None if it is a body already. Raises BodyError."""
        return None

    def word_list(self, body: str) -> str | None:
        """The name of the list that this puzzle is played with, if any."""
        return None

    @abstractmethod
    def parse(self, body: str, words: WordList) -> PuzzleT:
        """Raises BodyError."""

    @abstractmethod
    def start(self, puzzle: PuzzleT, random: Random) -> StateT:
        """`random` differs between plays, and is the same whenever one play is replayed."""

    @abstractmethod
    def apply(self, state: StateT, move: MoveT, seconds: float) -> tuple[StateT, Json]:
        """The next state, and the move's result. Raises IllegalMoveError.

        `seconds` is the server's time since the play began, less any pauses.
        """

    def start_match(self, puzzle: PuzzleT, random: Random) -> StateT | None:
        """The first state for two people, who share one view. None if the game has no matches."""
        return None

    def turn(self, state: StateT) -> int:
        """Whose move it is in a match: 0 for the player who began it, or 1."""
        return 0

    def think(self, state: StateT) -> Json | None:
        """The computer's reply to the move just made. It is stored, so it may be slow."""
        return None

    def is_quick(self, puzzle: PuzzleT) -> bool:
        """Whether any move, with its reply and view, takes well under a millisecond.

        Such a move is given no thread, so the server waits for it. This is asked once, in a thread.
        """
        return False

    def thinks_hard(self, puzzle: PuzzleT) -> bool:
        """Whether `think` may take tens of milliseconds. It then runs in a worker process.

        The game and the state are pickled for that, word lists and all.
        """
        return False

    def apply_reply(self, state: StateT, reply: Json) -> StateT:
        return state

    @abstractmethod
    def view(self, state: StateT) -> Json:
        """All that the player may know."""

    @abstractmethod
    def outcome(self, state: StateT, seconds: float) -> Outcome | None:
        """None while the play goes on."""

    def deeds_so_far(self, state: StateT, seconds: float) -> Sequence[Deed]:
        """Those that a tutorial may follow during play. They must give nothing away."""
        return ()

    def review(self, state: StateT) -> Json | None:
        """A look back over a finished play. It may be slow, and may give the answer."""
        return None

    def simulate(self, state: StateT, random: Random) -> Json | None:
        """A legal move that a person might make, for `puzzlery demo`. None walks away."""
        return None

    def generate(self, order: Order) -> str | None:
        """A body, the same for the same order. None for a game whose puzzles are all hand-made.

        Raises BodyError if the settings or the word list allow no puzzle.
        """
        return None

    def ignored_options(self) -> Collection[str]:
        """The `options` that make no difference under these settings. Practice hides them."""
        return ()

    def warm_up(self, puzzle: PuzzleT) -> Mapping[str, str] | None:
        """If this is too hard for a first game, the `options` of an easier one to offer."""
        return None

    def targets(self, puzzle: PuzzleT) -> Sequence[str]:
        """The answers: kept from views until the end, and from later puzzles."""
        return ()

    def thumbnail(self, puzzle: PuzzleT) -> Sequence[str]:
        """Rows of tiles for a card, seen before the clock starts.

        A space is no tile, `.` a plain tile and `#` a coloured one. Any other character is written
        on its tile, which is coloured for a capital letter.
        """
        return ()
