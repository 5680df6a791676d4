"""Which rules count for a finished play: its revision's, with its events, and any backfill's."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.revisions.store import Revisions
from puzzlery._history.finished_plays import FinishedPlay
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import deeds_read, reads_of
from puzzlery._rules.content.sections import (
    ACHIEVEMENTS,
    PERSISTED_DEEDS,
    PLAYER_STATS,
    SITE_STATS,
    Section,
)
from puzzlery._rules.content.structs import Augmentations
from puzzlery._rules.evaluation.deeds import PlayDeeds, text_name
from puzzlery._rules.evaluation.evaluate import evaluate_alone
from puzzlery._rules.fold.fold import Rules, Stage

# A section's name, and the id of a rule in it.
Key = tuple[str, str]


class _Backfill(NamedTuple):
    game: str
    section: str
    stable_id: str
    also_rebuilds: list[str] | None
    first_date: dt.date
    last_date: dt.date
    through_id: int
    revision_id: int

    def covers(self, play: FinishedPlay) -> bool:
        is_earlier = play.puzzle.game == self.game and play.completion_id <= self.through_id
        return is_earlier and self.first_date <= play.date <= self.last_date

    @property
    def keys(self) -> list[Key]:
        stats = [(PLAYER_STATS.name, stable_id) for stable_id in self.also_rebuilds or ()]
        return [(self.section, self.stable_id), *stats]


class Rulebook:
    """It knows the backfills that had taken effect when it was opened."""

    def __init__(self, revisions: Revisions, backfills: Sequence[_Backfill]) -> None:
        self._revisions = revisions
        self._backfills = backfills
        self._contents: dict[int, Content] = {}

    @classmethod
    async def open(cls, connection: Connection, revisions: Revisions) -> Self:
        # A board's backfill is left out, since it rewrites what each play's receipt says it posted.
        rows = await connection.fetch(
            f"""
            select {", ".join(_Backfill._fields)} from backfills
            where section <> 'leaderboards' and phase <> 'reading' and error is null order by id
            """
        )
        return cls(revisions, [_Backfill(*row) for row in rows])

    async def prepare(self, connection: Connection, plays: Collection[FinishedPlay]) -> None:
        """Loads the revisions that these plays need, and lets go of the others."""
        wanted = {play.revision_id for play in plays}
        wanted.update(id_ for play in plays for id_ in self._backfilled(play).values())
        self._contents = {
            id_: self._contents.get(id_) or (await self._revisions.get(connection, id_)).content
            for id_ in wanted
        }

    def own_rules(self, play: FinishedPlay) -> Rules:
        """As they were when it finished."""
        return rules_under(self._contents[play.revision_id], play)

    def rules_for(self, play: FinishedPlay, sections: Collection[Section]) -> Rules:
        """These sections as they count now. Fold the play's `counted_deeds` under them."""
        own, backfilled = self.own_rules(play), self._backfilled(play)
        rules = select(own.resolved.augmentations, sections, lambda key: key not in backfilled)
        by_revision = defaultdict(set)
        for key, revision_id in backfilled.items():
            if any(section.name == key[0] for section in sections):
                by_revision[revision_id].add(key)
        if not by_revision:
            return own._replace(resolved=replace(own.resolved, augmentations=rules))

        stages = [Stage(rules, play.counted_deeds)]
        for revision_id, keys in by_revision.items():
            content = self._contents[revision_id]
            newer = rules_under(content, play).resolved.augmentations
            deeds, _ = deeds_under(content, play, own)
            stages.append(Stage(select(newer, sections, keys.__contains__), deeds))
        # Achievements go last, since they read what every stage's stats made of the play.
        first, *later = (Stage(replace(each, achievements=()), deeds) for each, deeds in stages)
        later += [Stage(select(each, [ACHIEVEMENTS]), deeds) for each, deeds in stages]
        return Rules(replace(own.resolved, augmentations=first.augmentations), own.runs, later)

    def _backfilled(self, play: FinishedPlay) -> dict[Key, int]:
        """For each rule that a backfill has applied to the play, the latest one's revision."""
        covering = (backfill for backfill in self._backfills if backfill.covers(play))
        return {key: backfill.revision_id for backfill in covering for key in backfill.keys}


def rules_under(content: Content, play: FinishedPlay) -> Rules:
    """With the events of this content that would have been running when the play finished."""
    runs = content.events.running_at(play.event_time)
    return Rules(content.resolve(play.puzzle.game, play.puzzle.front_matter, runs), runs)


def deeds_under(
    content: Content, play: FinishedPlay, own: Rules
) -> tuple[PlayDeeds, Mapping[str, set[str]]]:
    """The play's deeds after this content's `persistedDeeds`, with this content's events.

    Also gives, for each name that cannot be known, the wiped deeds that it depends on. A deed that
    was worked out by an unchanged rule is still known after what it came from is wiped.
    """
    rules, reported = rules_under(content, play), play.reported_deeds
    deeds = replace(reported, events=content.events.names_in(rules.runs))
    then, now = reported.event_values, deeds.event_values
    changed = {name for name in then | now if then.get(name) != now.get(name)}
    causes = {name: {name} for name in play.gone}
    for entry in rules.resolved.augmentations.persisted_deeds:
        name, scope = scope_name(entry.key or ""), deeds.scope
        is_new = entry not in own.resolved.augmentations.persisted_deeds
        if is_new or reads_of(entry, PERSISTED_DEEDS).among(changed):
            changed.add(name)
        if not (lost := deeds_read(entry, PERSISTED_DEEDS, causes)):
            scope = evaluate_alone(Augmentations(persisted_deeds=(entry,)), deeds, ()).scope
        elif name not in changed:
            stored = play.persisted.keys() & {name, text_name(name)}
            scope = scope | {each: play.counted_deeds.scope[each] for each in stored}
        else:
            causes[name] = {cause for read in lost for cause in causes[read]}
            continue
        deeds = replace(deeds, scope=scope)
        if name in scope:
            causes.pop(name, None)
    return replace(deeds, gone=frozenset(causes)), causes


def select(
    rules: Augmentations, sections: Iterable[Section], wants: Callable[[Key], bool] | None = None
) -> Augmentations:
    """Only these sections, and in them only the rules that are wanted."""
    chosen: dict[str, Any] = {
        section.field: tuple(
            entry
            for entry in section.entries(rules)
            if any(not wants or wants((section.name, rule.id)) for rule in section.rules_of(entry))
        )
        for section in sections
    }
    return Augmentations(**chosen)


def entries_of(rules: Rules, play: FinishedPlay, section: Section) -> Iterator[tuple[Any, bool]]:
    """Each entry of a section, in every stage, and whether it reads a deed that is gone."""
    for stage in (Stage(rules.resolved.augmentations, play.counted_deeds), *rules.later):
        for entry in section.entries(stage.augmentations):
            yield entry, bool(deeds_read(entry, section, stage.deeds.gone))


async def site_stats_of(
    connection: Connection, revisions: Revisions, plays: Collection[FinishedPlay]
) -> list[str]:
    """The ids of the site stats that these plays count toward."""
    rulebook = await Rulebook.open(connection, revisions)
    await rulebook.prepare(connection, plays)
    return sorted(
        {
            stat.stable_id
            for play in plays
            for stat, _ in entries_of(rulebook.rules_for(play, [SITE_STATS]), play, SITE_STATS)
        }
    )
