"""Take turns to add a letter to the board, and trace a new noun through it."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Annotated, ClassVar

from .._protocol import BodyError, Deed, Game, Json, Order, Outcome
from .._words import WordList
from . import computer, deeds, rules
from .board import OPPONENT, PLAYER, SIZES, Level, Placement, Puzzle, State, Turn, rows
from .body import language_of, read, write
from .languages import LANGUAGES, Language, folded
from .rules import Move
from .settings import WIDTHS, BaldaSettings
from .wire import PlayedTurn, PlayedWord, Result, View

_RNG_BITS = 31
# A simulated player takes the best of this many.
_WORDS_NOTICED = 4
# The starting word is no secret. Its target only names the opening, so that none comes again soon.
_OPENING = "opening:"


class Balda(Game[Puzzle, State, Move]):
    move_type = Annotated[Move, rules.KINDS_OF_MOVE]
    result_type = Result
    view_type = View
    augmentations = deeds.AUGMENTATIONS
    browser = Path(__file__).parent / "browser"
    options: ClassVar = {
        "language": tuple(LANGUAGES),
        "level": tuple(str(level.value) for level in Level),
        "size": tuple(SIZES),
    }
    settings: BaldaSettings = BaldaSettings()

    def word_list(self, body: str) -> str:
        return (language_of(body) or LANGUAGES["en"]).word_list

    def parse(self, body: str, words: WordList) -> Puzzle:
        return read(body, words, self.settings)

    def start(self, puzzle: Puzzle, random: Random) -> State:
        return State(puzzle, puzzle.board)

    def start_match(self, puzzle: Puzzle, random: Random) -> State:
        return State(puzzle, puzzle.board, match=True)

    def turn(self, state: State) -> int:
        return state.seat

    def apply(self, state: State, move: Move, seconds: float) -> tuple[State, Result]:
        return rules.apply(state, move)

    def think(self, state: State) -> Json | None:
        if state.match or state.over or state.seat == PLAYER:
            return None
        placement = computer.choose(state, state.puzzle.level)
        return _placement(placement, state.puzzle.size) if placement else {"pass": True}

    def thinks_hard(self, puzzle: Puzzle) -> bool:
        return puzzle.level is Level.ULTRA

    def apply_reply(self, state: State, reply: Json) -> State:
        if reply.get("pass"):
            return rules.after(state, None)
        size = state.puzzle.size
        cell, *path = (row * size + column for row, column in (reply["cell"], *reply["path"]))
        return rules.after(state, Placement(reply["word"], cell, tuple(path)))

    def view(self, state: State) -> View:
        puzzle = state.puzzle
        return {
            "language": puzzle.language.code,
            "level": puzzle.level.value,
            "rows": rows(state.board, puzzle.size),
            "alphabet": puzzle.language.alphabet,
            "values": dict(puzzle.language.values),
            "start": puzzle.start,
            "turns": [_turn(turn, puzzle.size) for turn in state.turns],
            "scores": [state.score(PLAYER), state.score(OPPONENT)],
            "turn": state.seat,
            "bonuses": [state.bonuses(PLAYER), state.bonuses(OPPONENT)],
            "over": state.over,
            "winner": state.winner,
            "rules": {
                "scoring": puzzle.settings.scoring,
                "shortestWord": puzzle.settings.shortest_word,
                "hints": puzzle.settings.hints,
            },
        }

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        return deeds.outcome(state, seconds) if state.over else None

    def deeds_so_far(self, state: State, seconds: float) -> list[Deed]:
        return [
            deed for deed in deeds.outcome(state, seconds).deeds if deed.id != "completion-type"
        ]

    def simulate(self, state: State, random: Random) -> Json:
        moves, size = computer.legal_moves(state), state.puzzle.size
        if not moves:
            return {"pass": True}
        noticed = random.choices(moves, k=_WORDS_NOTICED)
        best = max(noticed, key=lambda move: state.puzzle.language.points(move.word))
        path = [divmod(cell, size) for cell in best.path]
        return {"cell": divmod(best.cell, size), "letter": best.letter, "path": path}

    def generate(self, order: Order) -> str:
        level = Level(self.settings.level or int(order.options.get("level", Level.MEDIUM)))
        openings = _openings(order, self.settings)
        start = order.random.choice(order.fresh(list(openings)))
        rng = order.random.getrandbits(_RNG_BITS)
        return write(openings[start], level, rng, start.removeprefix(_OPENING))

    def ignored_options(self) -> list[str]:
        settings = self.settings
        return [
            name
            for name in self.options
            if getattr(settings, name) or (settings.theme and name != "level")
        ]

    def warm_up(self, puzzle: Puzzle) -> dict[str, str] | None:
        # A level that a setting forces may be forced on practice too.
        if puzzle.level in (Level.EASY, Level.MEDIUM) or self.settings.level:
            return None
        return {"level": str(Level.EASY.value), "language": puzzle.language.code}

    def targets(self, puzzle: Puzzle) -> Sequence[str]:
        return (_OPENING + puzzle.start,)

    def thumbnail(self, puzzle: Puzzle) -> Sequence[str]:
        return rows(puzzle.board.upper(), puzzle.size)


def _openings(order: Order, settings: BaldaSettings) -> dict[str, Language]:
    """A themed word brings its own size and language, unless a setting gives them."""
    if settings.theme:
        found = {
            _OPENING + word: language
            for word in map(folded, settings.theme)
            for code, language in LANGUAGES.items()
            if language.spells(word) and settings.language in (None, code)
            if len(word) in WIDTHS and settings.size in (None, len(word))
        }
        if not found:
            raise BodyError("None of the targets is in the board's language and fills its row.")
        return found
    language = LANGUAGES[settings.language or order.options.get("language", "en")]
    size = settings.size or SIZES[order.options.get("size", "5x5")]
    if not (words := list(filter(language.spells, order.words(language.word_list).common(size)))):
        raise BodyError(f"No common noun of {size} letters is left to start the board.")
    return {_OPENING + word: language for word in words}


def _turn(turn: Turn, size: int) -> PlayedTurn:
    passed: PlayedWord = {"word": None, "cell": None, "path": []}
    made = _placement(turn.placement, size) if turn.placement else passed
    return {"seat": turn.seat, "points": turn.points, **made}


def _placement(placement: Placement, size: int) -> PlayedWord:
    cell, *path = (list(divmod(cell, size)) for cell in (placement.cell, *placement.path))
    return {"word": placement.word, "cell": cell, "path": path}
