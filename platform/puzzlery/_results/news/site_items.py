"""Today's puzzles and yesterday's winners. They are never stored, so they cannot go stale."""

from collections.abc import Collection

from puzzlery._base.calendar import DAY, Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.news import SiteItem
from puzzlery._catalog.puzzles.store import Puzzle, puzzles_on
from puzzlery._results.leaderboards import views
from puzzlery._results.leaderboards.board import Board
from puzzlery._results.leaderboards.board_page import BoardQuery, read_board
from puzzlery._results.leaderboards.cursors import TOP, Cursor
from puzzlery._results.leaderboards.keys import just_after
from puzzlery._results.news import store
from puzzlery._results.news.puzzles import named
from puzzlery._rules.content.content import Content
from puzzlery._rules.evaluation.recognition import SPOILER

_WINNERS_NAMED = 3


async def site_items(
    connection: Connection,
    calendar: Calendar,
    content: Content,
    reader_id: int | None,
    apart: Collection[int],
) -> list[SiteItem]:
    """`apart` are the players whom the reader must not see."""
    today = calendar.today()
    added_at = await store.added_at(connection, today)
    items = [
        SiteItem(
            id=f"puzzle:{puzzle.id}",
            kind="puzzle",
            created_at=max(calendar.opens_at(today), min(added_at[puzzle.id], calendar.now())),
            puzzle=named(puzzle, content),
        )
        for puzzle in await puzzles_on(connection, today)
        if content.offers(puzzle.game) and puzzle.id in added_at and not puzzle.is_placeholder
    ]
    if calendar.last_closed() >= today - DAY:
        # Reversed, so that each game goes by its first puzzle.
        firsts = {p.game: p for p in (await puzzles_on(connection, today - DAY))[::-1]}
        for game in sorted(filter(content.offers, firsts)):
            item = await _winners(connection, calendar, content, firsts[game], reader_id, apart)
            items += [item] if item else []
    return items


async def _winners(
    connection: Connection,
    calendar: Calendar,
    content: Content,
    puzzle: Puzzle,
    reader_id: int | None,
    apart: Collection[int],
) -> SiteItem | None:
    configs = content.resolve(puzzle.game, puzzle.front_matter).augmentations.leaderboards
    daily = [each for each in configs if not each.hidden and each.rotation in (None, "Daily")]
    if not daily or puzzle.date is None:
        return None
    stable_id = min(daily, key=lambda config: config.sort_value or 0).stable_id
    boards = await views.boards_covering(connection, stable_id, puzzle.date)
    if not boards or boards[0].period.rotation != "Daily":
        return None
    tied, unseen = await _count_winners(connection, boards[0], apart)
    if tied == unseen:
        return None
    query = BoardQuery(
        stable_id=stable_id, date=puzzle.date, viewer_id=reader_id, limit=_WINNERS_NAMED + unseen
    )
    board = await read_board(connection, content, calendar.today(), query)
    winners = [e for e in board.entries if e.rank == 1 and e.player.id not in apart]
    if board.rotation != "Daily" or not (shown := winners[:_WINNERS_NAMED]):
        return None
    return SiteItem(
        id=f"winners:{puzzle.date}:{stable_id}",
        kind="winners",
        created_at=calendar.closes_at(puzzle.date),
        player=shown[0].player,
        puzzle=named(puzzle, content),
        stable_id=stable_id,
        title=board.display_name,
        text=shown[0].formatted,
        value=shown[0].value,
        guarded=SPOILER in shown[0].formatted,
        winners=shown,
        more_winners=tied - unseen - len(shown),
    )


async def _count_winners(
    connection: Connection, board: Board, apart: Collection[int]
) -> tuple[int, int]:
    """How many share first place, and how many of those the reader must not see."""
    everyone = views.Everyone(connection, board)
    first = await everyone.beyond(Cursor(TOP, upward=False), 1)
    if not first:
        return 0, 0
    worse = just_after(first[0].place.key)
    unseen = await views.Among.load(connection, board, apart)
    return await everyone.rank(worse) - 1, await unseen.rank(worse) - 1
