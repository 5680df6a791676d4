"""Lays one source of augmentations over another."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from puzzlery._rules.content.sections import SECTIONS
from puzzlery._rules.content.structs import Augmentations, Entry


def merge(layers: Sequence[Augmentations]) -> Augmentations:
    """The augmentations in force, from the most general layer to the most particular."""
    joined = join(layers)
    enabled = {
        section.field: tuple(e for e in section.entries(joined) if not e.disabled)
        for section in SECTIONS
    }
    return msgspec.structs.replace(joined, **enabled)


def join(layers: Sequence[Augmentations]) -> Augmentations:
    """One layer that does what these do. It keeps disabled entries, for the layers beneath it."""
    sections: dict[str, Any] = {
        section.field: _latest(e for layer in layers for e in section.entries(layer))
        for section in SECTIONS
    }
    settings = {k: v for layer in layers for k, v in layer.force_game_settings.items()}
    return Augmentations(force_game_settings=settings, **sections)


def _latest(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    # An entry takes the position of the one it replaces: persisted deeds are worked out in order.
    return tuple({object() if e.key is None else e.key: e for e in entries}.values())
