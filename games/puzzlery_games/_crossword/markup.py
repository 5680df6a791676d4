"""Styled text, as a list of spans. It is read from .xd's braces or from HTML, and never is HTML."""

import html
import re
from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Style = Literal["italic", "bold", "underline", "strike", "sub", "sup", "smallCaps"]


class Span(Struct, frozen=True, omit_defaults=True, rename="camel"):
    """A piece of text in one style. A line break is a newline, and colours are `#rrggbb`."""

    text: str
    styles: tuple[Style, ...] = ()
    color: str | None = None
    dark_color: str | None = None


Text = tuple[Span, ...]

_STYLE_OF_SIGN: dict[str, Style] = {
    "/": "italic",
    "*": "bold",
    "_": "underline",
    "-": "strike",
    "~": "sub",
    "^": "sup",
    "=": "smallCaps",
}
_SIGN_OF_STYLE = {style: sign for sign, style in _STYLE_OF_SIGN.items()}
_STYLE_OF_TAG: dict[str, Style] = {
    "i": "italic",
    "em": "italic",
    "cite": "italic",
    "b": "bold",
    "strong": "bold",
    "u": "underline",
    "s": "strike",
    "del": "strike",
    "strike": "strike",
    "sub": "sub",
    "sup": "sup",
}
_BREAKING_TAGS = ("br", "p", "div", "li")
_SILENT_TAGS = ("script", "style")
_OTHER_TAGS = "a|big|body|center|code|font|h[1-6]|html|iframe|img|mark|ol|small|span|svg|tt|ul"
_TAGS = "|".join([*_STYLE_OF_TAG, *_BREAKING_TAGS, *_SILENT_TAGS, _OTHER_TAGS])
# Only HTML's own tags count, so that a clue such as "<grin>" keeps its brackets.
_TAG = re.compile(rf"<(/?)({_TAGS})(\s[^<>]*+|/)?>", re.IGNORECASE)
_ALT = re.compile(r"""\balt=(?:"([^"]*)"|'([^']*)'|(\S+))""")
# Editors in a browser write styles as CSS on a span.
_STYLE_OF_CSS: dict[str, Style] = {
    r"font-style:\s*italic": "italic",
    r"font-weight:\s*(bold|[6-9]00)": "bold",
    r"text-decoration(-line)?:\s*underline": "underline",
    r"text-decoration(-line)?:\s*line-through": "strike",
}
_ENTITY = re.compile(r"&#?\w{1,32};")
# A character by its code, a literal such as {\~\}, an opening brace or a closing one.
_BRACE = re.compile(r"(\{U\+[0-9A-F]{4}\}|\{\\.{0,200}?\\\}|\{!!|\{[-/*_~^=@#!%]|[-/*_~^=@#!%]\})")
_ATTRIBUTE = re.compile(r"(?:^|;)\s*(src|ref|width|height|display|light|dark)\s*:([^;]*)")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_MOST_NESTED = 10


def plain(text: Text) -> str:
    return "".join(span.text for span in text)


def is_styled(text: Text) -> bool:
    return any(span.styles or span.color for span in text)


def is_tag(name: str) -> bool:
    """Whether `from_html` knows it."""
    return bool(_TAG.fullmatch(f"<{name}>"))


def color_of(value: object) -> str | None:
    """As `#rrggbb`. None for anything but hex digits, so that a page can trust it."""
    found = re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", str(value).strip().lower())
    if not found or not isinstance(value, str):
        return None
    return "#" + (found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1]))


def tidied(spans: Iterable[Span]) -> Text:
    """Neighbours in one style are joined, and runs of white space shrink."""
    joined = []
    for look, group in groupby((s for s in spans if s.text), lambda s: replace(s, text="")):
        text = _UNPRINTABLE.sub("", "".join(span.text for span in group))
        text = re.sub(r"[^\S\n\xa0]+", " ", text.replace("\r\n", "\n"))
        joined.append(replace(look, text=re.sub(" ?\n ?", "\n", text)))
    while joined and not joined[-1].text.strip():
        joined.pop()
    first = next((place for place, span in enumerate(joined) if span.text.strip()), 0)
    if joined := joined[first:]:
        joined[0] = replace(joined[0], text=joined[0].text.lstrip())
        joined[-1] = replace(joined[-1], text=joined[-1].text.rstrip())
    return tuple(joined)


