"""What the three kinds of recomputation share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._base.numbers import bounded
from puzzlery._base.wire.common import Number
from puzzlery._history.finished_plays import FinishedPlay
from puzzlery._history.past_rules import entries_of
from puzzlery._history.queue import Change, Subject
from puzzlery._history.rulebook import Rulebook
from puzzlery._rules.content.reads import reads_of
from puzzlery._rules.content.sections import Section
from puzzlery._rules.content.structs import AggregateStat
from puzzlery._rules.evaluation.effects import Effects, Stats
from puzzlery._rules.fold.fold import Rules


class Kept(NamedTuple):
    """A stored value that could not be worked out again."""

    name: str
    words: str
    # Whether a merge or a void may have made it wrong.
    is_doubtful: bool


class Refold(ABC):
    """One subject's results, built again from its plays in commit order."""

    sections: ClassVar[tuple[Section, ...]]
    # The fold starts after this completion.
    after = 0

    def __init__(self, change: Change, rulebook: Rulebook) -> None:
        self.change = change
        self.rulebook = rulebook
        # What must be recomputed because of what this writes, each with any boards to rebuild.
        self.follow_ups: list[tuple[Subject, Change, Collection[int]]] = []

    async def begin(self, connection: Connection) -> None:  # noqa: B027
        """Reads whatever it needs before its first play."""

    @abstractmethod
    async def ids_after(self, connection: Connection, after: int) -> list[int]:
        """Completions to fold next. No earlier one of this subject may commit later."""

    def needs_replay(self, play: FinishedPlay, rules: Rules) -> bool:
        return any(
            lacks for section in self.sections for _, lacks in entries_of(rules, play, section)
        )

    @abstractmethod
    def add(self, play: FinishedPlay, rules: Rules) -> None: ...

    def add_removed(self, play: FinishedPlay, rules: Rules) -> None:  # noqa: B027
        """Told of each play that has just stopped counting, before any is added."""

    @abstractmethod
    async def lock(self, connection: Connection) -> None:
        """Holds off new plays of this subject until the transaction ends."""

    @abstractmethod
    async def write(self, connection: Connection) -> list[Kept]: ...


def combined(changes: Sequence[Change]) -> Change:
    first_changed: dict[str, int] = {}
    for change in changes:
        for game, id_ in (change.first_changed or {}).items():
            first_changed[game] = min(id_, first_changed.get(game, id_))
    stats = [change.stats for change in changes]
    return Change(
        None if any(change.first_changed is None for change in changes) else first_changed,
        [id_ for change in changes for id_ in change.removed],
        [record for change in changes for record in change.merged],
        None if None in stats else sorted({name for names in stats for name in names or ()}),
        corrects=any(change.corrects for change in changes),
    )


@dataclass(slots=True)
class Gaps:
    """Which of one player's or puzzle's stats the fold cannot know, because deeds are gone."""

    seen: set[str] = field(default_factory=set)
    unknown: set[str] = field(default_factory=set)
    # Those that at some play were more than a sum of its deeds.
    formulas: set[str] = field(default_factory=set)

    def note(self, stat: AggregateStat, section: Section, effects: Effects, *, lacks: bool) -> None:
        """After a play. `lacks` says that the stat read something that is not known."""
        name, reads = stat.stable_id, reads_of(stat, section)
        self.seen.add(name)
        owner = section.deeds_under or ()
        reads_stats = any(path[: len(owner)] != owner for path in reads) or reads.reaches("prior")
        if stat.value_exp or reads_stats:
            self.formulas.add(name)
        if lacks:
            self.unknown.add(name)
        elif name in self.unknown and stat.value_exp and not reads.reaches("prior"):
            attempts = (
                a for a in effects.attempts if (a.section, a.stable_id) == (section.name, name)
            )
            if not any(attempt.skip for attempt in attempts):
                self.unknown.remove(name)  # This play replaced whatever it was.

    def fill(
        self,
        stats: dict[str, Number],
        stored: Sequence[Stats],
        removed: Iterable[tuple[Stats, "Gaps"]],
    ) -> Iterator[tuple[str, bool]]:
        """Puts stored values in place of the unknown ones, and says of each if it may be wrong.

        `stored` is the subject's own stats and any merged guest's, of which a formula keeps the
        first. `removed` has each play that has stopped counting, folded alone.
        """
        removed = list(removed)
        for name in sorted(self.unknown):
            values = [each[name] for each in stored if name in each]
            shares = [(alone.get(name, 0), gaps) for alone, gaps in removed if name in gaps.seen]
            stats.pop(name, None)
            if name in self.formulas or any(name in gaps.formulas for _, gaps in shares):
                is_doubtful = len(values) > 1 or bool(shares)
                total = values[0] if values else 0
            else:
                known = [share for share, gaps in shares if name not in gaps.unknown]
                is_doubtful = len(known) < len(shares)
                total = bounded(sum(map(float, values)) - sum(map(float, known)))
            if values:
                stats[name] = total
            yield name, is_doubtful
