"""What an expression reads, whatever its scope."""

from functools import lru_cache

import puzzlery_expr as expr
from puzzlery._rules.content.sections import SECTIONS

# Where a section has its deeds, if they are not bare.
DEED_OWNERS = {section.name: section.deeds_under for section in SECTIONS if section.deeds_under}


@lru_cache(maxsize=4_096)
def _paths_in(source: str) -> tuple[tuple[str, ...], ...]:
    return tuple(sorted(expr.check(source, expr.Type.object()).reads))


def names_in(source: str) -> frozenset[str]:
    return frozenset(path[0] for path in _paths_in(source) if path)


def deeds_in(source: str, section: str) -> list[str]:
    """The names in it that may be deeds'. `section` is spelt as in a config."""
    owner = DEED_OWNERS.get(section, ())
    return [p[len(owner)] for p in _paths_in(source) if p[: len(owner)] == owner and p != owner]
