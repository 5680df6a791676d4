"""What can be worked out once for a revision, or for a puzzle's rules, and not for each play."""

import datetime as dt
from typing import Any, NamedTuple

import puzzlery_expr as expr
from puzzlery._features.verify.dependencies import Reads, reads_in, reads_of
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.events import Run
from puzzlery._rules.content.names import best_name, scope_name
from puzzlery._rules.content.sections import (
    ACHIEVEMENTS,
    LEADERBOARDS,
    NEWS,
    NOTABLES,
    PLAYER_STATS,
    PUZZLE_STATS,
    SITE_STATS,
    Section,
)
from puzzlery._rules.fold.records import RecordKey

_CHECKED = LEADERBOARDS, PUZZLE_STATS, PLAYER_STATS, SITE_STATS, NOTABLES, ACHIEVEMENTS, NEWS


class Revision:
    def __init__(self, content: Content) -> None:
        self.content = content
        # Every event's names, as a play sees them while none is running.
        self.no_events = dict.fromkeys(content.events.name_types, expr.UNDEFINED)
        ends = [end for each in content.events.by_slug.values() for end in (each.first, each.last)]
        self._has_times_of_day = any(":" in end for end in ends)
        self._runs: dict[dt.date, list[Run]] = {}

    def running_at(self, moment: dt.datetime) -> list[Run]:
        if self._has_times_of_day or moment.date() not in self._runs:
            self._runs[moment.date()] = self.content.events.running_at(moment)
        return self._runs[moment.date()]


class Rule(NamedTuple):
    # For a persisted deed, its name in expressions.
    id: str
    entry: Any
    reads: Reads


class Ruleset:
    def __init__(self, resolved: Resolved) -> None:
        sections = resolved.augmentations
        self.resolved = resolved
        self.record_key = RecordKey.of(resolved)
        self.by_section = {
            section: [
                Rule(rule.id, rule.shape, _reads(rule.shape, section))
                for rule in section.rules(sections)
            ]
            for section in _CHECKED
        }
        self.deed_makers = [
            Rule(scope_name(entry.key or ""), entry, reads_of(entry))
            for entry in sections.persisted_deeds
        ]
        # The boards that a finish posts to.
        self.boards = {
            rule.id: rule
            for rule in self.by_section[LEADERBOARDS]
            if not rule.entry.post_completion
        }
        self.boards_with_bests = [
            rule
            for rule in self.boards.values()
            if not rule.entry.score_technique and not rule.id.startswith("site:")
        ]
        measures = [(b.stable_id, b.order == "Lower=better") for b in sections.leaderboards]
        # Each personal best's name in expressions, its stored name, and whether lower is better.
        self.bests = [
            (best_name(name), resolved.bests_prefix + name, lower_is_better)
            for name, lower_is_better in (*measures, ("points", False), ("time", True))
        ]


def _reads(entry: Any, section: Section) -> Reads:
    if section is NOTABLES:
        return reads_in(entry.value_exp)
    if section is ACHIEVEMENTS:
        return reads_in(entry.unlock_exp)
    return reads_of(entry, *section.deeds_under or ())
