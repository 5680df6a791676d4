"""How deeds, games and variants are named."""

import re
from functools import lru_cache

from puzzlery._rules.content.limits import MAX_SLUG_LENGTH

STANDARD_DEEDS = frozenset(
    {
        "avg-word-length",
        "best-hands",
        "best-word",
        "captures",
        "completion-type",
        "custom-time",
        "excess-moves",
        "hands",
        "hints",
        "long-word-counts",
        "longest-word",
        "losses",
        "mode",
        "moves",
        "par",
        "plonks",
        "points",
        "quality-hands",
        "time",
        "time-to-best-word",
        "words-found",
        "wpm",
    }
)

SLUG = re.compile(rf"[A-Za-z0-9][A-Za-z0-9_-]{{0,{MAX_SLUG_LENGTH - 1}}}")

_HYPHENS = re.compile(r"-+(.?)", re.DOTALL)


@lru_cache(maxsize=4_096)
def scope_name(deed_id: str) -> str:
    """A deed's name in expressions: `words-longer-than-4` is `wordsLongerThan4`."""
    return _HYPHENS.sub(lambda match: match[1].upper(), deed_id)


@lru_cache(maxsize=4_096)
def best_name(measure_id: str) -> str:
    """A personal best's name in `previousBest`: `game-wardle:fastest-win` is `fastestWin`."""
    return scope_name(measure_id.rpartition("/")[2].split(":", 1)[-1].replace(":", "-"))


def title_of(slug: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in re.split(r"[-_]+", slug) if word)
