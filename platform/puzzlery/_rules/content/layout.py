"""What a content file is, going by its path."""

import re
from typing import NamedTuple

from puzzlery._base.files.source import refusal
from puzzlery._base.files.spelling import quoted
from puzzlery._rules.content.assets import ASSETS, is_asset, type_of
from puzzlery._rules.content.case_files import CASE_PATH, TESTS
from puzzlery._rules.content.limits import MAX_SLUG_LENGTH
from puzzlery._rules.content.names import SLUG
from puzzlery._rules.content.page_files import PAGES, is_page, slug_and_language

CONFIGS = "augmentations"
VARIANTS = "variants"
ACHIEVEMENTS = "achievements"
EVENTS = "events"
FOLDERS = (CONFIGS, VARIANTS, ACHIEVEMENTS, EVENTS, ASSETS, PAGES)
SITE_FILES = ("site.json", "site.jsonc", "site.yaml", "site.yml")

_SUFFIX = r"\.(?i:jsonc?|ya?ml)"
_PATH = re.compile(rf"(?:{CONFIGS}/([^/]+)|{VARIANTS}/([^/]+)/([^/]+)(?:/([^/]+))?){_SUFFIX}")
_ANNEX_PATH = re.compile(rf"({ACHIEVEMENTS}|{EVENTS})/([^/]+){_SUFFIX}")


class Address(NamedTuple):
    """Of a game's config, a variant or a subvariant."""

    game: str
    variant: str | None = None
    subvariant: str | None = None


class Annex(NamedTuple):
    """A game's achievements, an event, an asset or a page."""

    folder: str
    slug: str


SITE = Annex("", "site")


def address_of(path: str) -> Address | Annex:
    if is_asset(path):
        type_of(path)
        return Annex(ASSETS, path.removeprefix(f"{ASSETS}/"))
    if is_page(path):
        return Annex(PAGES, ".".join(slug_and_language(path)))
    if path in SITE_FILES:
        return SITE
    if annex := _ANNEX_PATH.fullmatch(path):
        return Annex(annex[1], _slug(path, annex[2]))
    if cases := CASE_PATH.fullmatch(path):
        return Annex(TESTS, cases[1])
    match = _PATH.fullmatch(path)
    if match is None:
        raise refusal(
            path,
            f"A content file is {CONFIGS}/<game>.json, {VARIANTS}/<game>/<variant>.json, "
            f"{VARIANTS}/<game>/<variant>/<subvariant>.json, {ACHIEVEMENTS}/<game>.json, "
            f"{EVENTS}/<event>.json or site.json (or .yaml). Rename or move this one.",
        )
    return Address(*(_slug(path, slug) for slug in match.groups() if slug is not None))


def game_of(address: Address | Annex) -> str | None:
    """None for an event, an asset or a page."""
    if isinstance(address, Address):
        return address.game
    return address.slug if address.folder == ACHIEVEMENTS else None


def _slug(path: str, name: str) -> str:
    if not SLUG.fullmatch(name):
        raise refusal(
            path,
            f"The name {quoted(name)} cannot be a slug. Use up to {MAX_SLUG_LENGTH} "
            'letters (a to z), digits and hyphens, as in "quick-sums".',
        )
    return name
