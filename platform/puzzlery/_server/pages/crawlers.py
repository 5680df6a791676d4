"""What search engines and feed readers ask for. None of it names a puzzle that is still to come."""

import datetime as dt
import re
from xml.etree.ElementTree import Element, SubElement, tostring

from litestar import Response, get
from litestar.params import FromQuery

from puzzlery._base.calendar import DAY
from puzzlery._base.languages import languages, one_line
from puzzlery._base.public_url import url
from puzzlery._base.web.addresses import full_url
from puzzlery._base.web.rendering import VARIES_BY, text_for
from puzzlery._base.web.text import Text
from puzzlery._catalog.puzzles.store import puzzle_counts, puzzles_between
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays.listing import opened_day
from puzzlery._rules.content.game_order import offered_games, place_of

FEED_DAYS = 14
SITEMAP_DAYS = 3_650

_LISTED = ("/", "/archive", "/practice", "/leaderboards")
# Those for staff or programs, and those about one person.
_NOT_FOR_CRAWLERS = (
    *("/api/", "/internal/", "/studio", "/analytics", "/admin"),
    *("/account", "/profile", "/friends", "/players/", "/clubs", "/words"),
    *("/embed/", "/continue"),
)
_HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@get("/robots.txt")
async def robots(request: SiteRequest) -> Response[str]:
    lines = ["User-agent: *", *(f"Disallow: {url(path)}" for path in _NOT_FOR_CRAWLERS)]
    lines += ["", f"Sitemap: {full_url(request, '/sitemap.xml')}", ""]
    return Response("\n".join(lines), media_type="text/plain", headers=_HEADERS)


@get("/sitemap.xml")
async def sitemap(request: SiteRequest) -> Response[bytes]:
    site, identity = request.site, await request.identity()
    today = site.calendar.today()
    content, puzzles, *_ = await opened_day(site, today)
    async with site.database.connection() as connection:
        first = today - SITEMAP_DAYS * DAY
        days = await puzzle_counts(connection, offered_games(content), first, today - DAY)
    games = (p.game for p in puzzles if content.is_playable(p.game) and not p.is_placeholder)
    root = Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for path in (
        *_LISTED,
        *(f"/games/{game}" for game in dict.fromkeys(games)),
        *(f"/pages/{slug}" for slug in identity.page_slugs),
        *(f"/day/{date}" for date in sorted(days, reverse=True)),
    ):
        _add(SubElement(root, "url"), "loc", full_url(request, path))
    return _xml(root, "application/xml")


@get("/feed.xml")
async def feed(request: SiteRequest, lang: FromQuery[str] = "") -> Response[bytes]:
    """An entry says only what the puzzle's card on Today does."""
    site, identity = request.site, await request.identity()
    t = Text(lang) if lang in languages() else text_for(request)
    today, content = site.calendar.today(), identity.content
    await site.filler.fill_today()
    async with site.database.connection() as connection:
        first = today - (FEED_DAYS - 1) * DAY
        puzzles = await puzzles_between(connection, offered_games(content), first, today)
    dated = [(puzzle.date, puzzle) for puzzle in puzzles if puzzle.date]
    dated.sort(key=lambda each: (today - each[0], place_of(content, each[1].game)))

    def opening(date: dt.date) -> str:
        return site.calendar.opens_at(date).isoformat()

    name = t.own(identity.name or t("site.name"))
    own = full_url(request, f"/feed.xml?lang={t.language}")
    root = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": t.language})
    _add(root, "id", own)
    _add(root, "title", name)
    _add(root, "subtitle", t.own(identity.tagline or t("site.description")))
    _add(root, "updated", opening(dated[0][0] if dated else today))
    _add(SubElement(root, "author"), "name", name)
    SubElement(root, "link", rel="self", href=own)
    SubElement(root, "link", rel="alternate", href=full_url(request, "/"))
    for date, puzzle in dated:
        rules, entry = content.resolve(puzzle.game, puzzle.front_matter), SubElement(root, "entry")
        title = t(
            "results.share-heading", name=one_line(rules.display_name), date=t.date(date, "short")
        )
        page = f"/play/{puzzle.id}"
        _add(entry, "id", full_url(request, page))
        _add(entry, "title", title)
        _add(entry, "updated", opening(date))
        _add(entry, "summary", t.own(rules.short_description or title))
        if rules.author:
            _add(SubElement(entry, "author"), "name", t.own(rules.author))
        page = page if content.is_playable(puzzle.game) else f"/day/{date}"
        SubElement(entry, "link", rel="alternate", href=full_url(request, page))
        SubElement(entry, "category", term=puzzle.game)
    return _xml(root, "application/atom+xml")


def _add(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = _NOT_IN_XML.sub("", text)


def _xml(root: Element, media_type: str) -> Response[bytes]:
    body = tostring(root, encoding="utf-8", xml_declaration=True)
    return Response(body, media_type=media_type, headers={**_HEADERS, "Vary": VARIES_BY})
