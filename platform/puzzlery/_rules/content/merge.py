"""Lays one source of augmentations over another."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from puzzlery._rules.content.structs import Augmentations, Entry

LIST_SECTIONS = tuple(
    field for field in msgspec.structs.fields(Augmentations) if field.name != "force_game_settings"
)


def merge(layers: Sequence[Augmentations]) -> Augmentations:
    """The augmentations in force, from the most general layer to the most particular."""
    joined = join(layers)
    enabled = {
        section.name: tuple(e for e in getattr(joined, section.name) if not e.disabled)
        for section in LIST_SECTIONS
    }
    return msgspec.structs.replace(joined, **enabled)


def join(layers: Sequence[Augmentations]) -> Augmentations:
    """One layer that does what these do. It keeps disabled entries, for the layers beneath it."""
    sections: dict[str, Any] = {
        section.name: _latest(e for layer in layers for e in getattr(layer, section.name))
        for section in LIST_SECTIONS
    }
    settings = {k: v for layer in layers for k, v in layer.force_game_settings.items()}
    return Augmentations(force_game_settings=settings, **sections)


def _latest(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    # A replacement keeps its forerunner's place, since persisted deeds are worked out in order.
    return tuple({object() if e.key is None else e.key: e for e in entries}.values())
