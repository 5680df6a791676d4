"""What the augmentations make of the deeds that the game has just reported. Nothing is stored."""

import datetime as dt
from typing import Any

from msgspec.structs import replace

from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._cli.dev.wire import Reported
from puzzlery._cli.dev.workbench import Game, config_path
from puzzlery._features.studio.editor.trying import TriedPlay, try_play
from puzzlery._features.studio.editor.wire import Trial
from puzzlery._rules.evaluation.deeds import DeedError, read_deeds
from puzzlery._rules.evaluation.evaluate import post_to_boards, start
from puzzlery._rules.evaluation.explanation import explain


def try_report(game: Game, puzzle: Puzzle, reported: Reported, now: dt.datetime) -> dict[str, Any]:
    """What the template shows."""
    rules = game.content.resolve(game.slug, puzzle.front_matter)
    try:
        deeds = read_deeds(reported.deeds, rules.augmentations.deeds)
    except DeedError as error:
        return {"refusal": error.fault}
    if reported.moment != "after":
        play = TriedPlay(puzzle, now, replace(deeds, solved=reported.solved))
        return try_play(game.config, Trial(config_path(game.slug), {}), play, now)
    boards = [board for board in rules.augmentations.leaderboards if board.post_completion]
    effects = start(deeds)
    post_to_boards(boards, effects)
    return {
        "posted": [
            {"title": posting.board.display_name, "formatted": posting.formatted}
            for posting in effects.postings
        ],
        "explanations": explain(effects),
        "titles": {board.stable_id: board.display_name for board in boards},
    }
