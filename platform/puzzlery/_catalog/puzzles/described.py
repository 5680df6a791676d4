from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._rules.content.content import Content


def described(puzzle: Puzzle, content: Content) -> DailyPuzzle:
    """A puzzle as the API lists it."""
    rules = content.resolve(puzzle.game, puzzle.front_matter)
    return DailyPuzzle(
        id=puzzle.id,
        game=puzzle.game,
        display_name=rules.display_name,
        emoji=rules.emoji,
        short_description=rules.short_description,
        author=rules.author,
        imported=puzzle.is_placeholder,
    )
