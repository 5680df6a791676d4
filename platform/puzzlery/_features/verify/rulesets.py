"""A puzzle's rules, with all that can be worked out about them once and not for each play."""

from typing import Any, NamedTuple

from puzzlery._features.verify.dependencies import Reads, reads_in, reads_of
from puzzlery._rules.content.content import Resolved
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
