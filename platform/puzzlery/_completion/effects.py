"""The heart of a completion: deeds, augmentations and priors in, effects out. No I/O."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import puzzlery_expr as expr
from puzzlery._completion.deeds import PlayDeeds, text_name
from puzzlery._completion.formula import Scope, SkipError, number, run, text_of, value_of
from puzzlery._content.names import scope_name
from puzzlery._content.structs import Augmentations, Leaderboard, Measure
from puzzlery._numbers import tidy
from puzzlery._wire import BoardResult, Completion, Number, PlayKind, Row, SidebarRow

Stats = Mapping[str, Number]

# A client chooses these ids, so it could otherwise fill the table of skips.
_MAX_UNDECLARED_REPORTED = 5


@dataclass(frozen=True, slots=True)
class Priors:
    """All that earlier plays and the clock bring to this one."""

    puzzle: Stats = field(default_factory=dict)
    player: Stats = field(default_factory=dict)
    player_by_symbol: Mapping[str, Stats] = field(default_factory=dict)
    seconds_since_open: float | None = None


class Posting(NamedTuple):
    board: Leaderboard
    value: Number
    subscore: Number | None
    text: str | None
    formatted: str
    shown: bool


class Skip(NamedTuple):
    section: str
    stable_id: str
    reason: str


@dataclass(slots=True)
class Attempt:
    """One augmentation's turn. As a context it records a SkipError, which then goes no further."""

    section: str
    stable_id: str
    entry: Measure
    scope: Scope
    skips: list[Skip]
    skip: Skip | None = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        if isinstance(error, SkipError):
            self.skip = Skip(self.section, self.stable_id, str(error))
            self.skips.append(self.skip)
        return self.skip is not None


@dataclass(slots=True)
class Effects:
    scope: dict[str, Any]
    persisted: set[str]
    puzzle_stats: dict[str, Number]
    user_stats: dict[str, Number]
    postings: list[Posting] = field(default_factory=list)
    table: list[Row] = field(default_factory=list)
    sidebar: list[SidebarRow] = field(default_factory=list)
    skips: list[Skip] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)

    def attempt(self, section: str, stable_id: str, entry: Measure, scope: Scope) -> Attempt:
        self.attempts.append(Attempt(section, stable_id, entry, scope, self.skips))
        return self.attempts[-1]

    def completion(self, kind: PlayKind) -> Completion:
        """What the player is told, before ranks and personal bests are known."""
        return Completion(
            leaderboards=[
                BoardResult(board.stable_id, board.display_name, value, formatted)
                for board, value, _, _, formatted, shown in self.postings
                if shown and kind in ("daily", "staging")
            ],
            table=self.table,
            sidebar=self.sidebar,
            user_stats=self.user_stats,
            puzzle_stats=self.puzzle_stats,
            notables=[],
            personal_bests=[],
            kind=kind,
        )


def evaluate(
    augmentations: Augmentations,
    deeds: PlayDeeds,
    priors: Priors,
    show_leaderboards: Collection[str] = (),
) -> Effects:
    """Never raises: an augmentation that cannot give a number is skipped, with its reason."""
    effects = Effects(
        dict(deeds.scope), set(deeds.persisted), dict(priors.puzzle), dict(priors.player)
    )
    effects.skips += [
        Skip("deeds", deed_id, "it asked to persist but is not declared, so it stays transient")
        for deed_id in deeds.undeclared[:_MAX_UNDECLARED_REPORTED]
    ]
    _persist_deeds(augmentations, effects)
    _post_to_boards(augmentations, effects, show_leaderboards)
    _fill_table(augmentations, effects)
    _fill_sidebar(augmentations, effects)
    _update_stats(augmentations, effects, priors)
    return effects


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


def _post_to_boards(augmentations: Augmentations, effects: Effects, named: Collection[str]) -> None:
    scope = effects.scope
    for board in sorted(augmentations.leaderboards, key=lambda board: board.sort_value or 0):
        with effects.attempt("leaderboards", board.stable_id, board, scope):
            value, text = value_of(board, scope, scope), text_of(board, scope)
            subscore = _subscore(board, scope)
            formatted = expr.format_value(board.format_string, value, text)
            shown = not board.hidden or board.stable_id in named
            effects.postings.append(Posting(board, value, subscore, text, formatted, shown))


def _subscore(board: Leaderboard, scope: Scope) -> Number | None:
    if not board.subscore_exp:
        return None
    value = run("subscoreExp", board.subscore_exp, scope)
    if value is None or value is expr.UNDEFINED:
        return None  # A missing tie-breaker loses ties. It should not lose the entry.
    return number(value, f"subscoreExp `{board.subscore_exp}`")


def _fill_table(augmentations: Augmentations, effects: Effects) -> None:
    for row in augmentations.completion_table:
        name = scope_name(row.persisted_deed_id)
        if name in effects.persisted:
            value, text = effects.scope[name], effects.scope.get(text_name(name))
            effects.table.append(Row(row.title, expr.format_value(row.format_string, value, text)))
        else:
            reason = f"the play has no persisted deed `{row.persisted_deed_id}`"
            effects.skips.append(Skip("completionTable", row.title, reason))


def _fill_sidebar(augmentations: Augmentations, effects: Effects) -> None:
    scope = effects.scope
    rows = [
        (
            board.sort_value or 0,
            SidebarRow(board.secondary_name or board.display_name, formatted, board.stable_id),
        )
        for board, _, _, _, formatted, shown in effects.postings
        if shown
    ]
    from_boards = {(row.title, row.formatted) for _, row in rows}
    for entry in augmentations.completion_sidebar:
        with effects.attempt(
            "completionSidebar", entry.stable_id or entry.display_name, entry, scope
        ):
            value, text = value_of(entry, scope, scope), text_of(entry, scope)
            title = entry.secondary_name or entry.display_name
            formatted = expr.format_value(entry.format_string, value, text)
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
            {**priors.player_by_symbol, "deeds": deeds, "uas": priors.player},
        ),
    ):
        for stat in stats:
            prior = totals.get(stat.stable_id)
            own_scope = {**scope, "prior": expr.UNDEFINED if prior is None else prior}
            with effects.attempt(section, stat.stable_id, stat, own_scope):
                value = value_of(stat, own_scope, deeds)
                total = value if stat.value_exp else float(prior or 0) + value
                totals[stat.stable_id] = number(total, "the total")
