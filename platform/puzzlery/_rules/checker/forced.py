"""Checks the settings that a file forces, as they stand once merged over the layers beneath."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from puzzlery._base.files.spelling import quoted
from puzzlery._base.games import working
from puzzlery._rules.checker.choices import check_choice
from puzzlery._rules.checker.findings import Finding
from puzzlery._rules.checker.sections import Layer
from puzzlery._rules.checker.settings import check_settings, filtered_targets, why_unplayable
from puzzlery._rules.checker.survey import Survey
from puzzlery._rules.content.events import Event, EventGame
from puzzlery._rules.content.layout import Address
from puzzlery._rules.content.structs import Schedule, ScheduleRule, VariantChoice
from puzzlery._rules.games.generating import has_generator, wrong_option
from puzzlery._rules.games.settings import Values, has_settings, setting_types

_FIELD = "forceGameSettings"
_MOST_NAMED = 5


def merged_settings(layer: Layer, survey: Survey) -> dict[str, Any]:
    beneath = (survey.layers[address] for address in layer.beneath if address in survey.layers)
    layers = (*beneath, *layer.places.values())
    return {name: value for each in layers for name, value in each.force_game_settings.items()}


def check_forced(layer: Layer, survey: Survey, schedule: Schedule = ()) -> Iterator[Finding]:
    """For a config, a variant or a puzzle."""
    if not survey.has_code(layer.game):
        yield from _meant_for_built_in_game(layer, survey)
        return
    found = [
        finding.under(*place, _FIELD)
        for place, own in layer.places.items()
        for finding in check_settings(layer.game, own.force_game_settings)
    ]
    yield from found
    if any(finding.severity == "error" for finding in found):
        return
    places = [place for place, own in layer.places.items() if own.force_game_settings]
    rule = None
    if address := layer.address:
        variant, subvariant = address.variant, address.subvariant
        choice = VariantChoice(slug=variant, subvariant_slug=subvariant) if variant else None
        rule = ScheduleRule(variant=choice)
    if places:
        together = list(_together(layer.game, merged_settings(layer, survey), rule))
        yield from (finding.under(*places[-1], _FIELD) for finding in together)
        if any(finding.severity == "error" for finding in together):
            return
    for index, each in enumerate(schedule):
        if each.options and _is_orderable(layer.game, each):
            values = _of_variant(layer.game, each.variant, survey)
            if why := why_unplayable(layer.game, values, each):
                message = f"No puzzle can be made with these options and the settings. {why}"
                yield Finding(("schedule", index, "options"), message, at_key=True)


def _meant_for_built_in_game(layer: Layer, survey: Survey) -> Iterator[Finding]:
    """Settings that would go unread, because the config does not choose the built-in game."""
    game = working(layer.game)
    if game is None or layer.game in survey.hosted or Address(layer.game) in survey.unreadable:
        return
    message = (
        f'These are settings of the built-in game "{layer.game}", but this content does not '
        f'choose it. To do so, put "refereed": true in augmentations/{layer.game}.json.'
    )
    for place, own in layer.places.items():
        if own.force_game_settings.keys() & setting_types(game).keys():
            yield Finding((*place, _FIELD), message, "warning", at_key=True)


def check_forced_in_event(
    event: Event, survey: Survey, schedules: Mapping[str, Schedule]
) -> Iterator[Finding]:
    for index, part in enumerate(event.games):
        if part.game in survey.games and (part.variant or part.force_game_settings):
            found = [*_without_effect(event, part, survey), *_check_part(part, survey, schedules)]
            yield from (finding.under("games", index) for finding in found)


def _check_part(
    part: EventGame, survey: Survey, schedules: Mapping[str, Schedule]
) -> Iterator[Finding]:
    own = part.force_game_settings if survey.has_code(part.game) else {}
    found = [each.under(_FIELD) for each in check_settings(part.game, own)]
    found += check_choice(survey, part.game, part.variant) if part.variant else ()
    yield from found
    if not own or any(finding.severity == "error" for finding in found):
        return
    values = _of_variant(part.game, part.variant, survey) | part.force_game_settings
    found = list(_together(part.game, values, ScheduleRule(variant=part.variant)))
    yield from (finding.under(_FIELD) for finding in found)
    if not (found or part.variant):
        yield from _with_scheduled_variants(part, survey, schedules.get(part.game, ()))


def _with_scheduled_variants(
    part: EventGame, survey: Survey, schedule: Sequence[ScheduleRule]
) -> Iterator[Finding]:
    for choice in dict.fromkeys(rule.variant for rule in schedule if rule.variant):
        values = _of_variant(part.game, choice, survey) | part.force_game_settings
        if why := why_unplayable(part.game, values, ScheduleRule(variant=choice)):
            name = quoted(choice.subvariant_slug or choice.slug)
            message = f"On a day that the schedule gives to {name}, no puzzle can be made. {why}"
            yield Finding((_FIELD,), message, "warning", at_key=True)


def _without_effect(event: Event, part: EventGame, survey: Survey) -> Iterator[Finding]:
    game = survey.code(part.game)
    if part.variant and not (game and has_generator(game)):
        message = "This has no effect, because the game has no generator. Add its puzzles."
        yield Finding(("variant",), message, "warning", at_key=True)
    if part.force_game_settings and game is None:
        message = "This has no effect, because an event sets only a refereed game's settings."
        yield Finding((_FIELD,), message, "warning", at_key=True)
    # A date that does not exist has its own error.
    with suppress(ValueError):
        if event.starts.time() != dt.time.min:
            message = "A puzzle is made as its day opens, so this misses the event's first day."
            yield Finding(("variant" if part.variant else _FIELD,), message, "warning", at_key=True)


def _together(game: str, values: Values, rule: ScheduleRule | None) -> Iterator[Finding]:
    if why := why_unplayable(game, values, rule):
        yield Finding((), f"No puzzle can be made with these settings. {why}", at_key=True)
    elif words := filtered_targets(game, values):
        named = ", ".join(words[:_MOST_NAMED]).upper() + (", …" if words[_MOST_NAMED:] else "")
        message = f"These targets do not pass wordFilterExp, and will not be used: {named}."
        yield Finding((), message, "warning", at_key=True)


def _of_variant(game: str, choice: VariantChoice | None, survey: Survey) -> dict[str, Any]:
    address = Address(game, choice.slug, choice.subvariant_slug) if choice else Address(game)
    return merged_settings(Layer(game, None, survey.lineage(address), {}), survey)


def _is_orderable(slug: str, rule: ScheduleRule) -> bool:
    game = working(slug)
    return game is not None and has_settings(game) and not wrong_option(game, rule.options)
