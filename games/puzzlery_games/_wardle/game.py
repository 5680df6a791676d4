"""Race the computer to a hidden word, each seeing the other's guesses."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Annotated, ClassVar

import msgspec
from msgspec.structs import replace

from .._assistant.tools import TOOLS
from .._protocol import Deed, Game, IllegalMoveError, Json, Order, Outcome
from .._schemas import TEXT, TRUE, one_of
from .._targets import candidates
from .._words import WordList
from . import colours, computer, deeds, weighing
from .body import read, write
from .clues import Clues
from .race import GREEN, GREY, Level, Puzzle, Row, State
from .review import review
from .settings import WardleSettings
from .wire import Guess, Result, View

_WORD_LIST = "en"
_RNG_BITS = 31
# The chance that a simulated player takes a hint.
_STUCK = 0.05


class Move(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A guess, as `{"word": "crane"}`, or `{"hint": true}`."""

    word: Annotated[str, msgspec.Meta(max_length=100)] | None = None
    hint: bool = False

    def __post_init__(self) -> None:
        if self.hint == (self.word is not None):
            raise ValueError("Give either a word or a hint")


class Wardle(Game[Puzzle, State, Move]):
    move_type = Annotated[Move, one_of({"word": TEXT}, {"hint": TRUE})]
    result_type = Result
    view_type = View
    augmentations = deeds.AUGMENTATIONS
    browser = Path(__file__).parent / "browser"
    options: ClassVar = {"level": tuple(str(level.value) for level in Level)}
    tools = TOOLS
    _starts_alike = True
    settings: WardleSettings = WardleSettings()

    def word_list(self, body: str) -> str:
        return _WORD_LIST

    def parse(self, body: str, words: WordList) -> Puzzle:
        return read(body, words, self.settings)

    def start(self, puzzle: Puzzle, random: Random) -> State:
        return State(puzzle)

    def apply(self, state: State, move: Move, seconds: float) -> tuple[State, Result]:
        if state.winner:
            raise IllegalMoveError("finished", "The race is over.")
        if move.word is not None:
            row = colours.shown(state.puzzle, _legal(state, move.word), len(state.player), "player")
            return replace(state, player=(*state.player, row)), {"marks": list(row.marks)}
        if not state.puzzle.settings.hints:
            raise IllegalMoveError("no-hints", "This puzzle has no hints.")
        if state.hinted:
            raise IllegalMoveError("hinted", "This turn's hint has already been counted.")
        return replace(state, hinted_turns=(*state.hinted_turns, len(state.player))), {}

    def think(self, state: State) -> Json | None:
        puzzle, settings = state.puzzle, state.puzzle.settings
        if state.winner:
            return None
        if state.hinted:
            return None if puzzle.is_usual else {"advice": weighing.advice(state)}
        if not settings.computer or len(state.computer) == len(state.player):
            return None
        if not settings.is_honest:
            seen = () if puzzle.level is Level.EASY else state.player
            word = computer.choose_in_doubt(
                state.computer, seen, puzzle.words, puzzle.rng, settings
            )
            return {"word": word}
        clues = Clues.allowed(puzzle.level, state.computer, state.player)
        return {"word": computer.choose(clues, puzzle.words, puzzle.rng, settings)}

    def is_quick(self, puzzle: Puzzle) -> bool:
        computer.prepare(puzzle.words, len(puzzle.target))
        return puzzle.is_usual and puzzle.level is not Level.EXPERT

    def thinks_hard(self, puzzle: Puzzle) -> bool:
        return puzzle.level is Level.EXPERT and puzzle.settings.computer

    def apply_reply(self, state: State, reply: Json) -> State:
        if "advice" in reply:
            return replace(state, advice=reply["advice"])
        row = colours.shown(state.puzzle, reply["word"], len(state.computer), "computer")
        return replace(state, computer=(*state.computer, row))

    def view(self, state: State) -> View:
        settings = state.puzzle.settings
        view: View = {
            "level": state.puzzle.level.value,
            "player": _grid(state.player),
            "computer": _grid(state.computer),
            "hints": len(state.hinted_turns),
            "hinted": state.hinted,
            "winner": state.winner,
            "rules": {
                "wordLength": settings.word_length,
                "guesses": settings.guesses,
                "hardMode": settings.hard_mode,
                "computer": settings.computer,
                "hints": settings.hints,
                "colours": settings.colours,
            },
        }
        if state.hinted and state.advice:
            view["advice"] = state.advice
        if state.winner:
            view["target"] = state.puzzle.target
        if state.winner and settings.lies:
            view["lies"] = colours.lies(state)
        return view

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        return deeds.outcome(state, state.winner, seconds) if state.winner else None

    def deeds_so_far(self, state: State, seconds: float) -> list[Deed]:
        return deeds.of_guesses(state)

    def review(self, state: State) -> Json | None:
        return review(state) if state.winner and state.puzzle.settings.is_honest else None

    def simulate(self, state: State, random: Random) -> Json:
        puzzle, settings = state.puzzle, state.puzzle.settings
        if settings.hints and not state.hinted and random.random() < _STUCK:
            return {"hint": True}
        if settings.hard_mode or not settings.is_honest:
            fitting = colours.likeliest((*state.player, *state.computer), puzzle.words, settings)
            return {"word": random.choice(fitting or [puzzle.target])}
        # The computer's view, with the grids changed over.
        clues = Clues.allowed(Level.HARD, state.player, state.computer)
        left = computer.likeliest(clues, puzzle.words, settings.word_length)
        return {"word": random.choice(left or [puzzle.target])}

    def generate(self, order: Order) -> str:
        # Drawn before the target, so that it cannot depend on it.
        rng = order.random.getrandbits(_RNG_BITS)
        words = candidates(order.words(_WORD_LIST), self.settings.word_length, self.settings)
        level = self.settings.level or int(order.options.get("level", Level.EASY))
        return write(order.random.choice(order.fresh(words)), Level(level), rng)

    def ignored_options(self) -> list[str]:
        return ["level"] if self.settings.level or not self.settings.computer else []

    def warm_up(self, puzzle: Puzzle) -> dict[str, str] | None:
        # A level that a setting forces may be forced on practice too.
        if puzzle.level is Level.EASY or self.settings.level or not self.settings.computer:
            return None
        return {"level": str(Level.EASY.value)}

    def targets(self, puzzle: Puzzle) -> Sequence[str]:
        return (puzzle.target,)

    def thumbnail(self, puzzle: Puzzle) -> Sequence[str]:
        width = len(puzzle.target)
        middle = " vs".ljust(width) if puzzle.settings.computer else ".#.##..#"
        return [row[:width] for row in (".#....#.", ".#.#..#.", middle, "##.#.##.", "########")]


