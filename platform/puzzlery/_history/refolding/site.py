"""Recomputing the site's stats, from the last checkpoint before the change."""

from msgspec.structs import replace

from puzzlery._base.db.pool import Connection
from puzzlery._history.finished_plays import FinishedPlay, completion_ids
from puzzlery._history.past_rules import entries_of
from puzzlery._history.queue import Change
from puzzlery._history.refolding.refold import Kept, Refold
from puzzlery._history.rulebook import Rulebook
from puzzlery._results.stats import site_totals
from puzzlery._rules.content.reads import deeds_read, reads_of
from puzzlery._rules.content.sections import SITE_STATS
from puzzlery._rules.content.structs import Augmentations
from puzzlery._rules.fold.fold import Rules, State, fold
from puzzlery._rules.fold.site_totals import SiteTotals, TotalKey

_IDS_AT_ONCE = 50_000


class SiteRefold(Refold):
    sections = (SITE_STATS,)

    def __init__(self, change: Change, rulebook: Rulebook) -> None:
        super().__init__(change, rulebook)
        self._first_changed = min((change.first_changed or {}).values(), default=0)
        self._totals = SiteTotals()
        self._unknown: set[str] = set()

    async def begin(self, connection: Connection) -> None:
        found = await site_totals.checkpoint_before(connection, self._first_changed)
        self.after, self._totals = found

    async def ids_after(self, connection: Connection, after: int) -> list[int]:
        async with connection.transaction():
            through = await site_totals.lock_all_totals(connection)
        return await completion_ids(connection, after=after, through=through, limit=_IDS_AT_ONCE)

    def needs_replay(self, play: FinishedPlay, rules: Rules) -> bool:
        return not play.puzzle.voided and bool(self._lacking(play, rules))

    def add(self, play: FinishedPlay, rules: Rules) -> None:
        if play.puzzle.voided:
            return
        self._unknown |= self._lacking(play, rules)
        recorded = _recorded_sums(play, rules)
        for each in play.receipt.added:
            if each.stable_id in recorded:
                self._totals.add(TotalKey(each.stable_id, each.during), each.amount)
        stats = rules.resolved.augmentations.site_stats
        rest = Augmentations(site_stats=tuple(s for s in stats if s.stable_id not in recorded))
        rules = rules._replace(resolved=replace(rules.resolved, augmentations=rest))
        fold(State(site=self._totals), play.facts(play.counted_deeds), rules)

    async def lock(self, connection: Connection) -> None:
        await site_totals.lock_all_totals(connection)

    async def write(self, connection: Connection) -> list[Kept]:
        names = await site_totals.stored_stable_ids(connection) | self._totals.all_time.keys()
        known = set(filter(self._is_wanted, names)) - self._unknown
        await site_totals.replace_totals(connection, known, self._totals)
        await site_totals.drop_checkpoints_from(connection, self._first_changed)
        return [Kept(name, f"the site stat {name}", True) for name in sorted(self._unknown)]

    def _is_wanted(self, stable_id: str) -> bool:
        return self.change.stats is None or stable_id in self.change.stats

    def _lacking(self, play: FinishedPlay, rules: Rules) -> set[str]:
        lacking = {stat.stable_id for stat, lacks in entries_of(rules, play, SITE_STATS) if lacks}
        return set(filter(self._is_wanted, lacking - _recorded_sums(play, rules)))


def _recorded_sums(play: FinishedPlay, rules: Rules) -> set[str]:
    """The sums that read a deed which is gone. The receipt has what the play added to each."""
    return {
        stat.stable_id
        for stat in rules.resolved.augmentations.site_stats
        if deeds_read(stat, SITE_STATS, play.gone)
        and not reads_of(stat, SITE_STATS).reaches("prior")
    }
