"""The order in which games are shown, which are left out, and each one's colour."""

from puzzlery._rules.content.content import Content
from puzzlery._rules.content.site import HUES

# It leads where site.json does not say, because most newcomers already know how it is played.
_MOST_FAMILIAR = "wardle"


def place_of(content: Content, game: str) -> int:
    """A key to sort by. The games that site.json does not name come last, and share a place."""
    named = [entry.game for entry in content.site.games] or [_MOST_FAMILIAR]
    return named.index(game) if game in named else len(named)


def games_in_order(content: Content) -> list[str]:
    """Hidden ones too."""
    return sorted(content.by_slug, key=lambda game: place_of(content, game))


def offered_games(content: Content) -> list[str]:
    """Those that players are offered."""
    return [game for game in games_in_order(content) if content.offers(game)]


def hue_of(content: Content, game: str) -> str:
    """A game keeps one colour on every page, wherever site.json puts it."""
    return HUES[content.by_slug.index(game) % len(HUES)]
