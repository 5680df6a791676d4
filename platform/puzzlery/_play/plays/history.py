"""A player's own plays, a page at a time."""

from puzzlery._base.cursors import NEWEST, Place
from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.cards import ListedPlay, Plays
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.plays.history import Wanted, plays_before
from puzzlery._catalog.plays.store import plays_by_id
from puzzlery._catalog.puzzles.store import puzzles_by_id
from puzzlery._play.plays.cards import summary_of
from puzzlery._play.plays.results import what_is_voided


async def history_of(
    connection: Connection,
    catalog: Catalog,
    player_id: int,
    wanted: Wanted,
    cursor: str | None,
    limit: int,
) -> Plays:
    """`connection` must be a snapshot. A game that the site no longer offers is left out."""
    before = Place.decode(cursor) if cursor else NEWEST
    content = (await catalog.revisions.production(connection)).content
    if wanted.game is not None:
        content.config(wanted.game)
    found = await plays_before(connection, player_id, content.games, wanted, before, limit + 1)
    page = dict(found[:limit])
    plays = await plays_by_id(connection, page)
    puzzles = await puzzles_by_id(connection, {play.puzzle_id for play in plays.values()})
    now, listed = catalog.calendar.now(), []
    for play in map(plays.__getitem__, page):
        puzzle = puzzles[play.puzzle_id]
        rules = content.resolve(puzzle.game, puzzle.front_matter)
        kind = play.kind_at(now, catalog.calendar, puzzle.date)
        # Plays that were themselves voided are not listed.
        voided = what_is_voided(play, puzzle, is_play_voided=False)
        listed.append(
            ListedPlay(
                id=play.id,
                puzzle_id=puzzle.id,
                game=puzzle.game,
                display_name=rules.display_name,
                emoji=rules.emoji,
                date=puzzle.date,
                kind=play.receipt.completion.kind if play.receipt else kind,
                status=play.status,
                started_at=play.started_at,
                finished_at=play.finished_at,
                solved=page[play.id],
                summary=[] if voided else summary_of(play, content, puzzle),
                voided=voided,
            )
        )
    has_older = len(found) > limit
    return Plays(
        listed, Place(listed[-1].started_at, listed[-1].id).encode() if has_older else None
    )
