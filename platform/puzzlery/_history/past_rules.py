"""A finished play under one revision's rules: which of them apply, and what deeds they see."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from puzzlery._history.finished_plays import FinishedPlay
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import (
    context_reads_of,
    deeds_read,
    reads_of,
)
from puzzlery._rules.content.sections import (
    PERSISTED_DEEDS,
    Section,
)
from puzzlery._rules.content.structs import Augmentations, GameConfig
from puzzlery._rules.evaluation.deeds import PlayDeeds, text_name
from puzzlery._rules.evaluation.evaluate import evaluate_alone
from puzzlery._rules.fold.fold import Rules, Stage, about_play

# A section's name, and the id of a rule in it.
Key = tuple[str, str]


def rules_under(content: Content, play: FinishedPlay) -> Rules:
    """With the events of this content that would have been running when the play finished."""
    runs, game = content.events.running_at(play.event_time), play.puzzle.game
    if game not in content.games:
        # A site-wide backfill reaches the plays of games that have been taken off the site.
        content = dataclasses.replace(content, games={game: GameConfig()}, _resolved={})
    return Rules(content.resolve(game, play.puzzle.front_matter, runs), runs)


def deeds_under(
    content: Content, play: FinishedPlay, own: Rules
) -> tuple[PlayDeeds, Mapping[str, set[str]]]:
    """The play's deeds after this content's `persistedDeeds`, with this content's events.

    Also gives, for each name that cannot be known, the wiped deeds that it depends on. A deed that
    was worked out by an unchanged rule is still known after what it came from is wiped.
    """
    rules, reported = rules_under(content, play), play.reported_deeds
    given = {**rules.resolved.names, "$play": about_play(play.facts(reported), rules.resolved)}
    deeds = replace(reported, events=content.events.names_in(rules.runs), given=given)
    then = {**own.resolved.names, **reported.event_values}
    now = {**rules.resolved.names, **deeds.event_values}
    changed = {name for name in then | now if then.get(name) != now.get(name)}
    causes = {name: {name} for name in play.gone}
    for entry in rules.resolved.augmentations.persisted_deeds:
        name, scope = scope_name(entry.key or ""), deeds.scope
        is_new = entry not in own.resolved.augmentations.persisted_deeds
        if is_new or reads_of(entry, PERSISTED_DEEDS).among(changed):
            changed.add(name)
        read = deeds_read(entry, PERSISTED_DEEDS, causes)
        lost = {cause for each in read for cause in causes[each]}
        # A deed made from `$player` or `$today` is fixed at the finish, so it is never redone.
        lost |= context_reads_of(entry, PERSISTED_DEEDS).among(["$player", "$today"])
        if not lost:
            scope = evaluate_alone(Augmentations(persisted_deeds=(entry,)), deeds, ()).scope
        elif name not in changed:
            stored = play.persisted.keys() & {name, text_name(name)}
            scope = scope | {each: play.counted_deeds.scope[each] for each in stored}
        else:
            causes[name] = lost
            continue
        deeds = replace(deeds, scope=scope)
        if name in scope:
            causes.pop(name, None)
    return replace(deeds, gone=frozenset(causes)), causes


def select(
    rules: Augmentations, sections: Iterable[Section], wants: Callable[[Key], bool] | None = None
) -> Augmentations:
    """Only these sections, and in them only the rules that are wanted."""
    chosen: dict[str, Any] = {
        section.field: tuple(
            entry
            for entry in section.entries(rules)
            if any(not wants or wants((section.name, rule.id)) for rule in section.rules_of(entry))
        )
        for section in sections
    }
    return Augmentations(**chosen)


def entries_of(rules: Rules, play: FinishedPlay, section: Section) -> Iterator[tuple[Any, bool]]:
    """Each entry of a section, in every stage, and whether it reads a deed that is gone."""
    for stage in (Stage(rules.resolved.augmentations, play.counted_deeds), *rules.later):
        for entry in section.entries(stage.augmentations):
            yield entry, bool(deeds_read(entry, section, stage.deeds.gone))
