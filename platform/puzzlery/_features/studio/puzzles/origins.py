"""A puzzle's merged augmentations, each with the layer that it came from. No I/O."""

import datetime as dt
from collections.abc import Mapping
from typing import Any, NamedTuple

from puzzlery._base.languages import content_data
from puzzlery._rules.content.content import Content, decode_files
from puzzlery._rules.content.layout import ACHIEVEMENTS, Address, Annex, address_of
from puzzlery._rules.content.merge import join
from puzzlery._rules.content.sections import SECTIONS
from puzzlery._rules.content.structs import AchievementsFile, Augmentations, FrontMatter


class Traced(NamedTuple):
    name: str
    fields: dict[str, Any]
    origin: str
    replaces: list[str]
    disabled: bool


def trace(
    content: Content,
    files: Mapping[str, bytes],
    game: str,
    front_matter: FrontMatter,
    date: dt.date,
) -> dict[str, list[Traced]]:
    """By section. An entry that a later layer switched off is there too."""
    layers = _layers(content, _achievements(files, game), game, front_matter)
    layers |= _event_layers(content, game, date)
    merged = join(list(layers.values()))
    sections = {}
    for section in SECTIONS:
        rows = []
        for entry in section.entries(merged):
            *earlier, origin = (
                name
                for name, layer in layers.items()
                for other in section.entries(layer)
                if other is entry or (entry.key is not None and other.key == entry.key)
            )
            name = "" if entry.key is None else str(entry.key)
            fields = {k: v for k, v in content_data(entry).items() if v != name}
            rows.append(Traced(name, fields, origin, earlier, entry.disabled))
        sections[section.name] = rows
    sections["forceGameSettings"] = []
    for key, value in merged.force_game_settings.items():
        *earlier, origin = (name for name, one in layers.items() if key in one.force_game_settings)
        sections["forceGameSettings"].append(Traced(key, {"value": value}, origin, earlier, False))
    return {name: rows for name, rows in sections.items() if rows}


def _achievements(files: Mapping[str, bytes], game: str) -> Augmentations:
    wanted = Annex(ACHIEVEMENTS, game)
    decoded, _ = decode_files({p: data for p, data in files.items() if address_of(p) == wanted})
    return join([f.value.augmentations for f in decoded if isinstance(f.value, AchievementsFile)])


def _event_layers(content: Content, game: str, date: dt.date) -> dict[str, Augmentations]:
    """Of those that run for any part of the puzzle's day."""
    times = {dt.time.min, *(event.starts.time() for event in content.events.by_slug.values())}
    layers = {
        f"the event {run.slug}": join([g.augmentations for g in run.event.games if g.game == game])
        for time in sorted(times)
        for run in content.events.running_at(dt.datetime.combine(date, time))
    }
    if settings := content.events.settings_on(game, date):
        layers["the day's events"] = Augmentations(force_game_settings=settings)
    return layers


def _layers(
    content: Content, annexed: Augmentations, game: str, front_matter: FrontMatter
) -> dict[str, Augmentations]:
    code, config = content.code_layer(game), content.config(game).augmentations
    # A loaded config has the code's layer and the achievements file in it already.
    others = join([code, annexed])
    own: dict[str, Any] = {
        section.field: tuple(e for e in section.entries(config) if e not in section.entries(others))
        for section in SECTIONS
    }
    settings = {
        key: value
        for key, value in config.force_game_settings.items()
        if (key, value) not in code.force_game_settings.items()
    }
    layers = {"site.json": content.site.layer, "game code": code}
    layers["config"] = Augmentations(force_game_settings=settings, **own)
    layers["achievements file"] = annexed
    rules = content.resolve(game, front_matter)
    if rules.variant:
        layers["variant"] = content.variants[Address(game, rules.variant)].augmentations
    if rules.subvariant:
        address = Address(game, rules.variant, rules.subvariant)
        layers["subvariant"] = content.variants[address].augmentations
    return {**layers, "the puzzle": front_matter.augmentations}
