"""Evaluates augmentations on one play: its deeds and priors go in, and its effects come out."""

import math
from collections.abc import Collection, Iterable
from typing import Any

import puzzlery_expr as expr
from puzzlery._base.formats import format_value
from puzzlery._base.numbers import tidy
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.completions import Row, SidebarRow
from puzzlery._rules.content.champions import champions_board, has_league
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.structs import Augmentations, Leaderboard
from puzzlery._rules.evaluation import recognition
from puzzlery._rules.evaluation.deeds import PlayDeeds, text_name
from puzzlery._rules.evaluation.effects import Effects, Posting, Priors, Skip
from puzzlery._rules.evaluation.formula import Scope, number, run, text_of, value_of
from puzzlery._rules.evaluation.suspicions import raise_flags

# A client chooses these ids, so it could otherwise fill the table of skips.
_MAX_UNDECLARED_REPORTED = 5


def start(deeds: PlayDeeds) -> Effects:
    """The scope, with nothing evaluated yet. A given name hides a deed's, and an event's both."""
    given, scope = deeds.event_values, dict(deeds.scope)
    for name in (*deeds.events, *deeds.given):
        scope.pop(name, None)
    if deeds.given:
        given = {name: value for name, value in deeds.given.items() if value is not None} | given
    return Effects(scope | given, scope.keys() & deeds.persisted, given)


def evaluate(
    augmentations: Augmentations,
    deeds: PlayDeeds,
    priors: Priors,
    show_leaderboards: Collection[str] = (),
) -> Effects:
    """Never raises: an augmentation that cannot give a number is skipped, with its reason."""
    effects = evaluate_alone(augmentations, deeds, show_leaderboards)
    add_priors(augmentations, effects, priors, solved=deeds.solved)
    return effects


def evaluate_alone(
    augmentations: Augmentations, deeds: PlayDeeds, show_leaderboards: Collection[str]
) -> Effects:
    """The sections that do not depend on other plays, and so need no lock."""
    effects = with_persisted_deeds(augmentations, deeds)
    add_results(augmentations, effects, show_leaderboards)
    return effects


def with_persisted_deeds(augmentations: Augmentations, deeds: PlayDeeds) -> Effects:
    effects = start(deeds)
    for deed_id in deeds.undeclared[:_MAX_UNDECLARED_REPORTED]:
        reason = "it asked to persist but is not declared, so it stays transient"
        effects.skips.append(Skip("deeds", deed_id, reason))
    _persist_deeds(augmentations, effects)
    return effects


def add_results(
    augmentations: Augmentations,
    effects: Effects,
    show_leaderboards: Collection[str],
    champion_of: Collection[str] = (),
) -> None:
    boards = [board for board in augmentations.leaderboards if not board.post_completion]
    post_to_boards(boards, effects, show_leaderboards, champion_of)
    _fill_table(augmentations, effects)
    _fill_sidebar(augmentations, effects)
    raise_flags(augmentations, effects)


def add_priors(
    augmentations: Augmentations, effects: Effects, priors: Priors, *, solved: bool
) -> None:
    """The remaining sections, which read what earlier plays left."""
    effects.puzzle_stats, effects.user_stats = dict(priors.puzzle), dict(priors.player)
    _update_stats(augmentations, effects, priors)
    recognition.add_to_site_stats(augmentations, effects, priors)
    recognition.tell_news(augmentations, effects, priors)
    recognition.award_badges(augmentations, effects, priors, solved=solved)
    recognition.measure_steps(augmentations, effects)


def _persist_deeds(augmentations: Augmentations, effects: Effects) -> None:
    scope = effects.scope
    for entry in augmentations.persisted_deeds:
        deed_id = entry.key or ""
        # A copy, since this section goes on to change the scope that it read.
        with effects.attempt("persistedDeeds", deed_id, entry, dict(scope)):
            name = scope_name(deed_id)
            made: dict[str, Any] = {name: tidy(math.floor(value_of(entry, scope, scope)))}
            if (text := text_of(entry, scope)) is not None:
                made[text_name(name)] = text
            scope.update(made)
            effects.persisted.update(made)


