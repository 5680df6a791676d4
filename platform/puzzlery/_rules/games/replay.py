"""A play is its list of moves. This turns that list back into a state."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from puzzlery._base.errors import InvalidError
from puzzlery._base.files.machine_json import misfit
from puzzlery._base.games import AnyGame, GameCode, has_computer
from puzzlery._base.wire.completions import Deed
from puzzlery._rules.games.settings import filter_of
from puzzlery._rules.games.word_filter import word_test
from puzzlery_games import Deed as GameDeed
from puzzlery_games import IllegalMoveError, Outcome


class UnknownWordError(InvalidError):
    """A move that only the word list ruled out."""

    def __init__(self, message: str, code: str, word: str) -> None:
        super().__init__(message, field="move", code=code)
        self.word = word


class FilteredWordError(UnknownWordError):
    """A word that the puzzle's `wordFilterExp` rules out, whether or not the list has it."""

    def __init__(self, word: str) -> None:
        super().__init__(f"This puzzle's rules do not allow {word.upper()}.", "filtered", word)


class StoredMove(NamedTuple):
    play_id: int
    number: int
    seconds: float
    move: Any
    reply: Mapping[str, Any] | None = None
    # In a team: who made it, and its index among that seat's moves.
    seat: int | None = None
    seat_index: int | None = None


class Position(msgspec.Struct, frozen=True):
    game: AnyGame
    state: Any
    # The last move's result and time.
    result: Mapping[str, Any]
    seconds: float
    is_match: bool

    @classmethod
    def replay(
        cls,
        game: AnyGame,
        puzzle: Any,
        random: Random,
        moves: Iterable[StoredMove],
        is_match: bool = False,
    ) -> "Position":
        start = game.start_match if is_match else game.start
        with GameCode(game, "start"):
            position = cls(game, start(puzzle, random), {}, 0.0, is_match)
        return position.after_all(moves)

    def after_all(self, moves: Iterable[StoredMove]) -> "Position":
        position = self
        for move in moves:
            position = position.after(move.move, move.seconds).after_reply(move.reply)
        return position

    def after(self, move: Any, seconds: float) -> "Position":
        """Raises InvalidError for a move that is malformed or illegal."""
        try:
            with GameCode(self.game, "apply"):
                state, result = self.game.apply(self.state, self._decoded(move), seconds)
        except IllegalMoveError as error:
            if error.unknown_word:
                if (source := filter_of(self.game)) and not word_test(source)(error.unknown_word):
                    raise FilteredWordError(error.unknown_word) from None
                raise UnknownWordError(str(error), error.code, error.unknown_word) from None
            raise InvalidError(str(error), field="move", code=error.code) from None
        return Position(self.game, state, result, seconds, self.is_match)

    def _decoded(self, move: Any) -> Any:
        try:
            return msgspec.convert(move, self.game.move_type)
        except msgspec.ValidationError as error:
            fault = misfit(str(error), within="move")
            raise InvalidError(str(fault), field=fault.field, code="malformed") from None

    def after_reply(self, reply: Mapping[str, Any] | None) -> "Position":
        if reply is None:
            return self
        with GameCode(self.game, "apply_reply"):
            return replace(self, state=self.game.apply_reply(self.state, reply))

    @property
    def has_computer(self) -> bool:
        return not self.is_match and has_computer(self.game)

    def turn(self) -> int:
        with GameCode(self.game, "turn"):
            return (0, 1).index(self.game.turn(self.state))

    def think(self) -> Mapping[str, Any] | None:
        """The reply as a replay will read it, so that both see the same."""
        with GameCode(self.game, "think"):
            reply = None if self.outcome() else self.game.think(self.state)
            return plain(reply) if reply is not None else None

    def view(self) -> dict[str, Any]:
        with GameCode(self.game, "view"):
            return dict(self.game.view(self.state))

    def outcome(self) -> Outcome | None:
        with GameCode(self.game, "outcome"):
            return self.game.outcome(self.state, self.seconds)

    def deeds_so_far(self) -> list[Deed]:
        with GameCode(self.game, "deeds_so_far"):
            return _reported(self.game.deeds_so_far(self.state, self.seconds))

    def review(self) -> dict[str, Any] | None:
        with GameCode(self.game, "review"):
            found = self.game.review(self.state)
            return None if found is None else dict(found)


def deeds_of(outcome: Outcome) -> list[Deed]:
    return _reported(outcome.deeds)


def _reported(deeds: Iterable[GameDeed]) -> list[Deed]:
    return [Deed(deed.id, plain(deed.value), deed.text, deed.persist) for deed in deeds]


def plain(value: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
