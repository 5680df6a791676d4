"""What a rule reads, worked out from its parsed expressions."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache

from puzzlery._rules.content.fields import Shape
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.sections import SECTIONS, Section
from puzzlery._rules.content.structs import Augmentations
from puzzlery_expr._checker import paths_read

# Where a section has its deeds, if they are not bare.
DEED_OWNERS = {section.name: section.deeds_under for section in SECTIONS if section.deeds_under}


# Every section that sees a play has these too.
CONTEXT_NAMES = ("$play", "$player", "$today")

Path = tuple[str, ...]


class Reads(frozenset[Path]):
    """Paths into a scope, such as `("deeds", "points")`. The empty path is the whole scope."""

    def reaches(self, *wanted: str) -> bool:
        """Whether it may read this name, some part of it, or something that holds it."""
        return _reaches(self, wanted)

    def among(self, names: Iterable[str], *owner: str) -> set[str]:
        """Those of `names`, which are fields of `owner`, that it may read."""
        return {name for name in names if self.reaches(*owner, name)}


@lru_cache(maxsize=4_096)
def _reaches(reads: Reads, wanted: Path) -> bool:
    return any(path[: len(wanted)] == wanted[: len(path)] for path in reads)


def reads_of(rule: Shape, section: Section) -> Reads:
    """All that one rule may read, through any of its expressions or its `deedID`."""
    deed_id = getattr(rule, "deed_id", None)
    deed = (*(section.deeds_under or ()), scope_name(deed_id)) if deed_id else None
    return _reads_in(*_sources(rule), deed=deed)


def _sources(rule: Shape) -> list[str | None]:
    return [getattr(rule, field) for field in _expression_fields(rule.__struct_fields__)]


@cache
def _expression_fields(fields: tuple[str, ...]) -> list[str]:
    return [field for field in fields if field.endswith("_exp")]


def deeds_read(rule: Shape, section: Section, among: Collection[str]) -> set[str]:
    """Those of these deeds that the rule may read. One with a computed key may read them all."""
    if not among or section.deeds_under is None:
        return set()
    return reads_of(rule, section).among(among, *section.deeds_under)


@lru_cache(maxsize=4_096)
def _reads_in(*sources: str | None, deed: Path | None = None) -> Reads:
    paths = {deed} if deed else set()
    for source in filter(None, sources):
        paths |= paths_read(source)
    return Reads(paths)


def names_in(source: str) -> frozenset[str]:
    """The names that an expression spells out."""
    return frozenset(path[0] for path in _reads_in(source) if path)


def deeds_in(source: str, section: str) -> list[str]:
    """The names that it spells out and that may be deeds'. `section` is spelt as in a config."""
    owner = DEED_OWNERS.get(section, ())
    paths = sorted(_reads_in(source))
    return [p[len(owner)] for p in paths if p[: len(owner)] == owner and p != owner]


def context_reads(augmentations: Augmentations) -> Reads:
    """What any of these rules reads of `$play`, `$player` and `$today`."""
    paths: set[Path] = set()
    for section in SECTIONS:
        for rule in section.rules(augmentations):
            paths |= context_reads_of(rule.shape, section)
    return Reads(paths)


def context_reads_of(rule: Shape, section: Section) -> Reads:
    # Most rules have neither, and so need not be parsed until a play finishes.
    if not any("$" in source or "this" in source for source in _sources(rule) if source):
        return Reads()
    reads = reads_of(rule, section)
    if () in reads:
        return Reads((name,) for name in CONTEXT_NAMES)
    return Reads(path for path in reads if path[0] in CONTEXT_NAMES)


def reads_history(reads: Reads) -> bool:
    """Whether it depends on the player's other plays, so that a merge or a void can change it."""
    return reads.reaches("$player") or reads.reaches("$today")
