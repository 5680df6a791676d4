"""Which rules count for a finished play: its revision's, with its events, and any backfill's."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Self

from msgspec.structs import replace

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.revisions.store import Revisions
from puzzlery._history.finished_plays import FinishedPlay
from puzzlery._history.past_rules import Key, deeds_under, entries_of, rules_under, select
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.reads import (
    Reads,
    context_reads_of,
    reads_history,
)
from puzzlery._rules.content.sections import (
    ACHIEVEMENTS,
    BY_NAME,
    LEADERBOARDS,
    PLAYER_STATS,
    SITE_STATS,
    Section,
)
from puzzlery._rules.content.site import EVERY_GAME
from puzzlery._rules.content.structs import Augmentations
from puzzlery._rules.evaluation.deeds import PlayDeeds
from puzzlery._rules.fold.fold import Rules, Stage


class _Backfill(NamedTuple):
    game: str
    section: str
    stable_id: str
    also_rebuilds: list[str] | None
    first_date: dt.date
    last_date: dt.date
    through_id: int
    revision_id: int
    reads_history: bool

    def covers(self, play: FinishedPlay) -> bool:
        is_earlier = (
            self.game in (play.puzzle.game, EVERY_GAME) and play.completion_id <= self.through_id
        )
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
        rows = await connection.fetch(
            f"""
            select {", ".join(_Backfill._fields)} from backfills
            where phase <> 'reading' and error is null order by id
            """
        )
        return cls(revisions, [_Backfill(*row) for row in rows])

    @property
    def reads_history(self) -> bool:
        """Whether any backfilled rule reads `$player` or `$today`."""
        return any(backfill.reads_history for backfill in self._backfills)

    async def prepare(self, connection: Connection, plays: Collection[FinishedPlay]) -> None:
        """Loads the revisions that these plays need, and lets go of the others."""
        wanted = {play.revision_id for play in plays}
        wanted.update(id_ for play in plays for id_ in self._to_evaluate(play).values())
        self._contents = {
            id_: self._contents.get(id_) or (await self._revisions.get(connection, id_)).content
            for id_ in wanted
        }

    def own_rules(self, play: FinishedPlay) -> Rules:
        """As they were when it finished."""
        return rules_under(self._contents[play.revision_id], play)

    def rules_for(self, play: FinishedPlay, sections: Collection[Section]) -> Rules:
        """These sections as they count now. Fold the play's `counted_deeds` under them."""
        own, backfilled = self.own_rules(play), self._to_evaluate(play)
        own = own._replace(later_reads=self._context_reads(play, backfilled))
        # Personal bests go by the boards of the play's own time.
        keys = {key: id_ for key, id_ in backfilled.items() if key[0] != LEADERBOARDS.name}
        rules = select(own.resolved.augmentations, sections, lambda key: key not in keys)
        if not (stages := self._stages(play, keys, sections)):
            return own._replace(resolved=replace(own.resolved, augmentations=rules))

        stages.insert(0, Stage(rules, self._own_deeds(play)))
        # Achievements go last, since they read what every stage's stats made of the play.
        first, *later = (Stage(replace(each, achievements=()), deeds) for each, deeds in stages)
        later += [Stage(select(each, [ACHIEVEMENTS]), deeds) for each, deeds in stages]
        resolved = replace(own.resolved, augmentations=first.augmentations)
        return own._replace(resolved=resolved, later=later)

    def history_boards(self, play: FinishedPlay) -> list[Stage]:
        """The boards that read `$player` or `$today`, so that the play's posts may change."""
        own, replaced = self.own_rules(play).resolved, self._backfilled(play)
        stages = self._stages(play, self._to_evaluate(play), [LEADERBOARDS])
        if reads_history(own.context_reads):
            boards = tuple(
                board
                for board in own.augmentations.leaderboards
                if (LEADERBOARDS.name, board.stable_id) not in replaced
                and reads_history(context_reads_of(board, LEADERBOARDS))
            )
            stages.append(Stage(Augmentations(leaderboards=boards), self._own_deeds(play)))
        return stages

    def _own_deeds(self, play: FinishedPlay) -> PlayDeeds:
        return replace(play.counted_deeds, given=self.own_rules(play).resolved.names)

    def _stages(
        self, play: FinishedPlay, keys: Mapping[Key, int], sections: Collection[Section]
    ) -> list[Stage]:
        by_revision = defaultdict(set)
        for key, revision_id in keys.items():
            if BY_NAME[key[0]] in sections:
                by_revision[revision_id].add(key)
        stages = []
        for revision_id, wanted in by_revision.items():
            content = self._contents[revision_id]
            newer = rules_under(content, play).resolved.augmentations
            deeds, _ = deeds_under(content, play, self.own_rules(play))
            stages.append(Stage(select(newer, sections, wanted.__contains__), deeds))
        return stages

    def _context_reads(self, play: FinishedPlay, keys: Mapping[Key, int]) -> Reads:
        paths: set[tuple[str, ...]] = set()
        for (name, stable_id), revision_id in keys.items():
            newer, section = rules_under(self._contents[revision_id], play).resolved, BY_NAME[name]
            for rule in section.rules(newer.augmentations) if newer.context_reads else ():
                if rule.id == stable_id:
                    paths |= context_reads_of(rule.shape, section)
        return Reads(paths)

    def _backfilled(self, play: FinishedPlay) -> dict[Key, _Backfill]:
        """For each rule that backfills have applied to the play, the latest of them."""
        covering = (backfill for backfill in self._backfills if backfill.covers(play))
        return {key: backfill for backfill in covering for key in backfill.keys}

    def _to_evaluate(self, play: FinishedPlay) -> dict[Key, int]:
        """The revision of each backfilled rule that must be evaluated again for this play.

        Most boards are left out, since the receipt has what the play posted to them.
        """
        return {
            key: backfill.revision_id
            for key, backfill in self._backfilled(play).items()
            if key[0] != LEADERBOARDS.name or backfill.reads_history
        }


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
