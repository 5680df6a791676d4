"""The list of games, and what each offers for practice."""

from collections.abc import Collection
from typing import Any

from puzzlery._base.db.pool import Connection
from puzzlery._base.games import AnyGame, BrokenGameError, GameCode, working
from puzzlery._base.web.text import strings_in
from puzzlery._base.wire.games import (
    Choice,
    GameKind,
    GameOption,
    GameTool,
    ListedGame,
    PracticeOffer,
)
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.hosted.package import ICON
from puzzlery._catalog.hosted.sandbox import folder_of
from puzzlery._catalog.referee.store import refereed_games
from puzzlery._catalog.revisions.public import public_content
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.game_order import hue_of, offered_games
from puzzlery._rules.content.offerings import offerings
from puzzlery._rules.games.generating import has_generator, has_matches
from puzzlery._rules.games.settings import configured
from puzzlery_games import BodyError


async def listed_games(connection: Connection, catalog: Catalog, language: str) -> list[ListedGame]:
    """A game whose code is broken or missing is left out."""
    content = await public_content(connection, catalog.revisions, catalog.calendar.today())
    needs_code = {*filter(content.has_code, content.games), *await refereed_games(connection)}
    return [
        listed_game(content, slug, language)
        for slug in offered_games(content)
        if slug not in needs_code or working(slug)
    ]


def listed_game(content: Content, slug: str, language: str) -> ListedGame:
    """`content` must be the public content, since this names its variants."""
    rules, game = content.resolve(slug), content.code(slug)
    return ListedGame(
        game=slug,
        display_name=rules.display_name,
        emoji=rules.emoji,
        short_description=rules.short_description,
        kind=kind_of(content, slug),
        hue=hue_of(content, slug),
        icon=icon_of(content, slug),
        practice=_practice(content, slug, game, language) if game and has_generator(game) else None,
        tools=_tools(game, language) if game else [],
        teams=game is not None and game.has_teams,
    )


def kind_of(content: Content, slug: str) -> GameKind:
    if content.has_code(slug):
        return "refereed"
    return "hosted" if slug in content.builds else "reported"


def icon_of(content: Content, slug: str) -> str | None:
    build = content.builds.get(slug)
    return folder_of(build) + ICON if build and content.games[slug].game.icon_path else None


def tool_pages(game: AnyGame, language: str) -> dict[str, dict[str, Any]]:
    """The text of each tool that has a page."""
    names = (name for name in game.tools if (game.browser / f"{name}.js").is_file())
    return {name: strings_in(game.browser, language, f"{name}.") for name in names}


def _tools(game: AnyGame, language: str) -> list[GameTool]:
    titles = {name: text.get("title", name) for name, text in tool_pages(game, language).items()}
    return [GameTool(name, titles.get(name)) for name in game.tools]


def _practice(content: Content, slug: str, game: AnyGame, language: str) -> PracticeOffer:
    text = strings_in(game.browser, language)
    forms = {
        "/".join(filter(None, (form.variant, form.subvariant))): form
        for form in offerings(content, slug)
    }
    variants = [Choice(value, form.display_name) for value, form in forms.items() if value]
    ignored = {value: _ignored_options(game, form) for value, form in forms.items()}
    options = [
        GameOption(
            name,
            text.get(f"option.{name}", name),
            [Choice(value, text.get(f"option.{name}.{value}", value)) for value in values],
            [value for value in forms if name in ignored[value]],
        )
        for name, values in game.options.items()
    ]
    return PracticeOffer(variants, options, has_matches(game))


def _ignored_options(game: AnyGame, form: Resolved) -> Collection[str]:
    try:
        with GameCode(game, "ignored_options"):
            return configured(game, form.augmentations.force_game_settings).ignored_options()
    except (BodyError, BrokenGameError):
        # Starting a practice game reports the fault. It must not take the list of games down.
        return ()
