"""Generating, moving and voiding puzzles."""

import datetime as dt
import logging
from random import Random

from puzzlery._base.confirmation import Confirmation
from puzzlery._base.db.pool import Lock, take_lock
from puzzlery._base.errors import ConflictError, InvalidError
from puzzlery._base.languages import content_json
from puzzlery._base.wire.scheduling import Candidate, VoidedPuzzle, Wish
from puzzlery._catalog.puzzles.game_days import note_open_game
from puzzlery._catalog.puzzles.store import puzzles_on, set_date, targets_of
from puzzlery._features.site import Site
from puzzlery._features.studio.puzzles import previews, store
from puzzlery._features.studio.puzzles.scheduling import refuse_used
from puzzlery._history.voiding import clear_voided_puzzle, mark_puzzle_voided
from puzzlery._rules.games import generating

_log = logging.getLogger(__name__)


async def propose(site: Site, wish: Wish) -> Candidate:
    """A new puzzle, as a file. Nothing is stored."""
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        content.config(wish.game)
        used = await targets_of(connection, wish.game)
    game = await site.referee.game(content, wish.game)
    if game is None or not generating.has_generator(game):
        raise InvalidError(f"{wish.game} has no generator. Upload a file.", field="game")
    rule = generating.rule_of(wish.variant, wish.options)
    choice = rule.variant
    if choice and (choice.slug, choice.subvariant_slug) not in content.variants_of(wish.game):
        raise InvalidError(f"{wish.game} has no such variant in production.", field="variant")
    if wrong := generating.wrong_option(game, rule.options):
        raise InvalidError(wrong[1], field="options")
    lists = await site.dictionaries.current()
    settings = generating.settings_for(content, wish.game, rule)
    new = await site.referee.generate(wish.game, rule, Random(), used, lists, settings)
    # A themed list is short, so its words have to come round again.
    refuse_used([] if new.settings.get("targets") else new.targets, used)
    header = f"---\n{content_json(new.front_matter).decode()}\n---\n"
    return Candidate(header + new.body, new.body, list(new.targets))


async def move(
    site: Site, puzzle_id: int, date: dt.date, confirmation: Confirmation | None = None
) -> None:
    async with site.database.transaction() as connection:
        await take_lock(connection, Lock.SCHEDULE)
        puzzle, today = await store.dated_puzzle(connection, puzzle_id), site.calendar.today()
        if puzzle.has_opened(today):
            raise ConflictError(f"Puzzle {puzzle_id} is frozen, as its day has opened.", field="id")
        if date < today:
            raise InvalidError(f"date: {date} has passed. Choose {today} or later.", field="date")
        if confirmation:
            confirmation.require(await previews.of_moving(site, connection, puzzle, date))
        await set_date(connection, puzzle_id, date)
        if date == today:
            content = (await site.revisions.production(connection)).content
            await note_open_game(connection, content, puzzle.game, today)


async def void(site: Site, puzzle_id: int) -> VoidedPuzzle:
    """Safe to repeat."""
    async with site.database.transaction() as connection:
        puzzle = await store.dated_puzzle(connection, puzzle_id)
        if not puzzle.has_opened(site.calendar.today()):
            raise ConflictError(f"Puzzle {puzzle_id} has not opened. Withdraw it.", field="id")
        voiding = await mark_puzzle_voided(connection, puzzle_id)
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        players = await store.count_daily_players(connection, puzzle)
    if puzzle.date >= site.calendar.today() and puzzle.game in content.games:
        try:
            await site.filler.fill_game(content, puzzle.game, puzzle.date)
        except Exception:
            # A broken generator must not leave the results on the boards.
            _log.exception("%s has no replacement for puzzle %s.", puzzle.game, puzzle_id)
    is_done = await clear_voided_puzzle(site, voiding)
    async with site.database.connection() as connection:
        others = await puzzles_on(connection, puzzle.date)
    replacements = [other.id for other in others if other.game == puzzle.game]
    return VoidedPuzzle(puzzle_id, players, replacements, pending=not is_done)
