"""How often each rule fired. Only skips are stored, so it fired on every other play it met.

A suspicion is the other way round: its flags are stored, and it is skipped only if it fails.
"""

import datetime as dt
from collections import Counter
from dataclasses import dataclass, field

from puzzlery._base.languages import content_json
from puzzlery._catalog.puzzles.store import puzzles_by_id
from puzzlery._features.site import Site
from puzzlery._features.studio.health import store
from puzzlery._features.studio.health.store import Skipped
from puzzlery._features.studio.titles import Key
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.offerings import event_offerings, every_form
from puzzlery._rules.content.sections import DEEDS, IN_DISPLAY_ORDER, SUSPICIONS

# A reported game chooses these ids, so there may be any number of them.
_MAX_UNDECLARED_LISTED = 20


@dataclass
class Augmentation:
    section: str
    stable_id: str
    name: str
    turns: int = 0
    skips: list[Skipped] = field(default_factory=list)
    # None unless it is a suspicion.
    flagged: int | None = None

    @property
    def skipped(self) -> int:
        return sum(skip.plays for skip in self.skips)

    @property
    def fired(self) -> int:
        return self.turns - self.skipped if self.flagged is None else self.flagged

    @property
    def never_fires(self) -> bool:
        """Never for a suspicion that works, since it is meant to be quiet."""
        return self.turns > 0 and self.skipped == self.turns


@dataclass(frozen=True)
class GameHealth:
    game: str
    name: str
    plays: int
    augmentations: list[Augmentation]
    undeclared: list[Skipped]


async def health_of(
    site: Site, live: Content, game: str, first: dt.date, last: dt.date
) -> GameHealth:
    forms, timed = every_form(live, game), bool(event_offerings(live, game))
    async with site.database.snapshot() as connection:
        played = await store.played(connection, site.calendar, game, first, last, by_minute=timed)
        skips = await store.skipped(connection, game, first, last)
        flagged = await store.flagged(connection, game, first, last)
        puzzles = await puzzles_by_id(connection, {each.puzzle_id for each in played})
        revisions = {
            revision_id: await site.revisions.get(connection, revision_id)
            for revision_id in {each.revision_id for each in played}
        }

    # Most puzzles have the same front-matter, so few sets of rules need to be worked out.
    written = {p.id: content_json(p.front_matter) for p in puzzles.values()}
    front_matters = {written[p.id]: p.front_matter for p in puzzles.values()}
    plays: Counter[tuple[int, bytes, tuple[str, ...]]] = Counter()
    for revision_id, puzzle_id, is_daily, minute, count in played:
        events, date = revisions[revision_id].content.events, puzzles[puzzle_id].date
        time = minute and site.calendar.event_time(minute, date if is_daily else None)
        slugs = tuple(run.slug for run in events.running_at(time)) if time else ()
        plays[revision_id, written[puzzle_id], slugs] += count

    found: dict[Key, Augmentation] = {}
    for rules in [*forms, *(live.resolve(game, each) for each in front_matters.values())]:
        for key, name in _turns(rules):
            found.setdefault(key, Augmentation(*key, name))
    for (revision_id, front_matter, slugs), count in plays.items():
        content = revisions[revision_id].content
        runs = [content.events.supposed(slug) for slug in slugs]
        rules = content.resolve(game, front_matters[front_matter], runs)
        for key, _ in _turns(rules):
            if key in found:
                found[key].turns += count
    for skip in skips:
        if augmentation := found.get((skip.section, skip.stable_id)):
            augmentation.skips.append(skip)
    for (section, stable_id), augmentation in found.items():
        if section == SUSPICIONS.name:
            augmentation.flagged = flagged.get(stable_id, 0)
    undeclared = [skip for skip in skips if skip.section == DEEDS.name][:_MAX_UNDECLARED_LISTED]
    return GameHealth(game, forms[0].display_name, plays.total(), [*found.values()], undeclared)


def _turns(rules: Resolved) -> list[tuple[Key, str]]:
    """The rules that every finish tries, each with its title."""
    return [
        ((section.name, rule.id), rule.title)
        for section in IN_DISPLAY_ORDER
        for rule in section.rules(rules.augmentations)
        if not getattr(rule.shape, "post_completion", False)
    ]
