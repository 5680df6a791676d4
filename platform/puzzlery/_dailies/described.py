from puzzlery._content.content import Content
from puzzlery._dailies.store import Puzzle
from puzzlery._wire import DailyPuzzle


def described(puzzle: Puzzle, content: Content) -> DailyPuzzle:
    """A puzzle as the API lists it."""
    rules = content.resolve(puzzle.game, puzzle.front_matter)
    return DailyPuzzle(
        id=puzzle.id,
        game=puzzle.game,
        display_name=rules.display_name,
        emoji=rules.emoji,
        short_description=rules.short_description,
        imported=puzzle.is_placeholder,
    )
