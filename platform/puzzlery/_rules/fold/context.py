"""`$play`, `$player` and `$today`, which mean the same in every section."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from puzzlery._base.numbers import tidy
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import Reads
from puzzlery._rules.content.structs import Weekday
from puzzlery._rules.fold.records import Record

Context = Mapping[str, Any]

# What the editor suggests, with each one's description.
CONTEXT_FIELDS = {
    "$play.game": "The game's slug.",
    "$play.variant": "The variant's slug, or null.",
    "$play.date": "The puzzle's date, such as '2027-04-01'.",
    "$play.weekday": "The puzzle's day of the week, such as 'Monday'.",
    "$play.hour": "The hour of the finish on the site's clock, from 0 to 23.",
    "$play.solved": "False for a loss.",
    "$play.archive": "Whether it was played after its day.",
    "$play.imported": "Whether it came from an import.",
    "$play.secondsSinceOpen": "From the start of the puzzle's day to the finish.",
    "$player.played": "Their plays of this game, before this one.",
    "$player.streak": "Days solved in a row, with this one.",
    "$player.stats": "Their stats in this game, before this play.",
    "$player.best.points": "Their best points in this game, before this play.",
    "$player.best.time": "Their best time in this game, before this play.",
    "$player.average.points": "Their average points in this game, before this play.",
    "$player.average.time": "Their average time of a solved play, before this one.",
    "$today.games": "By game, the persisted deeds of their dailies of this date.",
    "$today.solved": "How many games they have solved on this date, with this play.",
    "$today.offered": "How many games have a puzzle on this date.",
}


class DayPlay(NamedTuple):
    """One of a player's dailies, as `$today` sees it."""

    game: str
    # The persisted ones.
    deeds: Mapping[str, Any]
    solved: bool
    on_voided_puzzle: bool = False


def about_player(record: Record, resolved: Resolved, streak: int) -> dict[str, Any]:
    return {
        "played": record.played,
        "stats": _by_either_name(record.stats.items()),
        "best": record.best_values(resolved),
        "average": {name: tidy(total / count) for name, (total, count) in record.sums.items()},
        "streak": streak,
    }


def about_today(plays: Sequence[DayPlay], offered: int) -> dict[str, Any]:
    """Of two plays of one game, the later is given. A voided puzzle still counts as solved."""
    return {
        "games": _by_either_name((p.game, p.deeds) for p in plays if not p.on_voided_puzzle),
        "solved": len({play.game for play in plays if play.solved}),
        "offered": offered,
    }


def weekday_of(date: dt.date) -> str:
    name: str = get_args(Weekday)[date.weekday()]
    return name


def only_what_is_read(context: Context, reads: Reads) -> dict[str, Any]:
    """The parts of the context that rules read, which are all that a receipt needs to record."""
    kept = {}
    for name, value in context.items():
        if (name,) in reads:
            kept[name] = value
        elif rest := _reads_under(reads, name):
            kept[name] = only_what_is_read(value, rest) if isinstance(value, dict) else value
    return kept


@lru_cache(maxsize=4_096)
def _reads_under(reads: Reads, name: str) -> Reads:
    return Reads(path[1:] for path in reads if path[0] == name)


def _by_either_name(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """So that both `games.quickSums` and `games['quick-sums']` work."""
    return {name: value for id_, value in pairs for name in (scope_name(id_), id_)}
