"""Telling the formats apart by their content, and making a body and front-matter of any."""

import re

from ..._protocol import BodyError, Converted, Decode
from ..model import About, Sheet
from ..xd.reading import read_xd
from ..xd.writing import write_xd
from . import across_lite, ipuz, jpz, zipped

# The site's limits on front-matter.
_LONGEST_LABEL = 200
_LONGEST_NOTE = 20_000
_MOST_WARNINGS = 10
# An .xd file may open with a comment too, so one is passed over.
_XML = re.compile(r"\s*+(?>(?:<!--.*?-->\s*+)*)<(?!!--)", re.DOTALL)


def convert(data: bytes, decode: Decode) -> Converted:
    """Raises BodyError."""
    warnings: list[str] = []
    if data.startswith(zipped.MAGIC):
        data = zipped.unzipped(data)
    if across_lite.MAGIC in data:
        sheet = across_lite.read_puz(data, decode, warnings)
    elif ipuz.OPENING.match(text := _text(data, decode)):
        sheet = ipuz.read_ipuz(text, warnings)
    elif text.lstrip().startswith("<ACROSS PUZZLE"):
        raise BodyError("This is Across Lite's text format. Open it there, and save it as .puz.")
    elif _XML.match(text):
        sheet = jpz.read_jpz(text, warnings)
    else:
        return Converted(body=text, front_matter=_front_matter(read_xd(text).about))
    body = write_xd(sheet)
    return Converted(
        body=body,
        front_matter=_front_matter(_read_back(body).about),
        warnings=warnings[:_MOST_WARNINGS],
    )


def _text(data: bytes, decode: Decode) -> str:
    try:
        return decode(data, jpz.declared_encoding(data))
    except BodyError as error:
        message = f"This is not a .puz file, nor a readable .ipuz, .jpz or .xd file. {error}"
        raise BodyError(message, error.line) from None


def _read_back(body: str) -> Sheet:
    """Checks the limits. An error loses its line number, which is the body's and not the file's."""
    try:
        return read_xd(body)
    except BodyError as error:
        raise BodyError(str(error)) from None


def _front_matter(about: About) -> dict[str, str]:
    # A page writes "By" itself, in the player's language.
    author = re.sub(r"(?i)^by\s+", "", about.author)
    fields = {
        # In a name, | would break the line.
        "displayName": _label(about.title.replace("|", "¦")),
        "author": _label(author),
        "editorsNote": about.notes[:_LONGEST_NOTE],
    }
    return {name: text for name, text in fields.items() if text}


def _label(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
