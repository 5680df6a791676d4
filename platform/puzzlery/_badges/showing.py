"""Badges as a reader sees them: in the live config's words, and with how rare each is."""

import datetime as dt
from collections.abc import Iterable, Sequence

import msgspec

from puzzlery._badges import store
from puzzlery._badges.rarity import Census
from puzzlery._badges.wire import Badges, ShownBadge
from puzzlery._completion.recognition import achievement_badge, notable_badge
from puzzlery._content.content import Resolved
from puzzlery._content.offerings import event_offerings, offerings_during
from puzzlery._content.structs import Augmentations
from puzzlery._dailies.store import puzzles_by_id
from puzzlery._db.pool import Connection
from puzzlery._events.running import runs_now
from puzzlery._plays.store import finished_puzzles
from puzzlery._site.site import Site
from puzzlery._wire import Badge


async def own_badges(connection: Connection, site: Site, player_id: int) -> Badges:
    """Those to earn leave out any of a single puzzle, or of an event that is not running."""
    content = (await site.revisions.production(connection)).content
    census = await site.rarity.census(connection)
    earned = await earned_badges(connection, site, player_id, player_id)
    runs, held = runs_now(site.calendar, content), {badge.name for badge in earned}
    offered = _offered(r for game in content.games for r in offerings_during(content, game, runs))
    return Badges(
        earned, [shown(each, census) for each in offered.values() if each.name not in held]
    )


async def earned_badges(
    connection: Connection, site: Site, player_id: int, reader_id: int | None
) -> list[ShownBadge]:
    """One that a puzzle defines for itself is kept from a reader who has not finished that."""
    held = await store.held_by(connection, player_id)
    if not held:
        return []
    content = (await site.revisions.production(connection)).content
    census = await site.rarity.census(connection)
    puzzles = await puzzles_by_id(connection, {each.puzzle_id for each in held})
    finished = await finished_puzzles(connection, reader_id, list(puzzles)) if reader_id else ()
    live = _offered(
        rules
        for game in content.games
        for rules in (*offerings_during(content, game, ()), *event_offerings(content, game))
    )
    badges = []
    for each in held:
        puzzle = puzzles[each.puzzle_id]
        own = _defined_in(puzzle.game, puzzle.front_matter.augmentations).get(each.name)
        if not own or reader_id == player_id or puzzle.id in finished:
            badge = own or live.get(each.name) or Badge(each.name, each.title, each.icon)
            badges.append(shown(badge, census, each.awarded_at))
    return badges


async def fresh_badges(
    connection: Connection, site: Site, player_id: int, won: Sequence[Badge]
) -> list[ShownBadge]:
    """Those of one completion. A staging play's were never stored."""
    if not won:
        return []
    census, now = await site.rarity.census(connection), site.calendar.now()
    awarded = {each.name: each.awarded_at for each in await store.held_by(connection, player_id)}
    return [shown(badge, census, awarded.get(badge.name, now)) for badge in won]


def shown(badge: Badge, census: Census, awarded_at: dt.datetime | None = None) -> ShownBadge:
    share = census.share(badge.name, awarded_at)
    return ShownBadge(**msgspec.structs.asdict(badge), share=share, awarded_at=awarded_at)


def _offered(forms: Iterable[Resolved]) -> dict[str, Badge]:
    badges: dict[str, Badge] = {}
    for rules in forms:
        for name, badge in _defined_in(rules.game, rules.augmentations).items():
            badges.setdefault(name, badge)
    return badges


def _defined_in(game: str, sections: Augmentations) -> dict[str, Badge]:
    badges = [
        *(notable_badge(each) for each in sections.completion_notables),
        *(achievement_badge(game, a) for a in sections.achievements if a.status != "draft"),
    ]
    return {badge.name: badge for badge in badges}
