"""Which entries of a view make up a page, and their ranks."""

from typing import NamedTuple

from puzzlery._results.leaderboards.cursors import TOP, Cursor
from puzzlery._results.leaderboards.views import Listed, View


class Page(NamedTuple):
    entries: list[Listed]
    more_above: bool
    more_below: bool


async def page_from(view: View, cursor: Cursor | None, limit: int) -> Page:
    found = await view.beyond(cursor or Cursor(TOP, upward=False), limit + 1)
    entries, more = found[:limit], len(found) > limit
    if cursor is not None and cursor.upward:
        return Page(entries[::-1], more_above=more, more_below=True)
    return Page(entries, more_above=cursor is not None, more_below=more)


async def page_around(view: View, centre: Listed, limit: int) -> Page:
    """Centred, and slid at either end of the board so that it stays full."""
    above = await view.beyond(Cursor(centre.place, upward=True), limit)
    below = await view.beyond(Cursor(centre.place, upward=False), limit)
    others = limit - 1
    up = min(len(above), max(others // 2, others - len(below)))
    down = min(len(below), others - up)
    return Page([*above[:up][::-1], centre, *below[:down]], len(above) > up, len(below) > down)


async def ranks_on(view: View, page: Page) -> list[int]:
    """Only the first two results need looking up: a tie may run on above the page."""
    ranks: list[int] = []
    rank_at_top = None if page.more_above else 1
    for row, entry in enumerate(page.entries):
        if row and entry.place.key == page.entries[row - 1].place.key:
            ranks.append(ranks[-1])
        elif rank_at_top is not None:
            ranks.append(rank_at_top + row)
        else:
            ranks.append(await view.rank(entry.place.key))
            if row:
                rank_at_top = ranks[-1] - row
    return ranks
