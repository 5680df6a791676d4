"""Checks what a puzzle or a schedule chooses: variants, dates and a generator's options."""

import datetime as dt
from collections.abc import Iterator, Sequence

from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._rules.checker.findings import Finding
from puzzlery._rules.checker.survey import Survey
from puzzlery._rules.content.structs import ScheduleRule, VariantChoice
from puzzlery._rules.games.generating import has_generator, wrong_option

_LEAP_YEAR = "2024-"


def check_choice(survey: Survey, game: str, choice: VariantChoice) -> Iterator[Finding]:
    pairs = [(variant, sub) for owner, variant, sub in survey.present if owner == game]
    variants = sorted(variant for variant, sub in pairs if variant and sub is None)
    subvariants = sorted(sub for variant, sub in pairs if variant == choice.slug and sub)
    if choice.slug not in variants:
        message = f"The game {quoted(game)} has no variant {quoted(choice.slug)}."
        yield Finding(("variant", "slug"), f"{message} {suggest(choice.slug, variants)}")
    elif (wanted := choice.subvariant_slug) and wanted not in subvariants:
        message = f"The variant {quoted(choice.slug)} has no subvariant {quoted(wanted)}."
        yield Finding(("variant", "subvariantSlug"), f"{message} {suggest(wanted, subvariants)}")


def check_schedule(survey: Survey, slug: str, rules: Sequence[ScheduleRule]) -> Iterator[Finding]:
    game = survey.code(slug)
    if game is None or not has_generator(game):
        if rules:
            message = "This has no effect, because the game has no generator. Add its puzzles."
            yield Finding(("schedule",), message, "warning", at_key=True)
        return
    for index, rule in enumerate(rules):
        for finding in check_choice(survey, slug, rule.variant) if rule.variant else ():
            yield finding._replace(path=("schedule", index, *finding.path))
        if wrong := wrong_option(game, rule.options):
            yield Finding(("schedule", index, "options", wrong[0]), wrong[1])
        for place, date in enumerate(rule.dates):
            try:
                dt.date.fromisoformat(date if date.count("-") == 2 else _LEAP_YEAR + date)
            except ValueError:
                message = f"There is no date {quoted(date)}. The month comes before the day."
                yield Finding(("schedule", index, "dates", place), message)
