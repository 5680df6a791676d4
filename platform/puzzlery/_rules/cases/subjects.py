"""What a case can expect of a play: each kind of result, how it is found, and its rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from puzzlery._rules.cases.playing import Played
from puzzlery._rules.content.champions import main_id, with_champions
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.evaluation.recognition import achievement_badge


class Result(NamedTuple):
    value: Any
    # As players see it.
    text: str | None = None


class RuleId(NamedTuple):
    """As an explanation names a rule."""

    section: str
    stable_id: str


class Subject(NamedTuple):
    # As a case spells it.
    name: str
    noun: str
    # What a failure says in place of a value that is not there.
    absent: str
    results: Callable[[Played], Mapping[str, Result]]
    # Each id that a case may use, with a rule behind it. None if ids cannot be known beforehand.
    rules: Callable[[Resolved], Iterable[tuple[str, RuleId]]] | None
    is_for_dailies: bool = False


def _postings(played: Played) -> dict[str, Result]:
    return {p.board.stable_id: Result(p.value, p.formatted) for p in played.effects.postings}


def _entries(played: Played) -> dict[str, Result]:
    return {stable_id: Result(*entry) for stable_id, entry in played.entries.items()}


def _board_rules(rules: Resolved) -> Iterator[tuple[str, RuleId]]:
    for board in with_champions(rules.augmentations.leaderboards):
        yield board.stable_id, RuleId("leaderboards", main_id(board))


def _user_stat_rules(rules: Resolved) -> Iterator[tuple[str, RuleId]]:
    for stat in rules.augmentations.user_aggregate_stats:
        yield stat.stable_id, RuleId("userAggregateStats", stat.stable_id)


def _puzzle_stat_rules(rules: Resolved) -> Iterator[tuple[str, RuleId]]:
    for stat in rules.augmentations.puzzle_aggregate_stats:
        yield stat.stable_id, RuleId("puzzleAggregateStats", stat.stable_id)


def _new_badges(played: Played) -> dict[str, Result]:
    names = (badge.name for badge in played.effects.badges)
    return {name: Result(True) for name in names if name not in played.earlier_badges}


def _badge_rules(rules: Resolved) -> Iterator[tuple[str, RuleId]]:
    for notable in rules.augmentations.completion_notables:
        yield notable.notable_name, RuleId("completionNotables", notable.notable_name)
    for each in rules.augmentations.achievements:
        yield achievement_badge(rules.game, each).name, RuleId("achievements", each.stable_id)


def _stories(played: Played) -> dict[str, Result]:
    return {story.rule.stable_id: Result(True, story.text) for story in played.effects.stories}


def _news_rules(rules: Resolved) -> Iterator[tuple[str, RuleId]]:
    for rule in rules.augmentations.news:
        yield rule.stable_id, RuleId("news", rule.stable_id)


def _flags(played: Played) -> dict[str, Result]:
    return {flag.rule.stable_id: Result(True) for flag in played.effects.flags}


def _suspicion_rules(rules: Resolved) -> Iterator[tuple[str, RuleId]]:
    for rule in rules.augmentations.suspicions:
        yield rule.stable_id, RuleId("suspicions", rule.stable_id)


def _rows(played: Played) -> dict[str, Result]:
    table, scope = played.rules.augmentations.completion_table, played.effects.scope
    values = {row.title: scope.get(scope_name(row.persisted_deed_id)) for row in table}
    return {row.title: Result(values[row.title], row.formatted) for row in played.effects.table}


def _row_rules(rules: Resolved) -> Iterator[tuple[str, RuleId]]:
    for row in rules.augmentations.completion_table:
        for deed in rules.augmentations.persisted_deeds:
            if deed.key and scope_name(deed.key) == scope_name(row.persisted_deed_id):
                yield row.title, RuleId("persistedDeeds", deed.key)
        yield row.title, RuleId("completionTable", row.title)


def _plain(values: Mapping[str, Any]) -> dict[str, Result]:
    return {name: Result(value) for name, value in values.items()}


BADGES = Subject("badges", "badge", "no badge", _new_badges, _badge_rules)
ENTRIES = Subject("entries", "board", "no entry", _entries, _board_rules)
SUSPICIONS = Subject("suspicions", "suspicion", "no flag", _flags, _suspicion_rules)
DEEDS = Subject("deeds", "deed", "no such deed", lambda p: _plain(p.effects.scope), None)
SUBJECTS = (
    Subject("leaderboards", "board", "no entry", _postings, _board_rules, is_for_dailies=True),
    ENTRIES,
    Subject(
        "userStats", "stat", "no value", lambda p: _plain(p.effects.user_stats), _user_stat_rules
    ),
    Subject(
        "puzzleStats",
        "stat",
        "no value",
        lambda p: _plain(p.effects.puzzle_stats),
        _puzzle_stat_rules,
    ),
    BADGES,
    Subject("news", "news rule", "no news", _stories, _news_rules, is_for_dailies=True),
    SUSPICIONS,
    Subject("table", "row", "no row", _rows, _row_rules),
    DEEDS,
)


def results_of(subject: Subject, played: Played) -> Mapping[str, Result]:
    return {} if subject.is_for_dailies and played.kind != "daily" else subject.results(played)
