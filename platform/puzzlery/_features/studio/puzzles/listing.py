"""What is on the calendar, as the API lists it for designers."""

import datetime as dt

from puzzlery._base.errors import InvalidError
from puzzlery._base.wire.puzzles import CalendarPuzzle
from puzzlery._features.site import Site
from puzzlery._features.studio.puzzles import store
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.names import title_of

MAX_LISTED_PUZZLES = 10_000


async def list_puzzles(
    site: Site, game: str | None, first: dt.date, last: dt.date
) -> list[CalendarPuzzle]:
    if first > last:
        raise InvalidError(f"from: {first} is after {last}.", field="from")
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        puzzles = await store.in_date_order(connection, game, first, last, MAX_LISTED_PUZZLES + 1)
    if game is not None and not puzzles:
        content.config(game)  # A misspelt game must not look like an empty calendar.
    if len(puzzles) > MAX_LISTED_PUZZLES:
        advice = "Ask for fewer days, or for one game."
        message = f"from: These days have more than {MAX_LISTED_PUZZLES:,} puzzles. {advice}"
        raise InvalidError(message, field="from")
    today = site.calendar.today()
    return [_described(content, puzzle, today) for puzzle in puzzles]


def _described(content: Content, puzzle: store.Listed, today: dt.date) -> CalendarPuzzle:
    # The puzzles of a game stay on the calendar after its config is deleted.
    is_known = puzzle.game in content.games
    rules = content.resolve(puzzle.game, puzzle.front_matter) if is_known else None
    return CalendarPuzzle(
        id=puzzle.id,
        game=puzzle.game,
        display_name=rules.display_name if rules else title_of(puzzle.game),
        emoji=rules.emoji if rules else None,
        short_description=rules.short_description if rules else None,
        author=rules.author if rules else None,
        editors_note=rules.editors_note if rules else None,
        imported=puzzle.imported,
        date=puzzle.date,
        opened=puzzle.has_opened(today),
        generated=puzzle.generated,
        voided=puzzle.voided,
    )
