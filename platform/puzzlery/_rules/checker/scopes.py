"""What each section's expressions can see, and the message for a name that they cannot."""

import dataclasses
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from puzzlery._base.files.spelling import nearest, quoted, suggest
from puzzlery._rules.checker.findings import Diagnosis
from puzzlery._rules.checker.known_deeds import KnownDeeds
from puzzlery._rules.checker.near_misses import near_miss
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import CONTEXT_NAMES
from puzzlery._rules.content.sections import PLAYER_STATS, SECTIONS, ScopeKind, sections_with
from puzzlery_expr import Type

# None where the stats cannot be known.
Stats = Collection[str] | None

_NAME = re.compile(r"[A-Za-z_$][\w$]*", re.ASCII)
_EXCLUSIVE = {each.name for section in SECTIONS for each in section.names if each.exclusive}


class Wider(NamedTuple):
    """What a scope holds besides one game's deeds and player stats."""

    events: Mapping[str, Type] = {}
    # The boards that a player can have a best on, as `previousBest` names them.
    bests: Collection[str] = ()
    site_stats: Stats = None
    # The slugs of the site's games.
    games: Collection[str] = ()
    # Those of `events` that `names` gives instead.
    constants: Collection[str] = ()


@dataclass(frozen=True)
class Scope:
    """The types of the names that `evaluation/` gives a section's expressions."""

    kind: ScopeKind
    deeds: KnownDeeds
    own_stats: Stats
    stats_by_symbol: Mapping[str, Stats]
    wider: Wider = dataclasses.field(default=Wider(), kw_only=True)

    @cached_property
    def type(self) -> Type:
        return Type.object(self._names)

    @cached_property
    def type_at_first(self) -> Type:
        """On the first play, when there is no `prior` yet."""
        first = {"prior": Type.missing()} if self.kind.has_name("prior") else {}
        return Type.object(self._names | first)

    @cached_property
    def _names(self) -> dict[str, Type]:
        own = {each.name: each.type or self._type_of(each.name) for each in self.kind.names}
        if self.kind.deeds_under is None:
            return own
        names = dict(self.deeds.types)
        for owner in reversed(self.kind.deeds_under):
            names = {owner: Type.object(names)}
        if self.kind is PLAYER_STATS:
            games = self.stats_by_symbol.items()
            names = {symbol: _record(stats) | Type.missing() for symbol, stats in games} | names
        return names | own | self._context | dict(self.wider.events)

    @cached_property
    def _context(self) -> dict[str, Type]:
        own, number = self.own_stats, Type.number()
        deeds = _record(None) | Type.missing()
        games = [name for game in self.wider.games for name in (scope_name(game), game)]
        play = dict.fromkeys(("game", "date", "weekday"), Type.text()) | {
            "variant": Type.text() | Type.of(None),
            "hour": Type.number(0, 23),
            "secondsSinceOpen": number,
            **dict.fromkeys(("solved", "archive", "imported"), Type.boolean()),
        }
        player = {
            "played": Type.number(0),
            "streak": Type.number(0),
            "stats": _record(None if own is None else [*map(scope_name, own), *own]),
            "best": _record(["points", "time", *self.wider.bests]),
            "average": _record(["points", "time"]),
        }
        today = {
            "games": Type.object(dict.fromkeys(games, deeds)),
            "solved": Type.number(0),
            "offered": Type.number(0),
        }
        return {
            "$play": Type.object(play),
            "$player": Type.object(player),
            "$today": Type.object(today),
        }

    def _type_of(self, name: str) -> Type:
        """For a name whose fields depend on the content."""
        own, site = self.own_stats, self.wider.site_stats
        match name:
            case "uas":
                return _record(own)
            case "previousBest":
                return _record(["points", "time", *self.wider.bests])
            case "round":
                return Type.object(self.deeds.types | {"won": Type.boolean()})
            case "game":
                player = _record(None if own is None else ["played", *map(scope_name, own)])
                everyone = _record(None if site is None else [*map(scope_name, site)])
                return Type.object({"player": player, "everyone": everyone})
        raise AssertionError(f"The name {name} needs a type, in the table of sections or here.")

    def spelling(self, owner: tuple[str, ...], deed_or_stat_id: str) -> str | None:
        """How this section writes a hyphenated id, if there is such a deed or stat."""
        if self.kind is PLAYER_STATS and owner and owner != ("deeds",):
            stats = self._stats_of(owner[0]) or ()
            return _stat(owner[0], deed_or_stat_id) if deed_or_stat_id in stats else None
        name = scope_name(deed_or_stat_id)
        if self.kind.deeds_under is None or not self.deeds.id_of(name):
            return None
        return ".".join((*self.kind.deeds_under, name))

    def explain(
        self, path: tuple[str, ...], field: str | None, *, optional: bool
    ) -> Diagnosis | None:
        """`field` is what follows the unknown name, as in `name.field`."""
        name = path[-1]
        if self.kind.deeds_under is None:
            return Diagnosis(
                f"A hideExp sees only `value`, the stat that it shows, and not `{name}`."
            )
        if len(path) == 1 and name.startswith("$"):
            meant = nearest(name, CONTEXT_NAMES)
            advice = f"Did you mean `{meant}`?" if meant else "Use `$play`, `$player` or `$today`."
            return Diagnosis(
                f"There is no name `{name}`. {advice}", "error" if meant else "warning"
            )
        if len(path) == 1 and (meant := near_miss(name, self.wider.events)):
            giver = "Nothing in `names`" if meant in self.wider.constants else "No event"
            return Diagnosis(
                f"{giver} gives `{name}`. Did you mean `{meant}`?",
                "warning" if self.deeds.basis == "nothing" else "error",
            )
        if self.kind.has_name("round"):
            return self._in_achievement(path, optional=optional)
        if self.kind is not PLAYER_STATS:
            return self._where_deeds_are_bare(name, field, optional=optional)
        if len(path) == 1:
            return self._in_player_stats(name, field, optional=optional)
        if path[0] != "deeds":
            return self._missing_stat(path[0], name, optional=optional)
        if name in {"prior", "uas"}:
            return Diagnosis(f"`{name}` is not a deed. Write it without `deeds.`.")
        return self.deeds.diagnose(name, optional=optional)

    def _in_achievement(self, path: tuple[str, ...], *, optional: bool) -> Diagnosis | None:
        if len(path) > 1:
            return self.deeds.diagnose(path[-1], optional=optional)
        return Diagnosis(
            f"An achievement has no `{path[0]}`. A deed is `round.{path[0]}`, and totals are "
            "under `game.player` and `game.everyone`."
        )

    def _where_deeds_are_bare(
        self, name: str, field: str | None, *, optional: bool
    ) -> Diagnosis | None:
        if name == "deeds":
            return Diagnosis(
                f"`deeds.` is only for userAggregateStats. Here, write `{field or 'points'}`."
            )
        if name in _EXCLUSIVE:
            return Diagnosis(f"`{name}` exists only in {_homes_of(name)}.")
        if field and name in self.stats_by_symbol:
            message = (
                f"A player's stats, such as `{name}.{field}`, exist only in {PLAYER_STATS.name}."
            )
            return Diagnosis(message, "warning" if self.deeds.basis == "nothing" else "error")
        if meant := near_miss(name, [each.name for each in self.kind.names]):
            message = f"There is no name `{name}` here. Did you mean `{meant}`?"
            return Diagnosis(message, "warning" if self.deeds.basis == "nothing" else "error")
        return self.deeds.diagnose(name, optional=optional)

    def _in_player_stats(self, name: str, field: str | None, *, optional: bool) -> Diagnosis:
        if name in _EXCLUSIVE:
            return Diagnosis(f"`{name}` exists only in {_homes_of(name)}.")
        prefix = "In userAggregateStats a deed needs `deeds.` in front."
        may_be_event = optional and name not in self.deeds.types
        if self.deeds.id_of(name.removesuffix("Text")) or name in self.deeds.types:
            return Diagnosis(
                f"{prefix} Write `deeds.{name}`.", "warning" if may_be_event else "error"
            )
        if meant := near_miss(name, ["prior", "deeds", "uas", *self.stats_by_symbol]):
            return Diagnosis(f"There is no name `{name}` here. Did you mean `{meant}`?")
        if name in (self.own_stats or ()):
            return Diagnosis(
                f"For the player's stat, write `uas.{name}`; for a deed, `deeds.{name}`."
            )
        if field and field != "length":
            message = f"This content has no game `{name}`, so `{name}.{field}` will be missing."
            return Diagnosis(f"{message} {suggest(name, self.stats_by_symbol)}", "warning")
        if meant := near_miss(name, self.deeds.types):
            return Diagnosis(f"{prefix} Did you mean `deeds.{meant}`?")
        return Diagnosis(
            f"{prefix} Did you mean `deeds.{name}`?", "warning" if optional else "error"
        )

    def _missing_stat(self, owner: str, name: str, *, optional: bool) -> Diagnosis:
        stats = sorted(self._stats_of(owner) or ())
        whose = "this game" if owner == "uas" else f"`{owner}`"
        message = f"Nothing in the userAggregateStats of {whose} produces {quoted(name)}."
        typo_of = near_miss(name, stats)
        meant = typo_of or nearest(name, stats)
        advice = f"Did you mean `{_stat(owner, meant)}`?" if meant else suggest(name, stats)
        return Diagnosis(f"{message} {advice}", "warning" if optional and not typo_of else "error")

    def _stats_of(self, owner: str) -> Stats:
        return self.own_stats if owner == "uas" else self.stats_by_symbol.get(owner)


def is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text))


def _homes_of(name: str) -> str:
    """The sections that have this name, in words."""
    *others, last = (section.name for section in sections_with(name))
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"{listed}, which keep a running value" if name == "prior" else listed


def _stat(owner: str, stable_id: str) -> str:
    return f"{owner}.{stable_id}" if is_name(stable_id) else f"{owner}['{stable_id}']"


def _record(stats: Stats) -> Type:
    value = Type.number() | Type.missing()
    return (
        Type.object({}, others=value) if stats is None else Type.object(dict.fromkeys(stats, value))
    )
