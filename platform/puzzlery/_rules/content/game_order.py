from puzzlery._base.games import installed
from puzzlery._rules.content.content import Content

_HUES = ("sun", "mint", "sky", "rose", "lilac", "tangerine")


def games_in_order(content: Content) -> list[str]:
    """Those that can be played here come first."""
    return sorted(content.games, key=lambda game: (game not in installed(), game))


def hue_of(content: Content, game: str) -> str:
    """A game keeps one colour on every page."""
    return _HUES[games_in_order(content).index(game) % len(_HUES)]
