"""A puzzle's merged augmentations, each with the layer that it came from. No I/O."""

from typing import Any, NamedTuple

import msgspec

from puzzlery._content.content import Content
from puzzlery._content.layout import Address
from puzzlery._content.merge import LIST_SECTIONS, join
from puzzlery._content.structs import Augmentations, FrontMatter
from puzzlery._referee.registry import code_layer


class Traced(NamedTuple):
    name: str
    fields: dict[str, Any]
    origin: str
    replaces: list[str]
    disabled: bool


def trace(content: Content, game: str, front_matter: FrontMatter) -> dict[str, list[Traced]]:
    """By section. An entry that a later layer switched off is there too."""
    layers = _layers(content, game, front_matter)
    merged = join(list(layers.values()))
    sections = {}
    for section in LIST_SECTIONS:
        rows = []
        for entry in getattr(merged, section.name):
            *earlier, origin = (
                name
                for name, layer in layers.items()
                for other in getattr(layer, section.name)
                if other is entry or (entry.key is not None and other.key == entry.key)
            )
            name = "" if entry.key is None else str(entry.key)
            fields = {k: v for k, v in msgspec.to_builtins(entry).items() if v != name}
            rows.append(Traced(name, fields, origin, earlier, entry.disabled))
        sections[section.encode_name] = rows
    sections["forceGameSettings"] = []
    for key, value in merged.force_game_settings.items():
        *earlier, origin = (name for name, one in layers.items() if key in one.force_game_settings)
        sections["forceGameSettings"].append(Traced(key, {"value": value}, origin, earlier, False))
    return {name: rows for name, rows in sections.items() if rows}


def _layers(content: Content, game: str, front_matter: FrontMatter) -> dict[str, Augmentations]:
    code, config = code_layer(game), content.config(game).augmentations
    # A loaded config has the code's layer in it already.
    own: dict[str, Any] = {
        section.name: tuple(
            e for e in getattr(config, section.name) if e not in getattr(code, section.name)
        )
        for section in LIST_SECTIONS
    }
    settings = {
        key: value
        for key, value in config.force_game_settings.items()
        if (key, value) not in code.force_game_settings.items()
    }
    layers = {"game code": code, "config": Augmentations(force_game_settings=settings, **own)}
    rules = content.resolve(game, front_matter)
    if rules.variant:
        layers["variant"] = content.variants[Address(game, rules.variant)].augmentations
    if rules.subvariant:
        address = Address(game, rules.variant, rules.subvariant)
        layers["subvariant"] = content.variants[address].augmentations
    return {**layers, "the puzzle": front_matter.augmentations}
