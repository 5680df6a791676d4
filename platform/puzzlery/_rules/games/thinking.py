"""Working out the computer's reply in a worker process, which shares no memory with the server."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import msgspec

from puzzlery._base.games import AnyGame, GameCode, refereed
from puzzlery._rules.games.replay import Position, StoredMove
from puzzlery._rules.games.settings import Values, configured
from puzzlery_games import WordList


class Source(NamedTuple):
    """All that is needed to parse an opened puzzle again."""

    game: str
    rules_version: int
    body: str
    settings: bytes
    words: bytes
    added_words: tuple[str, ...]


def parsed(
    game: AnyGame, version: int, settings: Values, body: str, words: WordList
) -> tuple[AnyGame, Any]:
    """The game under the puzzle's rules and settings, and its own form of the puzzle."""
    with GameCode(game, "with_rules"):
        rules = configured(game.with_rules(version), settings)
    with GameCode(game, "parse"):
        return rules, rules.parse(body, words)


def reply_to(
    source: Source, random: Random, moves: Sequence[StoredMove]
) -> Mapping[str, Any] | None:
    """The reply to the last of a play's moves."""
    return Position.replay(*_parsed_source(source), random, moves).think()


@lru_cache(16)
def _parsed_source(source: Source) -> tuple[AnyGame, Any]:
    game = refereed(source.game, expected=True)
    assert game is not None
    words = _word_list(source.words).allowing(source.added_words)
    settings = msgspec.json.decode(source.settings)
    return parsed(game, source.rules_version, settings, source.body, words)


_word_list = lru_cache(2)(WordList)
