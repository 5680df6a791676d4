"""Which files in `pages/` are a site's pages, such as its privacy notice."""

import re

from puzzlery._base.files.source import refusal
from puzzlery._base.languages import ENGLISH, LANGUAGE_CODE
from puzzlery._rules.content.limits import MAX_SLUG_LENGTH
from puzzlery._rules.content.names import SLUG

PAGES = "pages"

_PATH = re.compile(rf"{PAGES}/({SLUG.pattern})(?:\.({LANGUAGE_CODE}))?\.(?i:md)")


def is_page(path: str) -> bool:
    return path.startswith(f"{PAGES}/")


def slug_and_language(path: str) -> tuple[str, str]:
    """Raises FileError if no page can have this path."""
    if (found := _PATH.fullmatch(path)) is None:
        raise refusal(
            path,
            f"A page is {PAGES}/<name>.md, or {PAGES}/<name>.ru.md for a language. Its name has "
            f"up to {MAX_SLUG_LENGTH} letters (a to z), digits and hyphens.",
        )
    if found[1].lower() == "readme":
        raise refusal(path, "A README is not published. Give the page another name.")
    return found[1], found[2] or ENGLISH
