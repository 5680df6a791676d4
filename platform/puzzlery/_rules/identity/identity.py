"""All that one revision's content says about how the site presents itself."""

import hashlib
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from urllib.parse import quote, urlencode

from puzzlery._base.errors import FileError
from puzzlery._base.languages import ENGLISH, content_json, in_language, versions_in
from puzzlery._base.public_url import url
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.game_order import hue_of
from puzzlery._rules.content.page_files import slug_and_language
from puzzlery._rules.content.site import LINK_TARGET
from puzzlery._rules.identity.colors import look_of, stylesheet_of
from puzzlery._rules.identity.pages import Page
from puzzlery._rules.looks.css import usable
from puzzlery._rules.looks.tokens import SCHEMES, palette


class Identity:
    """Whatever is missing or unfit is passed over, since every page must still open."""

    def __init__(self, content: Content) -> None:
        site = content.site
        self.content = content
        # Each is None where the site leaves it to the built-in text.
        self.name = site.name if site.name and site.name.strip() else None
        self.tagline = site.tagline or None
        self.links = [
            link
            for link in site.links
            if all(LINK_TARGET.fullmatch(each) for each in versions_in(link.url).values() if each)
        ]
        self.look = look_of(site.colors)
        self.stylesheet = stylesheet_of(self.look)
        self.paper_colors = {scheme: palette(self.look, scheme)["paper"] for scheme in SCHEMES}
        self.icon = usable(site.icon, "picture", content.assets)
        self._logos = {
            written: usable(written, "picture", content.assets)
            for written in versions_in(site.logo or "").values()
        }
        self.has_own_icons = bool(self.name or self.icon)
        # The PNG files that have been drawn for it, by name, game and language.
        self.drawn: dict[tuple[str, str, str], bytes] = {}

    def logo(self, language: str) -> str | None:
        """Its path among the assets."""
        return self._logos.get(in_language(self.content.site.logo or "", language))

    def url(self, name: str, **query: str | None) -> str:
        """Of one of its files. The address changes whenever the file may have."""
        given = urlencode({key: value for key, value in query.items() if value})
        return url(self.path(name) + (given and f"?{given}"))

    def path(self, name: str) -> str:
        return f"/identity/{self.version}/{quote(name)}"

    @cached_property
    def version(self) -> str:
        content, site = self.content, self.content.site
        games = [
            (g, hue_of(content, g), c.game.display_name, c.game.oneliner)
            for g, c in content.games.items()
        ]
        own = site.name, site.tagline, site.logo, site.icon, site.colors
        digest = hashlib.sha256(content_json([own, sorted(games)]))
        for path, data in sorted(content.assets.items()):
            digest.update(path.encode() + data)
        return digest.hexdigest()[:12]

    @cached_property
    def page_slugs(self) -> list[str]:
        return sorted({slug_and_language(path)[0] for path in self.content.pages})

    def page(self, slug: str, language: str) -> Page | None:
        """In that language, or else in English, or else in any. The first call reads them all."""
        versions = self._pages.get(slug, {})
        return (
            versions.get(language) or versions.get(ENGLISH) or next(iter(versions.values()), None)
        )

    def shows(self, path: str) -> bool:
        """Whether anyone may fetch this asset. Another may belong to a puzzle that is to come."""
        return path == self.icon or path in self._logos.values() or path in self._pages_pictures

    @cached_property
    def _pages(self) -> dict[str, dict[str, Page]]:
        pages: dict[str, dict[str, Page]] = defaultdict(dict)
        for path, data in sorted(self.content.pages.items()):
            with suppress(FileError):
                page = Page(path, data)
                pages[page.slug][page.language] = page
        return pages

    @cached_property
    def _pages_pictures(self) -> set[str]:
        pages = (page for versions in self._pages.values() for page in versions.values())
        named = {picture.text for page in pages for picture in page.pictures()}
        return {path for path in named if usable(path, "picture", self.content.assets)}
