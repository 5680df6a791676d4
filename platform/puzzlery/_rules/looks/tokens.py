"""The site's own colours and fonts, and how readable a look's colours are among them."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from puzzlery._rules.content.look import Look

Scheme = Literal["light", "dark"]
SCHEMES: tuple[Scheme, ...] = ("light", "dark")

# WCAG 2's least contrast for text of ordinary size, and for large text such as a tile's letter.
FOR_TEXT, _FOR_LARGE_TEXT = 4.5, 3.0

FONTS = {
    "rounded": 'ui-rounded, "SF Pro Rounded", "Nunito", "Segoe UI", system-ui, sans-serif',
    "sans": "system-ui, sans-serif",
    "serif": "ui-serif, Georgia, serif",
    "mono": "ui-monospace, Menlo, Consolas, monospace",
    "handwriting": '"Comic Sans MS", "Chalkboard SE", "Comic Neue", cursive',
}

# Light and dark, as in static/tokens.css. A test compares the two. A game's own hue varies, so
# `hue` is one of them.
_SITE_COLORS = {
    "hue": ("#ffd23f", "#ffd23f"),
    "paper": ("#fff6e6", "#1a152b"),
    "surface": ("#ffffff", "#2a2342"),
    "sunken": ("#f5e9d3", "#130f21"),
    "ink": ("#261c3d", "#f7f1ff"),
    "inkSoft": ("#5d5375", "#bfb5d9"),
    "line": ("#261c3d", "#75699e"),
    "shade": ("#261c3d", "#07050d"),
    "accent": ("#5b35e0", "#bfa8ff"),
    "onAccent": ("#ffffff", "#1a152b"),
    "tile": ("#ffffff", "#3b3259"),
    "correct": ("#6ca965", "#6ca965"),
    "present": ("#c8b653", "#c8b653"),
    "absent": ("#787c7f", "#787c7f"),
    "onMark": ("#000000", "#000000"),
    "sun": ("#ffd23f", "#ffd23f"),
    "mint": ("#6fe3b1", "#6fe3b1"),
    "sky": ("#7fcdff", "#7fcdff"),
    "rose": ("#ff9db8", "#ff9db8"),
    "lilac": ("#c9b2ff", "#c9b2ff"),
    "tangerine": ("#ffab5e", "#ffab5e"),
    "onBright": ("#261c3d", "#261c3d"),
}

# Each colour of text, what it is drawn on, and the contrast that it needs there.
_PAIRS = (
    ("ink", ("paper", "surface", "sunken"), FOR_TEXT),
    ("inkSoft", ("paper", "surface"), FOR_TEXT),
    ("onAccent", ("accent",), FOR_TEXT),
    ("accent", ("surface",), _FOR_LARGE_TEXT),
    ("onTile", ("tile",), _FOR_LARGE_TEXT),
    ("onMark", ("correct", "present", "absent"), _FOR_LARGE_TEXT),
    ("onBright", ("hue", "sun", "mint", "sky", "rose", "lilac", "tangerine"), FOR_TEXT),
)


class PoorContrast(NamedTuple):
    text: str
    ground: str
    ratio: float
    needed: float


def property_of(token: str) -> str:
    """The CSS custom property, such as --on-tile for onTile."""
    return "--" + re.sub("[A-Z]", lambda capital: f"-{capital[0].lower()}", token)


def own_colors(look: Look, scheme: Scheme) -> dict[str, str]:
    return look.colors.given() | (look.dark if scheme == "dark" else look.light).given()


def palette(look: Look, scheme: Scheme) -> dict[str, str]:
    """Every colour, the site's where the look has none."""
    colors = {name: pair[SCHEMES.index(scheme)] for name, pair in _SITE_COLORS.items()}
    colors |= own_colors(look, scheme)
    return {"onTile": colors["ink"], **colors}


def poor_contrasts(colors: Mapping[str, str]) -> Iterator[PoorContrast]:
    for text, grounds, needed in _PAIRS:
        for ground in grounds:
            if (ratio := contrast(colors[text], colors[ground])) < needed:
                yield PoorContrast(text, ground, ratio, needed)


def contrast(one: str, other: str) -> float:
    """WCAG 2's contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def channels(color: str) -> list[float]:
    """A hex colour's red, green and blue, from 0 to 1."""
    digits = color[1:] if len(color) > len("#rgb") else "".join(d * 2 for d in color[1:])
    return [byte / 255 for byte in bytes.fromhex(digits)]


def _luminance(color: str) -> float:
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels(color)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
