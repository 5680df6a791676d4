from puzzlery._base.languages import one_line
from puzzlery._base.wire.news import NewsPuzzle
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._rules.content.content import Content


def named(puzzle: Puzzle, content: Content) -> NewsPuzzle:
    """A puzzle as news mentions it. Its game must be one that the site offers."""
    rules = content.resolve(puzzle.game, puzzle.front_matter)
    name = one_line(rules.display_name)
    return NewsPuzzle(puzzle.id, puzzle.game, name, puzzle.date, content.is_playable(puzzle.game))
