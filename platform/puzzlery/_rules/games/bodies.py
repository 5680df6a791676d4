"""Having a refereed game check a puzzle file's body."""

from collections.abc import Callable, Sequence

import msgspec

from puzzlery._base.games import AnyGame, BrokenGameError, GameCode, refereed
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.content.puzzle_file import PuzzleFile
from puzzlery._rules.games.settings import Values, configured, filter_of, for_new_puzzle
from puzzlery._rules.games.word_filter import filtered, word_test
from puzzlery_games import BodyError, WordList, word_list

# Word lists by name: a site's own, or the built-in ones where there is no site.
Lists = Callable[[str], WordList]


def lists_for(game: AnyGame, lists: Lists) -> Lists:
    """The lists as the game's settings filter them."""
    source = filter_of(game)
    return (lambda name: filtered(lists(name), source)) if source else lists


def current_words(game: AnyGame, body: str, lists: Lists) -> WordList:
    """The list that a puzzle would pin if it opened now."""
    with GameCode(game, "word_list"):
        name = game.word_list(body)
        return WordList() if name is None else lists_for(game, lists)(name)


def targets_in(game: AnyGame, body: str, lists: Lists) -> Sequence[str]:
    with GameCode(game, "parse"):
        puzzle = game.parse(body, current_words(game, body, lists))
    with GameCode(game, "targets"):
        targets = msgspec.convert(list(game.targets(puzzle)), list[str])
    if source := filter_of(game):
        for word in filter(str.isalpha, targets):
            if not word_test(source)(word.lower()):
                line = body[: max(body.lower().find(word.lower()), 0)].count("\n") + 1
                raise BodyError(f"{word.upper()} does not pass wordFilterExp, {source}.", line)
    return targets


def check_body(
    slug: str, file: PuzzleFile, settings: Values, lists: Lists = word_list
) -> tuple[Sequence[str], list[Problem]]:
    """The puzzle's targets, and what is wrong with it. Only a reported game can judge its own."""
    try:
        game = refereed(slug)
        if game is None:
            return (), []
        rules = configured(game, for_new_puzzle(game, settings))
        return targets_in(rules, file.body, lists), list(file.warnings)
    except BrokenGameError as error:
        return (), [file.fault(str(error))]
    except BodyError as error:
        return (), [file.fault(str(error), error.line)]


def fits(game: AnyGame, body: str, settings: Values) -> bool:
    """By the built-in word lists."""
    try:
        targets_in(configured(game, for_new_puzzle(game, settings)), body, word_list)
    except (BodyError, BrokenGameError):
        return False
    return True
