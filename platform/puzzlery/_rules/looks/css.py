"""Turns a merged look into one stylesheet for the play page.

Only hex colours, whole numbers, our own font lists, quoted addresses and the rewritten stylesheet
go into it, so nothing that a designer types is copied as it stands.
"""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote

from puzzlery._base.errors import FileError
from puzzlery._base.files.text import decode_text
from puzzlery._rules.content.assets import Kind, asset_path, refuse_unfit, type_of
from puzzlery._rules.content.look import Look
from puzzlery._rules.looks.stylesheet import Stylesheet, read_stylesheet
from puzzlery._rules.looks.tokens import FONTS, Scheme, own_colors, property_of
from puzzlery_games._caching import MB, cached

_SMALL_RADIUS = 0.6


class Target(NamedTuple):
    """The selectors of the elements that a look is put on."""

    # Its colours, by scheme. Each selector may have a media query.
    schemes: Mapping[Scheme, tuple[tuple[str, str | None], ...]]
    page: str
    backdrop: str
    game: str
    # What goes before an asset's path in its address.
    base_url: str = ""


def _themed(*themes: str) -> str:
    # The game's hue is set on #play, so it has to be replaced there.
    return ", ".join(f':root[data-theme="{t}"]{under}' for t in themes for under in ("", " #play"))


PLAY_PAGE = Target(
    schemes={
        "light": (
            (_themed("light", "candy"), None),
            (_themed("auto"), "not (prefers-color-scheme: dark)"),
        ),
        "dark": ((_themed("dark"), None), (_themed("auto"), "(prefers-color-scheme: dark)")),
    },
    page=":root:root",
    backdrop="#play",
    game="#game",
)


class Drawn(NamedTuple):
    css: str
    # The pictures and fonts that it loads. They are all that a puzzle's players may fetch.
    assets: frozenset[str]


def draw(look: Look, assets: Mapping[str, bytes], target: Target = PLAY_PAGE) -> Drawn:
    """An asset that is missing or unfit is passed over, since the puzzle must still open."""
    rules, used, tokens = _color_rules(look, target), set(), {}
    if look.radius is not None:
        tokens["--radius"] = f"{look.radius}px"
        tokens["--radius-small"] = f"{round(look.radius * _SMALL_RADIUS)}px"
    if look.stroke is not None:
        tokens["--stroke"] = f"{look.stroke}px"
    if look.font in FONTS:
        tokens["--font"] = FONTS[look.font]
    elif font := usable(look.font, "font", assets):
        used.add(font)
        source = f'url("{target.base_url}{quote(font)}")'
        rules.append(_rule("@font-face", {"font-family": "look", "src": source}))
        tokens["--font"] = f"look, {FONTS['rounded']}"
    rules.append(_rule(target.page, tokens))
    if picture := usable(look.background, "picture", assets):
        used.add(picture)
        background = f'url("{target.base_url}{quote(picture)}") center / cover'
        rules.append(_rule(target.backdrop, {"background": background}))
    if path := usable(look.stylesheet, "stylesheet", assets):
        sheet = stylesheet_in(assets[path], path, target.game, target.base_url)
        rules.append(sheet.css)
        used |= {
            name
            for name, _, _ in sheet.assets
            if usable(name, "picture", assets) or usable(name, "font", assets)
        }
    return Drawn("\n".join(filter(None, rules)) + "\n", frozenset(used))


def usable(written: str | None, kind: Kind, assets: Mapping[str, bytes]) -> str | None:
    """The asset's path, if it exists and really is of this kind."""
    if not written or (path := asset_path(written)) not in assets or type_of(path).kind != kind:
        return None
    try:
        refuse_unfit(path, assets[path])
        if kind == "stylesheet":
            stylesheet_in(assets[path], path)
    except FileError:
        return None
    return path


@cached(8 * MB)
def stylesheet_in(
    data: bytes, path: str, scope: str = PLAY_PAGE.game, base_url: str = ""
) -> Stylesheet:
    """Raises FileError if it is not text."""
    return read_stylesheet(decode_text(data, path), path, scope, lambda p: base_url + quote(p))


def _color_rules(look: Look, target: Target) -> list[str]:
    rules = []
    for scheme, places in target.schemes.items():
        colors = {property_of(name): value for name, value in own_colors(look, scheme).items()}
        for selector, query in places if colors else ():
            rule = _rule(selector, colors)
            rules.append(f"@media {query} {{ {rule} }}" if query else rule)
    return rules


def _rule(selector: str, properties: Mapping[str, str]) -> str:
    body = " ".join(f"{name}: {value};" for name, value in properties.items())
    return body and f"{selector} {{ {body} }}"
