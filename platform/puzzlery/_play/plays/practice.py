"""A generated puzzle for one player, on no date."""

import datetime as dt
from random import Random

from puzzlery._base.errors import InvalidError
from puzzlery._base.wire.plays import Practice
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.rate_limits import Limit
from puzzlery._catalog.plays.matches import start_match
from puzzlery._catalog.plays.store import NewPlay, start_practice
from puzzlery._catalog.puzzles.described import described
from puzzlery._catalog.puzzles.store import insert_puzzle, lend_personal
from puzzlery._catalog.revisions.public import is_secret
from puzzlery._play.plays import gates
from puzzlery._rules.content.layout import Address
from puzzlery._rules.games import generating

PRACTICE_PUZZLES = Limit("practice puzzles from this address", 100, dt.timedelta(minutes=10))


class RematchTakenError(Exception):
    """Another request began the rematch first."""


async def start(
    catalog: Catalog,
    player_id: int,
    slug: str,
    wanted: Practice,
    *,
    is_match: bool = False,
    rematch_of: int | None = None,
) -> DailyPuzzle:
    rule = generating.rule_of(wanted.variant, wanted.options)
    choice = rule.variant
    address = Address(slug, choice.slug, choice.subvariant_slug) if choice else None
    async with catalog.database.connection() as connection:
        content = (await catalog.revisions.production(connection)).content
        await gates.admit(connection, catalog, content, player_id, slug)
        is_offered = address is None or (
            address in content.variants
            and not await is_secret(connection, content, address, catalog.calendar.today())
        )
    content.config(slug)
    game = await catalog.referee.game(content, slug)
    if game is None or not generating.has_generator(game):
        raise InvalidError(f"{slug} cannot make puzzles of its own.", field="game")
    if is_match and not generating.has_matches(game):
        raise InvalidError(f"{slug} is not a game for two.", field="game")
    if wrong := generating.wrong_option(game, rule.options):
        raise InvalidError(f"options: {wrong[1]}", field=f"options.{wrong[0]}")
    if not is_offered:
        raise InvalidError(f"variant: {slug} has no {wanted.variant!r}.", field="variant")

    lists = await catalog.dictionaries.current()
    # It avoids no daily's target, since what never comes up here would be a clue.
    settings = generating.settings_for(content, slug, rule)
    try:
        new = await catalog.referee.generate(slug, rule, Random(), (), lists, settings)
    except generating.NoPuzzleError as error:
        if not (settings and rule.options):
            raise
        raise InvalidError(f"options: {error.cause}", field="options") from None
    async with catalog.database.transaction() as connection:
        puzzle = await insert_puzzle(
            connection,
            slug,
            None,
            new.front_matter,
            new.body,
            refereed=True,
            generated=True,
            settings=new.settings,
        )
        if wanted.personal:
            await lend_personal(connection, player_id, game.word_list(new.body), puzzle.id)
        play = NewPlay.now(catalog.calendar, player_id, puzzle.id, "practice")
        if not is_match:
            await start_practice(connection, play)
        elif not await start_match(connection, play, wanted, rematch_of):
            raise RematchTakenError
    return described(puzzle, content)
