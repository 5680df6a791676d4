"""The looks that the page offers: a palette from one colour, and a few ready stylesheets."""

import colorsys

from puzzlery._rules.content.look import Look
from puzzlery._rules.looks.tokens import SCHEMES, Scheme, channels, contrast, palette

SWATCHES = {
    "Cherry": "#ff6b81",
    "Amber": "#ff9f43",
    "Lime": "#a3d93f",
    "Lagoon": "#2fd0c0",
    "Ocean": "#6ea8ff",
    "Orchid": "#d58bff",
    "Pencil": "#bdbdbd",
}

# By path: its label, and the text that is saved there if the site has no such file.
STYLESHEETS = {
    "assets/upside-down.css": ("Upside down", '[data-part="board"] {\n  rotate: 180deg;\n}\n'),
    "assets/mirrored.css": ("In a mirror", '[data-part="board"] {\n  scale: -1 1;\n}\n'),
    "assets/backward-letters.css": (
        "Backward letters",
        '[data-part="letter"] {\n  scale: -1 1;\n}\n',
    ),
    "assets/hidden-letters.css": ("Hidden letters", '[data-part="letter"] {\n  opacity: 0;\n}\n'),
}

# Each token's lightness, and how much of the colour's saturation it keeps: light, then dark.
_TINTS = {
    "paper": ((0.95, 0.9), (0.11, 0.45)),
    "surface": ((1.0, 0.0), (0.17, 0.35)),
    "sunken": ((0.88, 0.7), (0.07, 0.45)),
    "tile": ((1.0, 0.0), (0.25, 0.3)),
    "ink": ((0.13, 0.45), (0.96, 0.6)),
    "inkSoft": ((0.3, 0.25), (0.78, 0.3)),
    "line": ((0.13, 0.45), (0.48, 0.25)),
    "shade": ((0.13, 0.45), (0.03, 0.4)),
}
_READABLE = 5.0
_STEP = 0.02


def palettes_from(color: str) -> dict[Scheme, dict[str, str]]:
    """Tints of one hex colour for each theme, which the checker finds readable."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*channels(color))

    def tint(light: float, kept: float = 1) -> str:
        rgb = colorsys.hls_to_rgb(hue, min(max(light, 0), 1), saturation * kept)
        return "#" + bytes(round(channel * 255) for channel in rgb).hex()

    def readable(against: str, step: float) -> str:
        light = lightness
        while contrast(tint(light), against) < _READABLE:
            light += step
        return tint(light)

    found = {}
    for side, scheme in enumerate(SCHEMES):
        colors = {name: tint(*pair[side]) for name, pair in _TINTS.items()}
        colors["hue"] = readable(palette(Look(), scheme)["onBright"], _STEP)
        colors["accent"] = readable(colors["surface"], _STEP if scheme == "dark" else -_STEP)
        colors["onAccent"] = colors["surface"]
        found[scheme] = colors
    return found
