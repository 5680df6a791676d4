"""What a content file is, going by its path."""

import re
from typing import NamedTuple

from puzzlery._content.limits import MAX_SLUG_LENGTH
from puzzlery._content.names import SLUG
from puzzlery._files.source import refusal
from puzzlery._files.spelling import quoted

CONFIGS = "augmentations"
VARIANTS = "variants"

_PATH = re.compile(
    rf"(?:{CONFIGS}/([^/]+)|{VARIANTS}/([^/]+)/([^/]+)(?:/([^/]+))?)\.(?i:jsonc?|ya?ml)"
)


class Address(NamedTuple):
    game: str
    variant: str | None = None
    subvariant: str | None = None


def address_of(path: str) -> Address:
    match = _PATH.fullmatch(path)
    if match is None:
        raise refusal(
            path,
            f"A content file is {CONFIGS}/<game>.json, {VARIANTS}/<game>/<variant>.json or "
            f"{VARIANTS}/<game>/<variant>/<subvariant>.json (or .yaml). Rename or move this one.",
        )
    slugs = [slug for slug in match.groups() if slug is not None]
    for slug in slugs:
        if not SLUG.fullmatch(slug):
            raise refusal(
                path,
                f"The name {quoted(slug)} cannot be a slug. Use up to {MAX_SLUG_LENGTH} "
                'letters (a to z), digits and hyphens, as in "quick-sums".',
            )
    return Address(*slugs)
