"""Choosing the settings and the word list that a puzzle keeps once it opens."""

import logging
from typing import Any

from puzzlery._base.games import AnyGame
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._rules.games.bodies import Lists, current_words, targets_in
from puzzlery._rules.games.settings import Values, configured, for_new_puzzle, usable
from puzzlery_games import BodyError
from puzzlery_games._stored_words import Blob, blobs_of

_log = logging.getLogger(__name__)


def to_pin(
    game: AnyGame, puzzle: Puzzle, body: str, lists: Lists, *, wanted: Values, earlier: Values
) -> tuple[dict[str, Any], list[Blob]]:
    """`wanted` is what content asks for now, and `earlier` what the body was made for.

    A deploy may have changed the settings so that the body no longer fits, as a five-letter word
    does not fit a `wordLength` of 4. The puzzle then keeps the earlier ones and stays playable.
    """
    settings = dict(earlier)
    if usable(game, wanted) != earlier:
        try:
            newer = for_new_puzzle(game, wanted)
            targets_in(configured(game, newer), body, lists)
            settings = newer
        except BodyError:
            # The cause is left out, because it may quote the answer.
            _log.warning("Puzzle %s does not fit the new settings, and keeps its own.", puzzle.id)
    return settings, blobs_of(current_words(configured(game, settings), body, lists))
