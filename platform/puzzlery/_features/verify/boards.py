"""Checking entries and day bests against the posts, and sizes and rank ranges against entries."""

import datetime as dt
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate
from typing import Any

import msgspec
from asyncpg import Record

from puzzlery._base.numbers import LARGEST, tidy
from puzzlery._catalog.plays.completions import Posted
from puzzlery._features.verify import store
from puzzlery._features.verify.findings import Audit, Cause, same
from puzzlery._features.verify.history import History, Play
from puzzlery._features.verify.posts import is_scaffolding
from puzzlery._features.verify.store import Grouped
from puzzlery._results.leaderboards import keys

# A score and a subscore as they are stored: the lesser pair is the better.
_Pair = tuple[float, float]
_Posts = Sequence[tuple[Play, Posted]]
# An entry's result, its time, its text, the puzzle that the text may spoil, and if it is hidden.
_Entry = tuple[_Pair, dt.datetime, str | None, int | None, bool]


class _Standing(msgspec.Struct, frozen=True):
    entry: _Entry | None
    day_bests: dict[dt.date, _Pair]


def check_entries(
    audit: Audit,
    boards: Mapping[int, Record],
    player: Record,
    plays: Iterable[Play],
    entries: Iterable[Record],
    day_bests: Iterable[Record],
) -> None:
    posts: dict[int, list[tuple[Play, Posted]]] = {}
    for play in plays:
        for post in () if play.row["voided"] else play.receipt.posted:
            posts.setdefault(post.board_id, []).append((play, post))
    by_board = {row["board_id"]: row for row in entries}
    bests: dict[int, dict[dt.date, _Pair]] = {}
    for best in day_bests:
        bests.setdefault(best["board_id"], {})[best["date"]] = keys.result_of(best["result"])

    for board_id in sorted(boards.keys() & {*posts, *by_board, *bests}):
        board, row, own = boards[board_id], by_board.get(board_id), posts.get(board_id, [])
        if is_scaffolding(board):
            if row:
                owner = f"player {player['id']} ({_period(board)})"
                audit.pass_over("entries", board["stable_id"], owner, Cause.BACKFILLING)
            continue
        stored = _Standing(_stored_entry(row) if row else None, bests.get(board_id, {}))
        expected = _standing(board, player, own)
        if stored == expected:
            audit.agree("entries", int(row is not None))
            audit.agree("day bests", len(stored.day_bests))
        else:
            _name_differences(audit, board, player, stored, expected)


def _stored_entry(row: Record) -> _Entry:
    pair, hidden = keys.result_of(row["result"]), row["hidden_at"] is not None
    return pair, row["finished_at"], row["text"], row["text_puzzle_id"], hidden


def _name_differences(
    audit: Audit, board: Record, player: Record, stored: _Standing, expected: _Standing
) -> None:
    name, owner = board["stable_id"], f"player {player['id']}"
    entries = (each.entry and _described(board, each.entry) for each in (stored, expected))
    audit.compare("entries", name, f"{owner} ({_period(board)})", *_differing(*entries))
    for date in sorted(stored.day_bests.keys() | expected.day_bests.keys()):
        pairs = (each.day_bests.get(date) for each in (stored, expected))
        found, due = (pair and _values(board, pair) for pair in pairs)
        audit.compare("day bests", name, f"{owner} ({date})", found, due)


async def check_ranges(audit: Audit, history: History) -> None:
    """A rank is the count ahead of a range and a count inside it, so true ranges make it true."""
    ranges = Grouped(history.snapshot.rows(store.RANGES), "board_id")
    for board_id, board in sorted(history.boards.items()):
        owner = f"{board['stable_id']} ({_period(board)})"
        faults = list(_range_faults(await ranges.take(board_id)))
        for name, stored, expected in faults:
            audit.differ("boards", f"{name} of {owner}", stored, expected)
        audit.agree("boards", int(not faults))


def _range_faults(rows: Sequence[Any]) -> Iterator[tuple[str, object, object]]:
    [row] = rows or [{"starts": [], "ahead": [], "lately": []}]
    starts, ahead, lately = row["starts"], row["ahead"], row["lately"]
    in_order = starts == sorted(set(starts)) and lately == sorted(lately)
    if not in_order or starts[:1] != [keys.FIRST] or len(ahead) != len(starts) + 1:
        yield "rank ranges", "missing or out of order", "in order, from the best possible result"
        return
    sizes = dict(zip(row["places"] or (), row["sizes"] or (), strict=True))
    counted = list(accumulate(sizes.get(place, 0) for place in range(len(ahead))))
    for place, start in enumerate([*starts, keys.LAST]):
        if (stored := ahead[place] + bisect_right(lately, start)) != counted[place]:
            yield f"rank range {place + 1}", f"{stored} ahead", f"{counted[place]} ahead"
            break
    if row["size"] != counted[-1]:
        yield "size", row["size"], counted[-1]


def _standing(board: Record, player: Record, posts: _Posts) -> _Standing:
    sign, technique = _sign(board), board["score_technique"]
    total: _Pair | None = None
    entry: _Entry | None = None
    bests: dict[dt.date, _Pair] = {}
    for play, post in posts:
        if play.puzzle.voided:
            continue
        pair = sign * post.value, LARGEST if post.subscore is None else sign * post.subscore
        replaced = bests.get(play.row["date"])
        if technique == "AggregateOfBest":
            if replaced and replaced <= pair:
                continue
            bests[play.row["date"]] = pair
        if total is None:
            after = pair
        else:
            after = _sum(total, pair, replaced) if technique else min(total, pair)
        if after != total and max(map(abs, after)) <= LARGEST:
            total, spoils = after, None if post.text is None else play.puzzle.id
            entry = total, play.row["finished_at"], post.text, spoils, player["out_of_view"]
    return _Standing(entry, bests)


def _sum(total: _Pair, more: _Pair, less: _Pair | None) -> _Pair:
    less = less or (0.0, 0.0)
    score = _added(total[0], more[0], -less[0])
    if total[1] == more[1] == LARGEST:
        return score, LARGEST
    first, second, third = (0.0 if each[1] == LARGEST else each[1] for each in (total, more, less))
    return score, _added(first, second, -third)


def _added(*terms: float) -> float:
    """As decimals, so that 0.1 and 0.2 make 0.3."""
    return float(sum(map(Decimal, map(repr, terms))))


def _described(board: Record, entry: _Entry) -> dict[str, Any]:
    pair, at, text, spoils, hidden = entry
    more = {"finishedAt": at, "text": text, "textPuzzle": spoils, "hidden": hidden}
    return _values(board, pair) | more


def _values(board: Record, pair: _Pair) -> dict[str, Any]:
    subscore = None if pair[1] == LARGEST else tidy(_sign(board) * pair[1])
    return {"value": tidy(_sign(board) * pair[0]), "subscore": subscore}


def _differing(one: dict[str, Any] | None, other: dict[str, Any] | None) -> tuple[object, object]:
    if one is None or other is None:
        return one, other
    names = [name for name in one if not same(one[name], other[name])]
    return {name: one[name] for name in names}, {name: other[name] for name in names}


def _sign(board: Record) -> float:
    return 1.0 if board["lower_is_better"] else -1.0


def _period(board: Record) -> str:
    rotation = board["rotation"]
    return "all time" if rotation == "AllTime" else f"{rotation.lower()}, {board['starts']}"
