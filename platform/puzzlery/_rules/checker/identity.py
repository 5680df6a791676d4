"""Checks how a site presents itself: the identity in site.json, and its Markdown pages."""

import re
from collections.abc import Collection, Iterator, Mapping

from puzzlery._base.errors import FileError
from puzzlery._base.files.limits import MAX_PROBLEMS
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._base.files.text import decode_text
from puzzlery._base.languages import languages
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.checker.findings import Finding
from puzzlery._rules.checker.languages import versions_of
from puzzlery._rules.checker.looks import Looks, check_contrast
from puzzlery._rules.content.assets import asset_path, type_of
from puzzlery._rules.content.limits import MAX_LOGO_PIXELS
from puzzlery._rules.content.page_files import PAGES, slug_and_language
from puzzlery._rules.content.site import LINK_TARGET, SiteFile
from puzzlery._rules.identity.colors import look_of
from puzzlery._rules.identity.pages import Mention, Page

_OWN_PAGE = re.compile(rf"/{PAGES}/([^/?#]+).*")
_TAG = re.compile(r"</?[A-Za-z][A-Za-z0-9]*(?:\s[^<>]*)?/?>|<!--")


def check_identity(site: SiteFile, looks: Looks, pages: Collection[str]) -> Iterator[Finding]:
    """`pages` has the path of each page."""
    for name, written in (("logo", site.logo), ("icon", site.icon)):
        for inside, _, text in versions_of(written) if written else ():
            yield from (each.under(name, *inside) for each in _check_picture(name, text, looks))
    look = look_of(site.colors)
    for finding in check_contrast(look, look):
        _, scheme, token = finding.path
        is_darks_own = scheme == "dark" and token in site.colors.dark.given()
        yield finding._replace(
            path=("colors", "dark", token) if is_darks_own else ("colors", token)
        )
    for index, link in enumerate(site.links):
        if not link.label.strip():
            yield Finding(("links", index, "label"), "A link needs words for players to press.")
        for inside, _, target in versions_of(link.url) or [((), "", "")]:
            place = ("links", index, "url", *inside)
            if not LINK_TARGET.fullmatch(target):
                message = (
                    "Write a whole address, such as https://example.com/help or "
                    f"mailto:games@example.com, or one of this site's, such as /{PAGES}/privacy."
                )
                yield Finding(place, message)
            elif lost := _lost_page(target, pages):
                yield Finding(place, lost, "warning")


def check_page(path: str, pages: Mapping[str, bytes], looks: Looks) -> list[Problem]:
    try:
        page = Page(path, pages[path])
    except FileError as error:
        return error.problems
    found = [Mention(lost, at) for to, at in page.links() if (lost := _lost_page(to, pages))]
    found += [
        Mention(
            "A page shows only pictures from assets/. Upload this one." if ":" in name else fault,
            at,
        )
        for name, at in page.pictures()[:MAX_PROBLEMS]
        if (fault := looks.fault_in_picture(name))
    ]
    found += [
        Mention(f"HTML is shown as text, so players will read {quoted(tag[0])}. Use Markdown.", at)
        for text, at in page.texts()
        if (tag := _TAG.search(text))
    ]
    if page.language not in languages():
        known = " and ".join(map(quoted, languages()))
        found.append(Mention(f"Players cannot choose this language. The site has {known}.", 1))
    lines = decode_text(pages[path], path).split("\n")
    return [
        Problem(path, line, 1, "warning", message).quoting("".join(lines[line - 1 : line]))
        for message, line in sorted(found, key=lambda each: each.line)[:MAX_PROBLEMS]
    ]


def _check_picture(name: str, written: str, looks: Looks) -> Iterator[Finding]:
    path = asset_path(written)
    if fault := looks.fault_in_picture(path):
        yield Finding((), fault)
    elif type_of(path).media_type == "image/svg+xml":
        if name == "icon":
            message = "Home screens need a PNG, so they will show the name's first letter instead."
            yield Finding((), message, "warning")
    else:
        from puzzlery._rules.identity.pictures import raster  # It is slow to import.

        if raster(looks.assets[path]) is None:
            message = (
                f"{path} is damaged or has over {MAX_LOGO_PIXELS:,} pixels, so link previews and "
                "home screens will not show it. Export it again."
            )
            yield Finding((), message, "warning")


def _lost_page(target: str, pages: Collection[str]) -> str | None:
    if (own := _OWN_PAGE.fullmatch(target)) is None:
        return None
    slugs = {slug_and_language(path)[0] for path in pages}
    if own[1] in slugs:
        return None
    return f"There is no {PAGES}/{own[1]}.md. {suggest(own[1], sorted(slugs))}".strip()
