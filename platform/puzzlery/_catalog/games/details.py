"""All that a client needs in order to offer one game: its help and its schemas."""

from msgspec.structs import asdict

from puzzlery._base.db.pool import Connection
from puzzlery._base.games import AnyGame, GameCode, refereed, schema_of, settings_schema
from puzzlery._base.web.text import strings_in
from puzzlery._base.wire.games import GameDetails, GameSchemas
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.games.listing import listed_game
from puzzlery._catalog.hosted.package import HELP
from puzzlery._catalog.hosted.store import build_file
from puzzlery._catalog.referee.store import is_refereed
from puzzlery._catalog.revisions.public import public_content


async def game_details(
    connection: Connection, catalog: Catalog, slug: str, language: str
) -> GameDetails:
    """Raises BrokenGameError."""
    content = await public_content(connection, catalog.revisions, catalog.calendar.today())
    config = content.config(slug)
    needs_code = content.has_code(slug) or await is_refereed(connection, slug)
    game = refereed(slug, expected=True) if needs_code else None
    own_help = content.resolve(slug).help
    return GameDetails(
        **asdict(listed_game(content, slug, language)),
        description=config.game.description,
        help=own_help or await _usual_help(connection, game, content.builds.get(slug), language),
        schemas=_schemas(slug, game) if game else GameSchemas(),
    )


async def _usual_help(
    connection: Connection, game: AnyGame | None, build: str | None, language: str
) -> str | None:
    if game:
        with GameCode(game, "help"):
            return "\n\n".join(strings_in(game.browser, language)["help"])
    data = await build_file(connection, build, HELP) if build else None
    return data.decode() if data else None


def _schemas(slug: str, game: AnyGame) -> GameSchemas:
    with GameCode(game, "schemas"):
        return GameSchemas(
            move=schema_of(game.move_type),
            result=schema_of(game.result_type),
            view=schema_of(game.view_type),
            # A game that declares no settings is given any that a designer writes.
            settings=settings_schema(slug) or {"type": "object"},
        )
