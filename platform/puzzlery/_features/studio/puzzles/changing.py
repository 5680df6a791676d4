"""Generating, moving and voiding puzzles."""

import datetime as dt
import logging
from random import Random

import msgspec

from puzzlery._base.confirmation import Confirmation
from puzzlery._base.db.pool import Lock, take_lock
from puzzlery._base.errors import ConflictError, InvalidError
from puzzlery._base.wire.scheduling import Candidate, VoidedPuzzle, Wish
from puzzlery._catalog.puzzles.store import puzzles_on, targets_of
from puzzlery._features.site import Site
from puzzlery._features.studio.puzzles import previews, store
from puzzlery._features.studio.puzzles.scheduling import refuse_used
from puzzlery._history.reposting import repost
from puzzlery._rules.games import generating

# Live plays of the same boards wait for a step, so it is kept short.
_PLAYERS_A_STEP = 50

_log = logging.getLogger(__name__)


async def propose(site: Site, wish: Wish) -> Candidate:
    """A new puzzle, as a file. Nothing is stored."""
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        content.config(wish.game)
        used = await targets_of(connection, wish.game)
    game = await site.referee.game(wish.game)
    if game is None or not generating.has_generator(game):
        raise InvalidError(f"{wish.game} has no generator. Upload a file.", field="game")
    rule = generating.rule_of(wish.variant, wish.options)
    choice = rule.variant
    if choice and (choice.slug, choice.subvariant_slug) not in content.variants_of(wish.game):
        raise InvalidError(f"{wish.game} has no such variant in production.", field="variant")
    if wrong := generating.wrong_option(game, rule.options):
        raise InvalidError(wrong[1], field="options")
    lists = await site.dictionaries.current()
    new = await site.workers.of_game(wish.game)(
        generating.generate, game, rule, Random(), used, lists
    )
    refuse_used(new.targets, used)
    header = f"---\n{msgspec.json.encode(new.front_matter).decode()}\n---\n"
    return Candidate(header + new.body, new.body, list(new.targets))


async def move(
    site: Site, puzzle_id: int, date: dt.date, confirmation: Confirmation | None = None
) -> None:
    async with site.database.transaction() as connection:
        await take_lock(connection, Lock.SCHEDULE)
        puzzle, today = await store.dated_puzzle(connection, puzzle_id), site.calendar.today()
        if puzzle.date <= today:
            raise ConflictError(f"Puzzle {puzzle_id} is frozen, as its day has opened.", field="id")
        if date < today:
            raise InvalidError(f"date: {date} has passed. Choose {today} or later.", field="date")
        if confirmation:
            confirmation.require(await previews.of_moving(site, connection, puzzle, date))
        await store.set_date(connection, puzzle_id, date)


async def void(site: Site, puzzle_id: int) -> VoidedPuzzle:
    """Safe to repeat, which finishes a voiding that was cut short."""
    async with site.database.transaction() as connection:
        puzzle = await store.dated_puzzle(connection, puzzle_id)
        if puzzle.date > site.calendar.today():
            raise ConflictError(f"Puzzle {puzzle_id} has not opened. Withdraw it.", field="id")
        await store.mark_voided(connection, puzzle_id)
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        posted = await store.boards_posted_to(connection, puzzle)
    if puzzle.date == site.calendar.today() and puzzle.game in content.games:
        try:
            await site.filler.fill_game(content, puzzle.game, puzzle.date)
        except Exception:
            # A broken generator must not leave the results on the boards.
            _log.exception("%s has no replacement for puzzle %s.", puzzle.game, puzzle_id)
    players = sorted(posted)
    for first in range(0, len(players), _PLAYERS_A_STEP):
        step = players[first : first + _PLAYERS_A_STEP]
        async with site.database.transaction() as connection:
            await repost(connection, step, {board for id_ in step for board in posted[id_]})
    async with site.database.connection() as connection:
        others = await puzzles_on(connection, puzzle.date)
    return VoidedPuzzle(puzzle_id, len(players), [p.id for p in others if p.game == puzzle.game])
