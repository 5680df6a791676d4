"""What a designer is asked before the calendar changes."""

import datetime as dt
from collections.abc import Sequence

from puzzlery._base.confirmation import Preview, shortened
from puzzlery._base.db.pool import Connection
from puzzlery._catalog.puzzles.store import puzzles_on
from puzzlery._catalog.referee.store import frozen
from puzzlery._features.site import Site
from puzzlery._features.studio.puzzles import store
from puzzlery._features.studio.puzzles.month import name_of
from puzzlery._rules.games.bodies import fits

_FROZEN = "It cannot be moved or withdrawn afterwards, only voided."


async def of_adding(
    connection: Connection,
    game: str,
    opening: Sequence[tuple[str, dt.date]],
    redated: Sequence[str],
    today: dt.date,
) -> Preview:
    """`opening` has the name and date of each puzzle whose day has opened already.

    `redated` tells of the files whose own dates would be ignored.
    """
    what = "this puzzle" if len(opening) == 1 else f"these {len(opening):,} puzzles"
    dates = sorted({date for _, date in opening})
    if today in dates:
        question = f"Open {what} to players now?"
    else:
        question = f"Add {what} on a day that has passed?"
    effects = [
        f"{name} goes on Today, {date}, at once."
        if date == today
        else f"{name} joins the archive of {date}."
        for name, date in opening
    ]
    company = [
        warning if len(dates) == 1 else f"{date}: {warning}"
        for date in dates
        for warning in await _company(connection, game, date)
    ]
    warnings = [_FROZEN, *shortened(redated), *shortened(company)]
    return Preview(question, "Add it now", shortened(effects), warnings, state=len(opening))


def of_ignoring_dates(redated: Sequence[str]) -> Preview:
    """The calendar's links fill in a day, which could put a month of dated files all on it."""
    advice = "To keep each file's own date, go back and clear the day."
    question = "Use the day that you chose, and ignore the dates in the files?"
    return Preview(question, "Use my day", shortened(redated), aside=advice, state=redated)


async def of_moving(
    site: Site, connection: Connection, puzzle: store.Listed, date: dt.date
) -> Preview:
    question = f"Move {await _title(site, connection, puzzle)} from {puzzle.date} to {date}?"
    warnings = await _company(connection, puzzle.game, date, besides=puzzle.id)
    warnings += await _misfit(site, connection, puzzle, date)
    if date > site.calendar.today():
        return Preview(question, "Move it", ["Players will get it as that day opens."], warnings)
    effects = ["That is today, so it opens to players at once."]
    return Preview(question, "Open it now", effects, [_FROZEN, *warnings])


async def of_withdrawing(site: Site, puzzle_id: int) -> Preview:
    async with site.database.connection() as connection:
        puzzle = await store.dated_puzzle(connection, puzzle_id)
        question = f"Withdraw {await _title(site, connection, puzzle)} from {puzzle.date}?"
    return Preview(question, "Delete it", ["It is deleted, and this cannot be undone."])


async def of_voiding(site: Site, puzzle_id: int) -> Preview:
    async with site.database.connection() as connection:
        puzzle = await store.dated_puzzle(connection, puzzle_id)
        question = f"Void {await _title(site, connection, puzzle)} of {puzzle.date} for good?"
    effects = [
        "Nobody can play it any more, and its results leave boards, bests, news and site stats.",
        "Nobody loses a streak.",
    ]
    finished = f"Players who have finished it: {puzzle.completions:,}."
    return Preview(question, "Void it", effects, aside=finished, state=puzzle.voided)


async def _title(site: Site, connection: Connection, puzzle: store.Listed) -> str:
    content = (await site.revisions.production(connection)).content
    return f"{name_of(content, puzzle.game, puzzle.front_matter)} (puzzle {puzzle.id})"


async def _misfit(
    site: Site, connection: Connection, puzzle: store.Listed, date: dt.date
) -> list[str]:
    """A warning if an event gives that day settings which the puzzle's body does not fit."""
    content = (await site.revisions.production(connection)).content
    game = content.code(puzzle.game)
    if game is None or not content.events.settings_on(puzzle.game, date):
        return []
    settings = content.settings_of(puzzle.game, puzzle.front_matter, date)
    if await site.workers.quick(fits, game, (await frozen(connection, puzzle.id)).body, settings):
        return []
    return ["It does not fit the settings of that day's event, so it will be played without them."]


async def _company(
    connection: Connection, game: str, date: dt.date, besides: int | None = None
) -> list[str]:
    """A warning if the game already has puzzles that day, since a new one replaces none."""
    others = [
        str(each.id)
        for each in await puzzles_on(connection, date)
        if each.game == game and each.id != besides and not each.is_placeholder
    ]
    listed = f"puzzle {others[0]}" if len(others) == 1 else f"puzzles {', '.join(others)}"
    return [f"The game already has {listed} that day, which players will get too."] * bool(others)
