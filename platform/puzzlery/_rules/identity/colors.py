"""A site's own colours, which lie over the built-in ones and beneath every puzzle's look."""

from msgspec import convert

from puzzlery._rules.content.look import Colors, Look
from puzzlery._rules.content.site import HUES, SiteColors
from puzzlery._rules.looks.tokens import (
    FOR_TEXT,
    SCHEMES,
    channels,
    contrast,
    own_colors,
    palette,
    property_of,
)

# The candy theme keeps its own colours. `:where` lets a puzzle's look win.
_ROOT = ':root:where(:not([data-theme="candy"]))'
_STEPS_TO_WHITE = 20


def look_of(colors: SiteColors) -> Look:
    """A brand's colour is seldom readable in the dark theme, so there it is made paler."""
    light = {name: value for name, value in colors.given().items() if name != "dark"}
    dark = colors.dark.given()
    if colors.accent and not colors.dark.accent:
        surface = palette(Look(dark=colors.dark), "dark")["surface"]
        dark["accent"] = _readable_on(surface, colors.accent)
    return Look(light=convert(light, Colors), dark=convert(dark, Colors))


def stylesheet_of(look: Look) -> str:
    """Empty if the site has no colours of its own."""
    given = [own_colors(look, scheme) for scheme in SCHEMES]
    whole = [palette(look, scheme) | {"onTile": "var(--ink)"} for scheme in SCHEMES]

    def by_theme(name: str, usual: str | None = None) -> str:
        pair = (own.get(name, usual or all_[name]) for own, all_ in zip(given, whole, strict=True))
        return f"light-dark({', '.join(pair)})"

    names = {*given[0], *given[1]}
    tokens = " ".join(f"{property_of(n)}: {by_theme(n)};" for n in sorted(names - {"hue"}))
    rules = [f"{_ROOT} {{ {tokens} }}"] if tokens else []
    if "hue" in names:
        rules += [f"{_ROOT} .hue-{h} {{ --hue: {by_theme('hue', f'var(--{h})')}; }}" for h in HUES]
    return "".join(f"{rule}\n" for rule in rules)


def _readable_on(ground: str, color: str) -> str:
    for step in range(_STEPS_TO_WHITE + 1):
        mixed = (each + (1 - each) * step / _STEPS_TO_WHITE for each in channels(color))
        paler = "#" + bytes(round(each * 255) for each in mixed).hex()
        if contrast(paler, ground) >= FOR_TEXT:
            return paler
    return color
