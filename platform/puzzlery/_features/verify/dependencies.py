"""What an augmentation reads, and so what it cannot be recomputed without."""

from collections.abc import Collection
from functools import cached_property, lru_cache

import puzzlery_expr as expr
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.structs import Measure

Path = tuple[str, ...]

# The names that depend on a player's other plays.
HISTORY_NAMES = ("$player", "$today")


class Reads(frozenset[Path]):
    def among(self, names: Collection[str], *owner: str) -> list[str]:
        """Those of `names`, which are members of `owner`, that it may read."""
        return [name for name in names if _reaches(self, (*owner, name))] if names else []

    def reaches(self, *wanted: str) -> bool:
        return _reaches(self, wanted)

    @cached_property
    def has_history(self) -> bool:
        return bool(self.among(HISTORY_NAMES))

    @cached_property
    def has_other_stats(self) -> bool:
        """For a player's stat, which could read one under `uas` or under any game's name."""
        return any(path[:1] not in (("deeds",), ("prior",)) for path in self)


@lru_cache(maxsize=4_096)
def _reaches(reads: Reads, wanted: Path) -> bool:
    return any(path[: len(wanted)] == wanted[: len(path)] for path in reads)


def reads_of(entry: Measure, *owner: str) -> Reads:
    """`owner` is where its section keeps the deeds, if they are not bare."""
    deed = (*owner, scope_name(entry.deed_id)) if entry.deed_id else None
    subscore = getattr(entry, "subscore_exp", None)
    return reads_in(entry.value_exp, entry.filter_exp, subscore, deed=deed)


@lru_cache(maxsize=4_096)
def reads_in(*sources: str | None, deed: Path | None = None) -> Reads:
    paths = {deed} if deed else set()
    for source in filter(None, sources):
        checked = expr.check(source, expr.Type.object())
        paths |= {()} if checked.reads_everything else checked.reads
    return Reads(paths)
