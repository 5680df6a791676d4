"""Telling the formats apart by their content, and making a body and front-matter of any."""

import re

from ..._protocol import BodyError, Converted
from ..model import About, Sheet
from ..xd.reading import read_xd
from ..xd.writing import write_xd
from . import across_lite, ipuz, jpz

# Those of the site's front-matter.
_LONGEST_LABEL = 200
_LONGEST_NOTE = 20_000
_MOST_WARNINGS = 10
# An .xd file may open with a comment too, so one is passed over.
_XML = re.compile(r"\s*+(?:<!--.*?-->\s*+)*+<(?!!--)", re.DOTALL)


def convert(data: bytes, text: str | None) -> Converted:
    """Raises BodyError."""
    warnings: list[str] = []
    if data.startswith(jpz.ZIP_MAGIC):
        sheet = jpz.read_jpz(jpz.unzipped(data), warnings)
    elif across_lite.MAGIC in data:
        sheet = across_lite.read_puz(data, warnings)
    elif text is None:
        raise BodyError("This is not a crossword. A crossword is a .puz, .ipuz, .jpz or .xd file.")
    elif ipuz.OPENING.match(text):
        sheet = ipuz.read_ipuz(text, warnings)
    elif text.lstrip().startswith("<ACROSS PUZZLE"):
        raise BodyError("This is Across Lite's text format. Open it there, and save it as .puz.")
    elif _XML.match(text):
        sheet = jpz.read_jpz(data, warnings)
    else:
        return Converted(body=text, front_matter=_front_matter(read_xd(text).about))
    body = write_xd(sheet)
    return Converted(
        body=body,
        front_matter=_front_matter(_read_back(body).about),
        warnings=warnings[:_MOST_WARNINGS],
    )


def _read_back(body: str) -> Sheet:
    """The body's own reader holds the limits. Its lines mean nothing to the file's owner."""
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
