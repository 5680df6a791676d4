"""Having a refereed game check a puzzle file's body."""

from collections.abc import Callable, Sequence

import msgspec

from puzzlery._base.games import AnyGame, BrokenGameError, GameCode, refereed
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.content.puzzle_file import PuzzleFile
from puzzlery_games import BodyError, WordList, word_list

# Word lists by name: a site's own, or the built-in ones where there is no site.
Lists = Callable[[str], WordList]


def current_words(game: AnyGame, body: str, lists: Lists) -> WordList:
    """The list that a puzzle would pin if it opened now."""
    with GameCode(game, "word_list"):
        name = game.word_list(body)
        return WordList() if name is None else lists(name)


def targets_in(game: AnyGame, body: str, lists: Lists) -> Sequence[str]:
    with GameCode(game, "parse"):
        puzzle = game.parse(body, current_words(game, body, lists))
    with GameCode(game, "targets"):
        return msgspec.convert(list(game.targets(puzzle)), list[str])


def check_body(
    slug: str, file: PuzzleFile, lists: Lists = word_list
) -> tuple[Sequence[str], list[Problem]]:
    """The puzzle's targets, and what is wrong with it. Only a reported game can judge its own."""
    try:
        game = refereed(slug)
        return (targets_in(game, file.body, lists) if game else ()), []
    except BrokenGameError as error:
        return (), [Problem(file.file, file.body_line, 1, "error", str(error))]
    except BodyError as error:
        return (), [Problem(file.file, file.body_line + error.line - 1, 1, "error", str(error))]
