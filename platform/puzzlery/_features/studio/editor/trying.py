"""One play under the draft, as if it were its player's first. Nothing is stored."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

import puzzlery_expr as expr
from puzzlery._base.errors import FileError, InvalidError
from puzzlery._base.files.document import read_document
from puzzlery._base.formats import format_value
from puzzlery._base.numbers import is_number
from puzzlery._base.wire.completions import Deeds, Row
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._features.studio.editor.wire import Trial
from puzzlery._features.studio.titles import titles_in
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.events import Run
from puzzlery._rules.content.layout import CONFIGS, EVENTS, Address, Annex, address_of, game_of
from puzzlery._rules.content.sections import CHECKLISTS
from puzzlery._rules.content.structs import (
    Augmentations,
    DeedDeclaration,
    FrontMatter,
    VariantChoice,
)
from puzzlery._rules.evaluation.deeds import DeedError, PlayDeeds, read_deeds
from puzzlery._rules.evaluation.deeds_file import DeedsFile
from puzzlery._rules.evaluation.displays import stat_lines
from puzzlery._rules.evaluation.effects import Effects
from puzzlery._rules.evaluation.explanation import explain
from puzzlery._rules.evaluation.values import values_beyond_completion
from puzzlery._rules.fold.fold import first_play


class TriedPlay(NamedTuple):
    """A play to try instead of typed deeds."""

    puzzle: Puzzle
    event_time: dt.datetime
    deeds: PlayDeeds


class Tried(NamedTuple):
    """What is in the Try pane."""

    content: Content
    front_matter: FrontMatter
    runs: list[Run]
    rules: Resolved
    deeds: PlayDeeds


def prepare(files: Mapping[str, bytes], trial: Trial, play: TriedPlay | None) -> Tried:
    if trial.path not in files:
        raise InvalidError("This file is to be deleted, so there is nothing to try.", field="path")
    opened = address_of(trial.path)
    game = game_of(opened) or (play.puzzle.game if play else trial.game or "")
    content = _content(files, game)
    runs = content.events.running_at(play.event_time) if play else []
    if isinstance(opened, Annex) and opened.folder == EVENTS:
        others = [run for run in runs if run.slug != opened.slug]
        runs = [*others, content.events.supposed(opened.slug)]
    front_matter = play.puzzle.front_matter if play else FrontMatter()
    if isinstance(opened, Address) and opened.variant:
        choice = VariantChoice(slug=opened.variant, subvariant_slug=opened.subvariant)
        # A play from the New variant page carries an old draft, which would hide this one.
        is_staged = play and play.puzzle.date is None
        front_matter = replace(FrontMatter() if is_staged else front_matter, variant=choice)
    rules = content.resolve(game, front_matter, runs)
    deeds = play.deeds if play else _typed_deeds(trial.deeds, rules.augmentations.deeds)
    deeds = replace(deeds, events=content.events.names_in(runs))
    return Tried(content, front_matter, runs, rules, deeds)


def try_play(
    files: Mapping[str, bytes], trial: Trial, play: TriedPlay | None, now: dt.datetime
) -> dict[str, Any]:
    """What the template shows. `now` is the time on the site's clock."""
    _, front_matter, runs, rules, deeds = prepare(files, trial, play)
    augmentations = rules.augmentations
    games = sum(path.startswith(f"{CONFIGS}/") for path in files)
    effects = first_play(rules, deeds, at=play.event_time if play else now, offered=games)
    return {
        "rules": rules,
        "solved": deeds.solved,
        "events": [run.event.display_name for run in runs],
        "news": [
            story._replace(guarded_text=None)
            if story.rule in front_matter.augmentations.news
            else story
            for story in effects.stories
        ],
        "values": _other_values(augmentations, effects),
        "steps": _steps(augmentations, effects),
        "flags": effects.flags,
        "gone": sorted(deeds.gone),
        "completion": effects.completion("daily"),
        "profile": stat_lines(augmentations.user_stat_displays, effects.user_stats),
        "explanations": explain(effects),
        "titles": titles_in(augmentations),
        "scope": {name: expr.to_text(value) for name, value in effects.scope.items()},
    }


def _other_values(augmentations: Augmentations, effects: Effects) -> dict[str, list[Row]]:
    """By heading, the numbers that the finish screen does not show."""
    found = {}
    for section, values in values_beyond_completion(effects).items():
        is_total = section.has_name("prior")
        found[f"Added to {section.title.lower()}" if is_total else section.title] = [
            Row(title, format_value(getattr(entry, "format_string", "%@"), values[id_]))
            for id_, title, entry in section.rules(augmentations)
            if id_ in values
        ]
    return found


def _steps(augmentations: Augmentations, effects: Effects) -> list[Row]:
    return [
        Row(rule.title, f"{min(count, item.target_count):,} of {item.target_count:,}")
        for checklist in augmentations.checklists
        for rule, item, count in zip(
            CHECKLISTS.rules_of(checklist),
            checklist.items,
            effects.steps[checklist.stable_id],
            strict=True,
        )
    ]


def _content(files: Mapping[str, bytes], game: str) -> Content:
    """Only the game's files and the events, so a mistake in another game does not stop this."""
    own = {path: data for path, data in files.items() if game_of(address_of(path)) in (game, None)}
    try:
        return Content.load(own)
    except FileError as error:
        first = error.problems[0]
        message = f"To try the draft, first fix line {first.line} of {first.file}."
        raise InvalidError(message, field="drafts") from None


def _typed_deeds(typed: str, declarations: Sequence[DeedDeclaration]) -> PlayDeeds:
    """Lines of `name: value`, or a list of deeds as a game reports them."""
    try:
        if typed.lstrip().startswith("["):
            return DeedsFile.read(typed.encode(), "deeds.json").deeds(declarations)
        values = read_document(typed.encode(), "deeds.yaml").value if typed.strip() else {}
        if not isinstance(values, dict):
            raise InvalidError("Write one deed a line, such as points: 120.", field="deeds")
        deeds = [{"id": id_, "value": v, "persist": is_number(v)} for id_, v in values.items()]
        kind: Any = Deeds
        return read_deeds(msgspec.convert(deeds, kind), declarations)
    except FileError as error:
        message = f"Line {error.problems[0].line} of the deeds: {error.problems[0].message}"
    except DeedError as error:
        message = error.fault
    except msgspec.ValidationError as error:
        message = f"There are too many deeds, or a name is too long. {error}."
    raise InvalidError(message, field="deeds")
