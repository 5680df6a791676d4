"""Compares a backtest's results under production with those under staging."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from heapq import nsmallest
from itertools import islice

import msgspec

from puzzlery._base.formats import format_value
from puzzlery._base.wire import backtest
from puzzlery._base.wire.leaderboards import Entry
from puzzlery._base.wire.players import PlayerName
from puzzlery._features.studio.backtest.side import Side, Tally
from puzzlery._features.studio.titles import Key
from puzzlery._results.leaderboards.histogram import bar_edges
from puzzlery._results.leaderboards.tie_breaks import subscore_of
from puzzlery._rules.boards.results import Period
from puzzlery._rules.boards.standings import Standings, ranked
from puzzlery._rules.content.sections import BY_NAME, LEADERBOARDS, BacktestList
from puzzlery._rules.content.structs import Leaderboard

Names = Mapping[int, str]
Ranks = dict[tuple[Period, int], int]

_LISTED = 10
# The share of values that each end bar holds, so that one outlier does not flatten the rest.
_TAIL_SHARE = 0.02
_ABSENT = backtest.BoardOutcome(0, 0, [], [], "Daily", 0)


def compare_board(
    stable_id: str, production: Side, staging: Side, names: Names
) -> backtest.BacktestedBoard:
    old, new = production.boards.get(stable_id), staging.boards.get(stable_id)
    config = (new or production.boards[stable_id]).config
    old_ranks, new_ranks = (board.ranks(names) if board else {} for board in (old, new))
    key = LEADERBOARDS.name, stable_id
    before = _outcome(old, production.tallies[key], old_ranks, names) if old else None
    after = _outcome(new, staging.tallies[key], new_ranks, names) if new else None
    change: backtest.Change = "new" if new else "removed"
    edits, moves = [], None
    if old and new:
        edits = _edits(production, staging, stable_id)
        # A board's results also change with a persisted deed that it reads.
        is_same = not edits and list(old.entries(names)) == list(new.entries(names))
        change = "same" if is_same else "changed"
        if (old.config.rotation or "Daily") == (new.config.rotation or "Daily"):
            moves = _moves(old_ranks, new_ranks, names)
    absent = msgspec.structs.replace(_ABSENT, rotation=config.rotation or "Daily")
    return backtest.BacktestedBoard(
        **msgspec.structs.asdict(after or absent),
        stable_id=stable_id,
        display_name=config.display_name,
        change=change,
        edits=edits,
        production=before,
        histogram=_histogram(old, new, config, names),
        moves=moves,
    )


def compare_stats(production: Side, staging: Side) -> list[backtest.BacktestedStat]:
    def outcome(tally: Tally) -> backtest.StatOutcome:
        return backtest.StatOutcome(tally.fired, tally.reasons.total(), tally.skips())

    return [
        backtest.BacktestedStat(
            **msgspec.structs.asdict(outcome(tally)),
            section=key[0],
            stable_id=key[1],
            production=outcome(production.tallies[key]) if key in production.tallies else None,
        )
        for key, tally in staging.tallies.items()
        if BY_NAME[key[0]].backtest == "stats"
    ]


def compare_rules(
    production: Side, staging: Side, wanted: BacktestList
) -> list[backtest.BacktestedRule]:
    def outcome(side: Side, key: Key) -> backtest.RuleOutcome | None:
        if key not in side.titles:
            return None
        tally, made = side.tallies[key], side.recognitions
        return backtest.RuleOutcome(
            tally.fired, tally.reasons.total(), tally.skips(), made.total(key), made.examples[key]
        )

    titles = production.titles | staging.titles
    return [
        backtest.BacktestedRule(*key, titles[key], outcome(staging, key), outcome(production, key))
        for key in staging.titles | production.titles
        if BY_NAME[key[0]].backtest == wanted
    ]


def _outcome(board: Standings, tally: Tally, ranks: Ranks, names: Names) -> backtest.BoardOutcome:
    source, is_lower = board.config.subscore_exp, board.config.order == "Lower=better"
    subscore = subscore_of(source, lower_is_better=is_lower) if source else None
    top = [
        Entry(
            rank,
            PlayerName(s.player_id, names[s.player_id]),
            board.value(s),
            board.formatted(s),
            subscore.formatted(s.result) if subscore else None,
        )
        for rank, s in islice(ranked(board.bests(names)), _LISTED)
    ]
    return backtest.BoardOutcome(
        entered=tally.fired,
        skipped=tally.reasons.total(),
        top=top,
        skips=tally.skips(),
        rotation=board.config.rotation or "Daily",
        periods=len({period for period, _ in ranks}),
    )


def _edits(production: Side, staging: Side, stable_id: str) -> list[backtest.EditedField]:
    before, after = production.forms[stable_id], staging.forms[stable_id]
    edits = [
        backtest.EditedField(field.encode_name, _text(old), _text(new))
        for form in before
        if form in after
        for field in msgspec.structs.fields(Leaderboard)
        if (old := getattr(before[form], field.name)) != (new := getattr(after[form], field.name))
    ]
    # A new variant inherits its game's boards, which is no change to them.
    if (before.keys() ^ after.keys()) & production.variants & staging.variants:
        old, new = (
            ", ".join("/".join(filter(None, form)) or "the plain game" for form in forms)
            for forms in (before, after)
        )
        edits.append(backtest.EditedField("variants", old, new))
    return list(dict.fromkeys(edits))


def _text(value: object) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return msgspec.json.encode(value).decode()


def _moves(before: Ranks, after: Ranks, names: Names) -> backtest.RankMoves:
    kinds: Counter[str] = Counter()
    moved = []
    for key in before.keys() | after.keys():
        old, new = before.get(key), after.get(key)
        if old is None or new is None:
            kinds["left" if old else "joined"] += 1
        else:
            kinds["up" if new < old else "down" if new > old else "unmoved"] += 1
        if old != new:
            highest = min(filter(None, (old, new)))
            distance = abs(old - new) if old and new else len(names)
            moved.append((highest, -distance, key))
    notable = [
        backtest.RankMove(
            PlayerName(player_id, names[player_id]),
            None if period.rotation == "AllTime" else period.starts,
            before.get((period, player_id)),
            after.get((period, player_id)),
        )
        for _, _, (period, player_id) in nsmallest(_LISTED, moved)
    ]
    return backtest.RankMoves(
        kinds["up"], kinds["down"], kinds["joined"], kinds["left"], kinds["unmoved"], notable
    )


def _histogram(
    old: Standings | None, new: Standings | None, config: Leaderboard, names: Names
) -> list[backtest.Bar]:
    """Both sides share the bars, from the lowest value to the highest."""
    sides = [[float(b.value(s)) for s in b.entries(names)] if b else [] for b in (old, new)]
    values = sorted(sides[0] + sides[1])
    if not values:
        return []
    tail = int(len(values) * _TAIL_SHARE)
    edges = bar_edges(values[tail], values[-1 - tail])
    before, after = (Counter(bisect_right(edges, value) for value in side) for side in sides)
    # A bar stands for many plays, so it has no one deed's text.
    format_string = "%@" if "%TD" in config.format_string else config.format_string
    return [
        backtest.Bar(format_value(format_string, round(begins, 2)), before[bar], after[bar])
        for bar, begins in enumerate([values[0], *edges])
    ]
