"""Badges as a reader sees them: in the live config's words, and with how rare each is."""

import datetime as dt
from collections.abc import Iterable, Sequence

import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.badges import Badges, ShownBadge
from puzzlery._base.wire.completions import Badge
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.plays.finished import finished_puzzles
from puzzlery._catalog.puzzles.store import puzzles_by_id
from puzzlery._catalog.revisions.public import public_content
from puzzlery._results.badges import store
from puzzlery._results.badges.rarity import Census, Rarity
from puzzlery._results.events.current import runs_now
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.content.offerings import event_offerings, offerings_during
from puzzlery._rules.evaluation.recognition import badges_in


async def own_badges(
    connection: Connection, catalog: Catalog, rarity: Rarity, player_id: int
) -> Badges:
    """Those to earn leave out any of a single puzzle, or of an event that is not running."""
    content = await public_content(connection, catalog.revisions, catalog.calendar.today())
    census = await rarity.census(connection)
    earned = await earned_badges(connection, catalog, rarity, player_id, player_id)
    runs, held = runs_now(catalog.calendar, content), {badge.name for badge in earned}
    offered = _offered(r for game in content.games for r in offerings_during(content, game, runs))
    return Badges(
        earned, [shown(each, census) for each in offered.values() if each.name not in held]
    )


async def earned_badges(
    connection: Connection, catalog: Catalog, rarity: Rarity, player_id: int, reader_id: int | None
) -> list[ShownBadge]:
    """One that a puzzle defines for itself is kept from a reader who has not finished that."""
    held = await store.held_by(connection, player_id)
    if not held:
        return []
    content = (await catalog.revisions.production(connection)).content
    census = await rarity.census(connection)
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
        own = badges_in(puzzle.game, puzzle.front_matter.augmentations).get(each.name)
        if not own or reader_id == player_id or puzzle.id in finished:
            badge = own or live.get(each.name) or Badge(each.name, each.title, each.icon)
            badges.append(shown(badge, census, each.awarded_at))
    return badges


async def fresh_badges(
    connection: Connection, catalog: Catalog, rarity: Rarity, player_id: int, won: Sequence[Badge]
) -> list[ShownBadge]:
    """Those of one completion. A staging play's were never stored."""
    if not won:
        return []
    census, now = await rarity.census(connection), catalog.calendar.now()
    awarded = {each.name: each.awarded_at for each in await store.held_by(connection, player_id)}
    return [shown(badge, census, awarded.get(badge.name, now)) for badge in won]


def shown(badge: Badge, census: Census, awarded_at: dt.datetime | None = None) -> ShownBadge:
    share = census.share(badge.name, awarded_at)
    return ShownBadge(**msgspec.structs.asdict(badge), share=share, awarded_at=awarded_at)


def _offered(forms: Iterable[Resolved]) -> dict[str, Badge]:
    badges: dict[str, Badge] = {}
    for rules in forms:
        for name, badge in badges_in(rules.game, rules.augmentations).items():
            badges.setdefault(name, badge)
    return badges
