"""Gives a variant its days, by rules in the text of its game's config. Comments are kept."""

import datetime as dt
import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, get_args

import msgspec

from puzzlery._base.errors import FileError, InvalidError
from puzzlery._base.files.document import Document, read_document
from puzzlery._features.studio.editor.splicing import splice
from puzzlery._features.studio.editor.wire import FormEdit
from puzzlery._rules.content.schedule import rule_for
from puzzlery._rules.content.structs import (
    ConfigFile,
    Schedule,
    ScheduleRule,
    VariantChoice,
    Weekday,
)

WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
_A_MONDAY = dt.date(2024, 1, 1)


def rules_for(
    schedule: Schedule, slug: str, dates: Collection[dt.date], weekdays: Collection[Weekday]
) -> list[ScheduleRule]:
    """Each day keeps the options that the plain game has on it, such as the computer's level."""
    plain = [rule for rule in schedule if rule.variant is None]
    weekly = [msgspec.structs.replace(r, dates=()) for r in plain if r.weekdays or not r.dates]
    variant = VariantChoice(slug=slug)
    return [
        *(
            ScheduleRule(weekdays=(day,), variant=variant, options=rule_for(weekly, date).options)
            for index, day in enumerate(WEEKDAYS)
            if day in weekdays and (date := _A_MONDAY + dt.timedelta(index))
        ),
        *(
            ScheduleRule(dates=(str(date),), variant=variant, options=rule_for(plain, date).options)
            for date in sorted(set(dates))
        ),
    ]


def with_rules(data: bytes, path: str, slug: str, rules: Sequence[ScheduleRule]) -> bytes:
    """The config with these as the variant's only rules. They go last, so that they win."""
    document = read_document(data, path)
    before = document.decode(ConfigFile)
    old = [i for i, r in enumerate(before.schedule) if r.variant == VariantChoice(slug=slug)]
    if [before.schedule[index] for index in old] == list(rules):
        return data
    kept = [rule for index, rule in enumerate(before.schedule) if index not in old]
    edit = _in_yaml if path.lower().endswith((".yaml", ".yml")) else _in_json
    with suppress(FileError, InvalidError):
        edited = edit(document, old, msgspec.to_builtins(rules)).encode()
        after = read_document(edited, path).decode(ConfigFile)
        if after == msgspec.structs.replace(before, schedule=(*kept, *rules)):
            return edited
    raise InvalidError(
        f"This page cannot change the schedule as {path} writes it. Pick no day here, and add "
        "the variant to that schedule on the Edit page.",
        field="days",
    )


def _in_json(document: Document, old: Sequence[int], rules: Sequence[Any]) -> str:
    text = document.source.text
    for index in reversed(old):
        text = splice(FormEdit(text, "remove", ["schedule", index])).text
    for rule in rules:
        text = splice(FormEdit(text, "append", ["schedule"], rule)).text
    return text


def _in_yaml(document: Document, old: Sequence[int], rules: Sequence[Any]) -> str:
    """For a list with a dash before each rule. The caller checks the result."""
    source, fields = document.source, document.root.value
    lines = source.text.rstrip("\n").split("\n")
    node = fields.get("schedule") if isinstance(fields, dict) else None
    items = node.value if node and isinstance(node.value, list) else []
    # An item's end can be after the blank space that follows it.
    spans = [
        range(source.line_of(each.start) - 1, source.line_of(len(source.text[: each.end].rstrip())))
        for each in items
    ]
    if node is None:
        lines.append("schedule:")
    indent = lines[spans[0].start].partition("-")[0] if spans else "  "
    end = spans[-1].stop if spans else source.line_of(node.start) if node else len(lines)
    lines[end:end] = [f"{indent}- {json.dumps(rule, ensure_ascii=False)}" for rule in rules]
    for index in reversed(old):
        del lines[spans[index].start : spans[index].stop]
    return "\n".join(lines) + "\n"
