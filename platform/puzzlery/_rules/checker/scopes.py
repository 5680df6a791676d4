"""What each section's expressions can see, and what to say of a name that they cannot."""

import dataclasses
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from puzzlery._base.files.spelling import nearest, quoted, suggest
from puzzlery._rules.checker.findings import Slip
from puzzlery._rules.checker.known_deeds import KnownDeeds
from puzzlery._rules.checker.near_misses import near_miss
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import DEED_OWNERS
from puzzlery_expr import Type

# None where the stats cannot be known.
Stats = Collection[str] | None

_NAME = re.compile(r"[A-Za-z_$][\w$]*", re.ASCII)
_RUNNING = frozenset({"puzzleAggregateStats", "userAggregateStats", "siteStats"})
_HOMES = {
    "prior": "puzzleAggregateStats, userAggregateStats and siteStats, which keep a running value",
    "uas": "userAggregateStats",
    "wallClockComplete": "puzzleAggregateStats",
    "previousBest": "news",
}


class Wider(NamedTuple):
    """What lies beyond a game's deeds and stats."""

    events: Mapping[str, Type] = {}
    # The boards that a player can have a best on, as `previousBest` names them.
    bests: Collection[str] = ()
    site_stats: Stats = None


@dataclass(frozen=True)
class Scope:
    """Mirrors the scopes that `_completion/` and `_stats/displays.py` build."""

    section: str
    deeds: KnownDeeds
    own_stats: Stats
    stats_by_symbol: Mapping[str, Stats]
    wider: Wider = dataclasses.field(default=Wider(), kw_only=True)

    @property
    def has_prior(self) -> bool:
        return self.section in _RUNNING

    @cached_property
    def type(self) -> Type:
        return self._with_prior(Type.number() | Type.missing())

    @cached_property
    def type_at_first(self) -> Type:
        return self._with_prior(Type.missing())

    def _with_prior(self, prior: Type) -> Type:
        names = dict(self.deeds.types)
        if self.section == "userStatDisplays":
            return Type.object({"value": Type.number()})
        if self.section == "achievements":
            names = self._achievement_names()
        elif self.section == "news":
            bests = _record(["points", "time", *self.wider.bests])
            names |= {"previousBest": bests, "streak": Type.number(0)}
        elif self.section == "puzzleAggregateStats":
            names["wallClockComplete"] = Type.number() | Type.missing()
        elif self.section == "userAggregateStats":
            games = {
                s: _record(stats) | Type.missing() for s, stats in self.stats_by_symbol.items()
            }
            names = games | {"deeds": Type.object(names), "uas": _record(self.own_stats)}
        names |= self.wider.events
        return Type.object(names | {"prior": prior} if self.has_prior else names)

    def _achievement_names(self) -> dict[str, Type]:
        own, site = self.own_stats, self.wider.site_stats
        counters = {
            "player": _record(None if own is None else ["played", *map(scope_name, own)]),
            "everyone": _record(None if site is None else [*map(scope_name, site)]),
        }
        facts = self.deeds.types | {"won": Type.boolean()}
        return {"round": Type.object(facts), "game": Type.object(counters)}

    def spelling(self, owner: tuple[str, ...], deed_or_stat_id: str) -> str | None:
        """How this section writes a hyphenated id, if there is such a deed or stat."""
        if self.section == "userAggregateStats" and owner and owner != ("deeds",):
            stats = self._stats_of(owner[0]) or ()
            return _stat(owner[0], deed_or_stat_id) if deed_or_stat_id in stats else None
        name = scope_name(deed_or_stat_id)
        if self.section == "userStatDisplays" or not self.deeds.id_of(name):
            return None
        return ".".join((*DEED_OWNERS.get(self.section, ()), name))

    def explain(self, path: tuple[str, ...], field: str | None, *, optional: bool) -> Slip | None:
        """`field` is what follows the unknown name, as in `name.field`."""
        name = path[-1]
        if self.section == "userStatDisplays":
            return Slip(f"A hideExp sees only `value`, the stat that it shows, and not `{name}`.")
        if len(path) == 1 and (meant := near_miss(name, self.wider.events)):
            return Slip(
                f"No event gives `{name}`. Did you mean `{meant}`?",
                "warning" if self.deeds.basis == "nothing" else "error",
            )
        if self.section == "achievements":
            return self._in_achievement(path, optional=optional)
        if self.section != "userAggregateStats":
            return self._beside_bare_deeds(name, field, optional=optional)
        if len(path) == 1:
            return self._beside_records(name, field, optional=optional)
        if path[0] != "deeds":
            return self._missing_stat(path[0], name, optional=optional)
        if name in {"prior", "uas"}:
            return Slip(f"`{name}` is not a deed. Write it without `deeds.`.")
        return self.deeds.doubt(name, optional=optional)

    def _in_achievement(self, path: tuple[str, ...], *, optional: bool) -> Slip | None:
        if len(path) > 1:
            return self.deeds.doubt(path[-1], optional=optional)
        return Slip(
            f"An achievement has no `{path[0]}`. A deed is `round.{path[0]}`, and totals are "
            "under `game.player` and `game.everyone`."
        )

    def _beside_bare_deeds(self, name: str, field: str | None, *, optional: bool) -> Slip | None:
        if name == "deeds":
            return Slip(
                f"`deeds.` is only for userAggregateStats. Here, write `{field or 'points'}`."
            )
        if name in _HOMES:
            return Slip(f"`{name}` exists only in {_HOMES[name]}.")
        if field and name in self.stats_by_symbol:
            message = f"A player's stats, such as `{name}.{field}`, exist only in {_HOMES['uas']}."
            return Slip(message, "warning" if self.deeds.basis == "nothing" else "error")
        ours = ["prior"] * self.has_prior
        ours += ["wallClockComplete"] * (self.section == "puzzleAggregateStats")
        ours += ["previousBest", "streak"] * (self.section == "news")
        if meant := near_miss(name, ours):
            message = f"There is no name `{name}` here. Did you mean `{meant}`?"
            return Slip(message, "warning" if self.deeds.basis == "nothing" else "error")
        return self.deeds.doubt(name, optional=optional)

    def _beside_records(self, name: str, field: str | None, *, optional: bool) -> Slip:
        if name in _HOMES:
            return Slip(f"`{name}` exists only in {_HOMES[name]}.")
        prefix = "In userAggregateStats a deed needs `deeds.` in front."
        may_be_event = optional and name not in self.deeds.types
        if self.deeds.id_of(name.removesuffix("Text")) or name in self.deeds.types:
            return Slip(f"{prefix} Write `deeds.{name}`.", "warning" if may_be_event else "error")
        if meant := near_miss(name, ["prior", "deeds", "uas", *self.stats_by_symbol]):
            return Slip(f"There is no name `{name}` here. Did you mean `{meant}`?")
        if name in (self.own_stats or ()):
            return Slip(f"For the player's stat, write `uas.{name}`; for a deed, `deeds.{name}`.")
        if field and field != "length":
            message = f"This content has no game `{name}`, so `{name}.{field}` will be missing."
            return Slip(f"{message} {suggest(name, self.stats_by_symbol)}", "warning")
        if meant := near_miss(name, self.deeds.types):
            return Slip(f"{prefix} Did you mean `deeds.{meant}`?")
        return Slip(f"{prefix} Did you mean `deeds.{name}`?", "warning" if optional else "error")

    def _missing_stat(self, owner: str, name: str, *, optional: bool) -> Slip:
        stats = sorted(self._stats_of(owner) or ())
        whose = "this game" if owner == "uas" else f"`{owner}`"
        message = f"Nothing in the userAggregateStats of {whose} produces {quoted(name)}."
        slip = near_miss(name, stats)
        meant = slip or nearest(name, stats)
        advice = f"Did you mean `{_stat(owner, meant)}`?" if meant else suggest(name, stats)
        return Slip(f"{message} {advice}", "warning" if optional and not slip else "error")

    def _stats_of(self, owner: str) -> Stats:
        return self.own_stats if owner == "uas" else self.stats_by_symbol.get(owner)


def is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text))


def _stat(owner: str, stable_id: str) -> str:
    return f"{owner}.{stable_id}" if is_name(stable_id) else f"{owner}['{stable_id}']"


def _record(stats: Stats) -> Type:
    value = Type.number() | Type.missing()
    return (
        Type.object({}, others=value) if stats is None else Type.object(dict.fromkeys(stats, value))
    )