def post_to_boards(
    boards: Iterable[Leaderboard],
    effects: Effects,
    named: Collection[str] = (),
    champion_of: Collection[str] = (),
) -> None:
    scope = effects.scope
    for board in sorted(boards, key=lambda board: board.sort_value or 0):
        with effects.attempt("leaderboards", board.stable_id, board, scope):
            value, text = value_of(board, scope, scope), text_of(board, scope)
            subscore = _subscore(board.subscore_exp, scope) if board.subscore_exp else None
            formatted = format_value(board.format_string, value, text)
            shown = not board.hidden or board.stable_id in named
            is_champion = board.stable_id in champion_of and has_league(board)
            league = champions_board(board) if is_champion else board
            effects.postings.append(Posting(league, value, subscore, text, formatted, shown))


def _subscore(source: str, scope: Scope) -> Number | None:
    value = run("subscoreExp", source, scope)
    if value is None or value is expr.UNDEFINED:
        return None  # A missing tie-breaker loses ties. It should not lose the entry.
    return number(value, f"subscoreExp `{source}`")


def _fill_table(augmentations: Augmentations, effects: Effects) -> None:
    for row in augmentations.completion_table:
        name = scope_name(row.persisted_deed_id)
        if name in effects.persisted:
            value, text = effects.scope[name], effects.scope.get(text_name(name))
            effects.table.append(Row(row.title, format_value(row.format_string, value, text)))
        else:
            reason = f"the play has no persisted deed `{row.persisted_deed_id}`"
            effects.skips.append(Skip("completionTable", row.title, reason))


def _fill_sidebar(augmentations: Augmentations, effects: Effects) -> None:
    scope, shown = effects.scope, [posting for posting in effects.postings if posting.shown]
    effects.sidebar = [
        SidebarRow(p.board.secondary_name or p.board.display_name, p.formatted, p.board.stable_id)
        for p in shown
    ]
    if not augmentations.completion_sidebar:
        return
    places = [posting.board.sort_value or 0 for posting in shown]
    rows = list(zip(places, effects.sidebar, strict=True))
    from_boards = {(row.title, row.formatted) for row in effects.sidebar}
    for entry in augmentations.completion_sidebar:
        with effects.attempt(
            "completionSidebar", entry.stable_id or entry.display_name, entry, scope
        ):
            value, text = value_of(entry, scope, scope), text_of(entry, scope)
            title = entry.secondary_name or entry.display_name
            formatted = format_value(entry.format_string, value, text)
            if (title, formatted) not in from_boards:
                rows.append((entry.sort_value or 0, SidebarRow(title, formatted)))
    effects.sidebar = [row for _, row in sorted(rows, key=lambda pair: pair[0])]


def _update_stats(augmentations: Augmentations, effects: Effects, priors: Priors) -> None:
    deeds = effects.scope
    clock = expr.UNDEFINED if priors.seconds_since_open is None else priors.seconds_since_open
    for section, stats, totals, scope in (
        (
            "puzzleAggregateStats",
            augmentations.puzzle_aggregate_stats,
            effects.puzzle_stats,
            {**deeds, "wallClockComplete": clock},
        ),
        (
            "userAggregateStats",
            augmentations.user_aggregate_stats,
            effects.user_stats,
            {
                **priors.player_by_symbol,
                **effects.given,
                "deeds": deeds,
                "uas": priors.player,
            },
        ),
    ):
        for stat in stats:
            prior = totals.get(stat.stable_id)
            own_scope = {**scope, "prior": expr.UNDEFINED if prior is None else prior}
            with effects.attempt(section, stat.stable_id, stat, own_scope):
                value = value_of(stat, own_scope, deeds)
                total = value if stat.value_exp else (prior or 0) + value
                totals[stat.stable_id] = number(total, "the total")