def _grid(rows: Sequence[Row]) -> list[Guess]:
    return [{"word": row.word, "marks": list(row.marks)} for row in rows]


def _legal(state: State, typed: str) -> str:
    puzzle, width = state.puzzle, len(state.puzzle.target)
    if len(typed) != width:
        raise IllegalMoveError("length", f"A guess has {width} letters, not {len(typed)}.")
    word = typed.lower()
    is_word = word in puzzle.words or word == puzzle.target or word in puzzle.settings.theme
    if not (typed.isascii() and is_word):
        message = f"{typed.upper()} is not in the word list."
        raise IllegalMoveError("not-a-word", message, unknown_word=typed)
    if any(row.word == word for row in state.player):
        raise IllegalMoveError("repeat", f"You have already guessed {word.upper()}.")
    if puzzle.settings.hard_mode:
        for row in state.player:
            _require_clues(row, word)
    return word


def _require_clues(row: Row, word: str) -> None:
    tiles = list(zip(row.word, row.marks, strict=True))
    for slot, (letter, mark) in enumerate(tiles):
        if mark == GREEN and word[slot] != letter:
            raise IllegalMoveError("hard-green", f"Letter {slot + 1} must be {letter.upper()}.")
    if missing := Counter(letter for letter, mark in tiles if mark != GREY) - Counter(word):
        raise IllegalMoveError("hard-yellow", f"The guess must use the {min(missing).upper()}.")