def unstyled(text: str) -> Text:
    return tidied([Span(text)])


def from_html(source: str) -> Text:
    """Links and pictures are reduced to their text, and scripts are dropped."""
    spans: list[Span] = []
    open_tags: dict[str, set[Style]] = {}

    def add(text: str) -> None:
        if open_tags.keys().isdisjoint(_SILENT_TAGS):
            styles = {style for each in open_tags.values() for style in each}
            spans.append(Span(_unescaped(text), tuple(sorted(styles))))

    place = 0
    for found in _TAG.finditer(source):
        add(source[place : found.start()])
        place, tag, rest = found.end(), found[2].lower(), found[3] or ""
        if found[1] or rest.endswith("/"):
            open_tags.pop(tag, None)
        else:
            open_tags.setdefault(tag, set()).update(_styles_of(tag, rest))
        if tag in _BREAKING_TAGS and not found[1]:
            add("\n")
        elif tag == "img" and (alt := _ALT.search(rest)):
            add(alt[1] or alt[2] or alt[3] or "")
    add(source[place:])
    return tidied(spans)


def _styles_of(tag: str, attributes: str) -> set[Style]:
    styles = {style for css, style in _STYLE_OF_CSS.items() if re.search(css, attributes)}
    return styles | ({_STYLE_OF_TAG[tag]} if tag in _STYLE_OF_TAG else set())


def _unescaped(text: str) -> str:
    """`html.unescape` alone would also read an entity with no semicolon, as in "cut&copy"."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def from_xd(source: str) -> Text:
    """A brace that is never closed is plain text."""
    stack: list[tuple[str, list[Span]]] = [("", [])]
    for place, token in enumerate(_BRACE.split(source)):
        opening, spans = stack[-1]
        if place % 2 == 0:
            # Some converters leave HTML's entities in the text.
            spans.append(Span(_unescaped(token.replace("\\", "\n"))))
        elif token.startswith("{\\"):
            spans.append(Span(token[2:-2] or "\n"))
        elif token.startswith("{U+"):
            spans.append(Span(chr(int(token[3:-1], 16))))
        elif token[0] == "{" and len(stack) <= _MOST_NESTED:
            stack.append((token, []))
        elif opening and token == opening[-1] + "}":
            stack.pop()
            stack[-1][1].extend(_closed(token[0], spans))
        else:
            spans.append(Span(token))
    return tidied(span for opening, spans in stack for span in (Span(opening), *spans))


def _closed(sign: str, spans: list[Span]) -> Iterable[Span]:
    if style := _STYLE_OF_SIGN.get(sign):
        return [replace(span, styles=tuple(sorted({*span.styles, style}))) for span in spans]
    fields: list[list[Span]] = [[]]
    for span in spans:
        first, *others = span.text.split("|")
        fields[-1].append(replace(span, text=first))
        fields += ([replace(span, text=other)] for other in others)
    first_field, second, third = map(tidied, [*fields, [], []][:3])
    # Version 4 writes `text | name: value`. Before it, a picture was `address|text`, sometimes in
    # square brackets, and a colour was `text|light|dark`.
    attributes = dict(_ATTRIBUTE.findall(plain(second)))
    if sign == "!" and not attributes:
        is_bracketed = plain(first_field).startswith("[")
        return unstyled(plain(second).removesuffix("]")) if is_bracketed else second
    if sign == "#":
        light = color_of(attributes.get("light", plain(second)))
        dark = color_of(attributes.get("dark", plain(third)))
        return [replace(span, color=light, dark_color=dark) for span in first_field]
    return first_field


def to_xd(text: Text) -> str:
    return "".join(map(_span_to_xd, text))


def _span_to_xd(span: Span) -> str:
    text = re.sub(r"[{}\\~]|&(?=#?\w+;)", lambda sign: f"{{U+{ord(sign[0]):04X}}}", span.text)
    text = text.replace("\n", "\\")
    for style in span.styles:
        text = f"{{{_SIGN_OF_STYLE[style]}{text}{_SIGN_OF_STYLE[style]}}}"
    return f"{{#{text}|{span.color}|{span.dark_color or ''}#}}" if span.color else text
