"""Playing under staging's rules."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from puzzlery._base.errors import ConflictError, InvalidError, NotFoundError
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._catalog.plays.store import NewPlay, practice_play, start_practice
from puzzlery._catalog.puzzles.described import described
from puzzlery._catalog.puzzles.store import insert_copy, insert_puzzle, puzzles_by_id
from puzzlery._catalog.referee.store import frozen
from puzzlery._features.site import Site
from puzzlery._rules.content.structs import FrontMatter, ScheduleRule
from puzzlery._rules.games import generating


async def stage_play(site: Site, player_id: int, puzzle_id: int) -> DailyPuzzle:
    """On a dateless copy, so that the real puzzle is not opened, pinned or counted."""
    async with site.database.transaction() as connection:
        puzzle = (await puzzles_by_id(connection, [puzzle_id])).get(puzzle_id)
        private = await practice_play(connection, puzzle_id)
        if puzzle is None or not (puzzle.date or (private and private.has_seat_for(player_id))):
            raise NotFoundError(f"There is no puzzle {puzzle_id}.", field="id")
        if puzzle.is_placeholder:
            raise ConflictError(f"Puzzle {puzzle_id} only holds imported history.", field="id")
        content = (await site.revisions.staging(connection)).content
        original, front_matter = await frozen(connection, puzzle_id), puzzle.front_matter
        # The copy has no date, so it carries the settings of its day's events itself.
        if puzzle.date and (of_events := content.events.settings_on(puzzle.game, puzzle.date)):
            own = front_matter.augmentations
            own = replace(own, force_game_settings=own.force_game_settings | of_events)
            front_matter = replace(front_matter, augmentations=own)
        copy = await insert_copy(connection, puzzle, front_matter, original.body, original.settings)
        play = NewPlay.now(site.calendar, player_id, copy.id, "staging")
        await start_practice(connection, play)
        return described(copy, content)


async def stage_new_puzzle(
    site: Site, player_id: int, slug: str, front_matter: FrontMatter, options: Mapping[str, str]
) -> DailyPuzzle:
    """Generates a private puzzle with this front-matter, and begins it."""
    async with site.database.connection() as connection:
        content = (await site.revisions.staging(connection)).content
    content.config(slug)
    game = await site.referee.game(content, slug)
    if game is None or not generating.has_generator(game):
        raise InvalidError(f"{slug} has no generator. Play one of its puzzles.", field="game")
    choice = front_matter.variant
    if choice and (choice.slug, choice.subvariant_slug) not in content.variants_of(slug):
        raise InvalidError("Staging has no such variant. Save it first.", field="variant")
    if wrong := generating.wrong_option(game, options):
        raise InvalidError(wrong[1], field="options")
    new = await site.referee.generate(
        slug,
        ScheduleRule(variant=choice, options=dict(options)),
        Random(),
        (),
        await site.dictionaries.current(),
        content.settings_of(slug, front_matter),
    )
    async with site.database.transaction() as connection:
        puzzle = await insert_puzzle(
            connection,
            slug,
            None,
            front_matter,
            new.body,
            refereed=True,
            generated=True,
            settings=new.settings,
        )
        play = NewPlay.now(site.calendar, player_id, puzzle.id, "staging")
        await start_practice(connection, play)
    return described(puzzle, content)
