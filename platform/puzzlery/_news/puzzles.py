from puzzlery._content.content import Content
from puzzlery._dailies.store import Puzzle
from puzzlery._news.wire import NewsPuzzle


def named(puzzle: Puzzle, content: Content) -> NewsPuzzle:
    """A puzzle as news mentions it. Its game must be one that the site offers."""
    rules = content.resolve(puzzle.game, puzzle.front_matter)
    return NewsPuzzle(puzzle.id, puzzle.game, rules.display_name.replace("|", ""), puzzle.date)
