"""An index of a site's content, for the checks that look beyond their own file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from puzzlery._base.games import AnyGame, has_code, working
from puzzlery._base.wire.completions import Deed
from puzzlery._rules.checker.findings import fields_of
from puzzlery._rules.checker.known_deeds import KnownDeeds, game_deeds
from puzzlery._rules.checker.looks import Looks
from puzzlery._rules.content.content import Content, code_layer
from puzzlery._rules.content.events import Events
from puzzlery._rules.content.layout import Address
from puzzlery._rules.content.merge import merge
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import deeds_in
from puzzlery._rules.content.sections import SECTIONS
from puzzlery._rules.content.site import SiteFile
from puzzlery._rules.content.structs import (
    Augmentations,
    ConfigFile,
    GameConfig,
    Leaderboard,
    Variant,
)
from puzzlery._rules.identity.colors import look_of

Samples = Mapping[str, Sequence[Deed]]

OUR_NAMES = frozenset({"prior", "uas", "deeds", "wallClockComplete"})


class Survey:
    def __init__(
        self,
        files: Mapping[Address, ConfigFile | GameConfig | Variant],
        layers: Mapping[Address, Augmentations],
        events: Events,
        assets: Mapping[str, bytes],
        site: SiteFile | None,
        unreadable: Iterable[Address] = (),
        samples: Samples | None = None,
    ) -> None:
        self._opted_in = {
            address.game
            for address, file in files.items()
            if not isinstance(file, Variant) and file.refereed
        }
        self.hosted = {
            address.game
            for address, file in files.items()
            if not isinstance(file, Variant) and file.build
        }
        self.site = site or SiteFile()
        self._names = {address: file.names for address, file in files.items()}
        self.layers = layers
        self.events = events
        looks = {address: file.look for address, file in files.items()}
        self.looks = Looks(looks, assets, look_of(self.site.colors))
        # A file that cannot be read still counts as present, so one mistake gives one message.
        self.unreadable = frozenset(unreadable)
        self.present = self.unreadable.union(layers)
        self.games = sorted(address.game for address in self.present if address.variant is None)
        self._samples = samples or {}
        self._used: dict[str, dict[str, str]] = {}

    @classmethod
    def of(cls, content: Content) -> Self:
        files: dict[Address, GameConfig | Variant] = {
            Address(game): config for game, config in content.games.items()
        }
        files |= content.variants
        layers = {address: file.augmentations for address, file in files.items()}
        return cls(files, layers, content.events, content.assets, content.site)

    def has_code(self, game: str) -> bool:
        return has_code(game, opted_in=game in self._opted_in)

    def code(self, game: str) -> AnyGame | None:
        return working(game) if self.has_code(game) else None

    def code_layer(self, game: str) -> Augmentations:
        return code_layer(game) if self.has_code(game) else Augmentations()

    def names_of(self, game: str) -> list[Mapping[str, Any]]:
        """Every `names` that one of the game's rules might see, but for a puzzle's own."""
        return [self.site.names, *(names for at, names in self._names.items() if at.game == game)]

    def lineage(self, address: Address) -> list[Address]:
        """The game, the variant and the subvariant, as far as this address goes."""
        return list(dict.fromkeys([Address(address.game), Address(*address[:2]), address]))

    def deeds(self, game: str, layers: Sequence[Augmentations], *, whole: bool) -> KnownDeeds:
        """`whole` is false if a layer beneath could not be read, and so may declare anything."""
        if game not in self._used:
            self._used[game] = _names_used(self._family(game))
        used = self._used[game]
        used = used | {n: i for n, i in _names_used(layers[-1:]).items() if n not in used}
        known = game_deeds(layers, self._samples.get(game), used)
        pending = (scope_name(e.key) for e in merge(layers).persisted_deeds if e.key)
        is_config = bool(layers) and layers[-1] is self.layers.get(Address(game))
        of_variants = (
            scope_name(str(entry.key))
            for layer in (self._family(game) if is_config else ())
            if layer is not layers[-1]
            for entry in (*layer.deeds, *layer.persisted_deeds)
            if not entry.disabled
        )
        return replace(
            known,
            basis=known.basis if whole else "nothing",
            pending=frozenset(pending),
            of_variants=frozenset(of_variants),
        )

    @cached_property
    def user_stats(self) -> dict[str, frozenset[str] | None]:
        """Each game's stats, with its variants'. None where a file could not be read."""
        site_wide = [stat.stable_id for stat in self.site.layer.user_aggregate_stats]
        stats = {address.game: set(site_wide) for address in self.present}
        for address, layer in self.layers.items():
            stats[address.game] |= {
                s.stable_id for s in layer.user_aggregate_stats if not s.disabled
            }
        unknown = {address.game for address in self.unreadable}
        return {game: None if game in unknown else frozenset(ids) for game, ids in stats.items()}

    @cached_property
    def boards(self) -> dict[str, list[tuple[Address, Leaderboard]]]:
        """Every definition of each board: first its own game's, from the config down."""
        found: dict[str, list[tuple[Address, Leaderboard]]] = {}
        for address in sorted(self.layers, key=lambda at: [slug or "" for slug in at]):
            for board in self.layers[address].leaderboards:
                if not board.disabled:
                    found.setdefault(board.stable_id, []).append((address, board))
        return {
            board_id: sorted(uses, key=lambda use: not board_id.startswith(f"game-{use[0].game}:"))
            for board_id, uses in found.items()
        }

    def _family(self, game: str) -> list[Augmentations]:
        return [layer for address, layer in self.layers.items() if address.game == game]


def _names_used(layers: Iterable[Augmentations]) -> dict[str, str]:
    counts: Counter[str] = Counter()
    ids: dict[str, str] = {}
    for layer in layers:
        for written in _mentions(layer):
            name = scope_name(written)
            counts[name] += 1
            ids[name] = written if "-" in written else ids.get(name, written)
    return {
        name: ids[name]
        for name, _ in counts.most_common()
        if name not in OUR_NAMES and name[:1] != "$"
    }


def _mentions(layer: Augmentations) -> Iterator[str]:
    """Every deed that the layer's entries name, as they write it."""
    for section in SECTIONS:
        for entry in section.entries(layer) if section.deeds_under is not None else ():
            for field, value in fields_of(entry).items():
                if not isinstance(value, str):
                    continue
                if field in {"deedID", "persistedDeedID"}:
                    yield value
                elif field in section.expressions:
                    yield from deeds_in(value, section.name)
