"""Draws the PNG files that link previews and home screens need.

Nothing here is given a puzzle, so no picture can spoil one.
"""

import io
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import cycle
from random import Random

import font_roboto
from PIL import Image, ImageDraw, ImageFont, ImageOps

from puzzlery._rules.content.limits import MAX_LOGO_PIXELS
from puzzlery._rules.content.site import HUES

PREVIEW_SIZE = 1200, 630

Palette = Mapping[str, str]

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
# Pillow's shapes have hard edges, so a picture is drawn this many times too large and shrunk.
_SCALE = 2
_MOST_OBLONG_ICON = 1.5
# A launcher may cut a maskable icon down to the circle that holds this much of its side.
_MASKABLE_SHARE = 0.56
_TILES_A_SIDE = 4
_RAISED_TILES = 10
# A triangle, a diamond, a hexagon and what passes for a circle.
_CORNERS_OF_MARKS = (3, 4, 6, 60)
_IN_NO_FONT = "\U0010ffff"


def raster(data: bytes | None) -> Image.Image | None:
    """None for an SVG, a broken file or one that is too large to unpack."""
    try:
        image = Image.open(io.BytesIO(data or b""), formats=_FORMATS)
        if image.width * image.height > MAX_LOGO_PIXELS:
            return None
        return ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def draw_icon(
    side: int, colors: Palette, name: str, icon: bytes | None, logo: bytes | None, *, masked: bool
) -> bytes:
    """The site's icon, or else its logo if that is about square, or else its first letter."""
    picture = raster(icon)
    if (
        picture is None
        and (own := raster(logo))
        and max(own.size) <= _MOST_OBLONG_ICON * min(own.size)
    ):
        picture = own
    canvas = Image.new("RGB", (side, side), colors["paper" if picture else "accent"])
    if picture:
        inner = round(side * _MASKABLE_SHARE) if masked else side
        fitted = ImageOps.contain(picture, (inner, inner), Image.Resampling.LANCZOS)
        canvas.paste(fitted, ((side - fitted.width) // 2, (side - fitted.height) // 2), fitted)
    else:
        letter = _initial(name)
        font = _font("Black", round(side * (0.5 if masked else 0.7)))
        _centred(ImageDraw.Draw(canvas), (side / 2, side / 2), letter, font, colors["onAccent"])
    return _png(canvas)


def draw_preview(
    colors: Palette, hue: str, site_name: str, logo: bytes | None, title: str, lead: str
) -> bytes:
    """A card with the words on its left and tiles on its right."""
    width, height = (each * _SCALE for each in PREVIEW_SIZE)
    canvas = Image.new("RGB", (width, height), hue)
    pen = ImageDraw.Draw(canvas)
    _raised(pen, (90, 80, width - 90, height - 100), 64, colors["paper"], colors)
    left, room = 190, 1130
    if picture := raster(logo):
        scale = min(room / picture.width, 170 / picture.height)
        size = max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)
        fitted = picture.resize(size, Image.Resampling.LANCZOS)
        canvas.paste(fitted, (left, 180 + (170 - fitted.height) // 2), fitted)
        # The logo has already said the site's name.
        title, lead = (lead, "") if title == site_name else (title, lead)
    elif site_name != title:
        font, lines = _fitted(site_name, "Bold", 84, room, 1)
        pen.text((left, 220), "".join(lines), colors["accent"], font)
    heading = _fitted(title, "Black", 190, room, 2 if lead else 3)
    words = _fitted(lead, "Medium", 68, room, 3)
    top = (height + (190 if picture or site_name != title else 0)) / 2 - 40
    top -= sum(font.size * 1.2 * len(lines) for font, lines in (heading, words)) / 2
    for (font, lines), color in ((heading, "ink"), (words, "inkSoft")):
        for line in lines:
            pen.text((left, top), line, colors[color], font)
            top += font.size * 1.2
        top += 30
    _tiles(pen, (1420, 215), title, colors)
    return _png(canvas.resize(PREVIEW_SIZE, Image.Resampling.LANCZOS))


def _tiles(pen: ImageDraw.ImageDraw, corner: tuple[int, int], title: str, colors: Palette) -> None:
    """The title is the seed, so that each game has a pattern of its own."""
    random, step, side = Random(title), 204, 176
    places = range(_TILES_A_SIDE**2)
    raised = dict(zip(random.sample(places, _RAISED_TILES), cycle(HUES)))
    for place in places:
        row, column = divmod(place, _TILES_A_SIDE)
        x, y = corner[0] + column * step, corner[1] + row * step
        if place in raised:
            _raised(pen, (x, y, x + side, y + side), 36, colors[raised[place]], colors)
            circle, corners = (x + side / 2, y + side / 2, 44), random.choice(_CORNERS_OF_MARKS)
            pen.regular_polygon(circle, corners, 45 * (corners == 4), colors["onBright"])
        else:
            pen.rounded_rectangle((x, y, x + side, y + side), 36, colors["sunken"])


def _raised(
    pen: ImageDraw.ImageDraw,
    box: tuple[int, int, int, int],
    radius: int,
    fill: str,
    colors: Palette,
) -> None:
    lift = radius // 3
    pen.rounded_rectangle((box[0], box[1] + lift, box[2], box[3] + lift), radius, colors["shade"])
    pen.rounded_rectangle(box, radius, fill, colors["line"], width=8)


def _centred(
    pen: ImageDraw.ImageDraw,
    middle: tuple[float, float],
    letter: str,
    font: ImageFont.FreeTypeFont,
    color: str,
) -> None:
    capital_height = -font.getbbox("H", anchor="ls")[1]
    pen.text((middle[0], middle[1] + capital_height / 2), letter, color, font, anchor="ms")


def _fitted(
    text: str, weight: str, size: int, room: int, most_lines: int
) -> tuple[ImageFont.FreeTypeFont, list[str]]:
    """Long text is made smaller, and at last cut short."""
    words = _drawable(text[:300]).split()
    for share in (1, 0.85, 0.7, 0.55):
        font = _font(weight, round(size * share))
        lines: list[str] = []
        for word in words:
            if lines and font.getlength(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        if len(lines) <= most_lines and all(font.getlength(line) <= room for line in lines):
            return font, lines
    lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])]
    return font, [_shortened(line, font, room) for line in lines]


def _shortened(line: str, font: ImageFont.FreeTypeFont, room: int) -> str:
    while font.getlength(line) > room:
        line = line[:-2].rstrip() + "…"
    return line


def _initial(name: str) -> str:
    words = _drawable(name).upper().split()
    words = words[1:] if len(words) > 1 and words[0] == "THE" else words
    return next((each for each in "".join(words) if each.isalnum()), "#")


def _drawable(text: str) -> str:
    """Without what the font would draw as an empty box, such as an emoji."""
    return "".join(each for each in text if each.isspace() or _glyph(each) != _glyph(_IN_NO_FONT))


@lru_cache(maxsize=1024)
def _glyph(character: str) -> bytes:
    canvas = Image.new("L", (24, 24))
    ImageDraw.Draw(canvas).text((2, 2), character, 255, _font("Black", 16))
    return canvas.tobytes()


@cache
def _font(weight: str, size: int) -> ImageFont.FreeTypeFont:
    """Roboto has Latin, Greek and Cyrillic letters. A server may have no font of its own."""
    return ImageFont.truetype(font_roboto.font_files[f"Roboto{weight}"], size)


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
