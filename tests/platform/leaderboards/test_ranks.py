"""Ranks from ranges, held to a plain sort of the same results."""

import asyncio
import datetime as dt
import random
from itertools import pairwise
from math import isqrt

import pytest

from puzzlery._base.numbers import LARGEST
from puzzlery._catalog.players.store import players_by_outside_key
from puzzlery._catalog.plays.store import NewPlay, start_or_resume
from puzzlery._features.verify.verifying import verify
from puzzlery._play.commit.commit import commit
from puzzlery._play.commit.evaluated import Finish
from puzzlery._results.leaderboards import keys, ranges
from puzzlery._results.leaderboards.cursors import Cursor, Place
from puzzlery._rules.boards.results import NO_SUBSCORE, Result
from puzzlery.client import Deed
from support.sites import board, in_own_thread

PLAYERS = 120
DRAWS = {
    "spread": lambda rng: (rng.lognormvariate(0, 1), None),
    "few values": lambda rng: (rng.randrange(4), None),
    "one common value": lambda rng: (5 if rng.random() < 0.7 else rng.uniform(0, 10), None),
    "subscores": lambda rng: (rng.randrange(2), rng.choice([None, 0, 0, 0, rng.random()])),
    "extremes": lambda rng: (rng.choice([-1, 1, 0]) * 1.7976931348623157e308, None),
}


@pytest.fixture(autouse=True)
def small_ranges(monkeypatch):
    monkeypatch.setattr(ranges, "MAX_RANGE_SIZE", 8)
    monkeypatch.setattr(ranges, "MAX_UNCOUNTED", 5)


def posting(puzzle, results):
    async def work(inner):
        async with inner.database.connection() as connection:
            ids = await players_by_outside_key(connection, {name: name for name in results})
        async with inner.database.transaction() as connection:
            now = inner.calendar.now
            plays = await start_or_resume(
                connection, [NewPlay(ids[name], puzzle, now(), "daily") for name in results]
            )
            finishes = [
                Finish(
                    plays[ids[name], puzzle].id, ids[name], now(), [Deed("points", a), Deed("b", b)]
                )
                for name, (a, b) in results.items()
            ]
            await commit(connection, inner.revisions, inner.calendar, finishes)
            return ids

    return work


def walk(client, limit):
    pages = [client.leaderboard("game-demo:points", limit=limit)]
    while pages[-1].next:
        pages.append(client.leaderboard("game-demo:points", limit=limit, cursor=pages[-1].next))
    return pages


@pytest.mark.parametrize("shape", DRAWS)
def test_every_rank_is_exact_through_splits_improvements_and_hiding(start_site, shape):
    rng = random.Random(shape)
    site = start_site({"leaderboards": [board(order="Lower=better", subscoreExp="b")]})
    best, ids = {}, {}
    for turn in range(12):
        names = [f"p{n}" for n in rng.sample(range(PLAYERS), rng.choice([1, 5, 60]))]
        results = {name: DRAWS[shape](rng) for name in names}
        ids |= site.run(posting(site.puzzle(), results))
        for place, (name, (score, subscore)) in enumerate(results.items()):
            key = (score, float("inf") if subscore is None else subscore), (turn, place)
            best[name] = min(key, best.get(name, key))
    for name in rng.sample(sorted(best), 15):
        site.admin.set_hidden(ids[name])
        del best[name]

    expected = [
        (1 + sum(other < best[name][0] for other, _ in best.values()), name)
        for name in sorted(best, key=best.get)
    ]
    for limit in (2, 7):
        pages = walk(site.admin, limit)
        assert [(e.rank, e.player.name) for page in pages for e in page.entries] == expected
    assert pages[0].total == len(best)
    back = site.admin.leaderboard("game-demo:points", limit=7, cursor=pages[1].previous)
    assert back == pages[0]
    [(starts, ahead)] = site.sql("select starts, ahead from rank_ranges")
    spans = zip(pairwise([*starts, keys.LAST]), pairwise(ahead), strict=True)
    sizes = [after - before for (a, b), (before, after) in spans if b != keys.just_after(a)]
    assert len(starts) > 2
    assert max(sizes) <= isqrt(PLAYERS)


def test_rising_totals_leave_no_trail_of_empty_ranges(start_site):
    rng = random.Random(1)
    site = start_site({"leaderboards": [board(scoreTechnique="AggregateOfAll")]})
    totals = dict.fromkeys((f"p{n}" for n in range(20)), 0)
    for _ in range(25):
        results = {name: (rng.randrange(500, 1_000), None) for name in totals}
        site.run(posting(site.puzzle(), results))
        totals = {name: total + results[name][0] for name, total in totals.items()}
    ranks = {e.player.name: e.rank for page in walk(site.admin, 3) for e in page.entries}
    assert ranks == {
        name: 1 + sum(t > own for t in totals.values()) for name, own in totals.items()
    }
    assert site.sql("select cardinality(starts) <= 9 from rank_ranges") == [(True,)]


def test_batches_that_overlap_count_each_entry_once(start_site):
    """A batch writes its entries before it locks the ranges, which another may split meanwhile."""
    rng = random.Random(1)
    site = start_site({"leaderboards": [board(), board("b", rotation="Weekly")]})
    batches = [
        {f"p{n}": (rng.randrange(40), rng.random()) for n in rng.sample(range(300), 6)}
        for _ in range(60)
    ]
    puzzles = [site.puzzle() for _ in range(6)]
    best, played = {}, set()
    for turn, batch in enumerate(batches):
        for name in [name for name in batch if (name, turn % 6) in played]:
            del batch[name]
        played |= {(name, turn % 6) for name in batch}
        best |= {name: max(points, best.get(name, 0)) for name, (points, _) in batch.items()}

    async def all_at_once(inner):
        async def in_turn(lane):
            for batch in batches[lane::6]:
                await posting(puzzles[lane], batch)(inner)

        await asyncio.gather(*map(in_turn, range(6)))

    site.run(all_at_once)
    ranks = {e.player.name: e.rank for page in walk(site.admin, 9) for e in page.entries}
    assert ranks == {name: 1 + sum(p > own for p in best.values()) for name, own in best.items()}
    assert in_own_thread(verify(site.settings, site.clock)).differences == []


def test_keys_sort_as_results_do_and_python_and_sql_read_them_back(start_site):
    rng = random.Random(1)
    numbers = [0.0, 5e-324, 2.2e-308, 0.1, 1.0, 65_535.0, 2.0**53, 1e300, LARGEST]
    numbers += [rng.lognormvariate(0, 100) for _ in range(20)]
    numbers += [float(rng.randrange(5_000)) for _ in range(10)]
    numbers += [-number for number in numbers if number]
    results = sorted({Result(a, b) for a in numbers for b in (*numbers[::7], NO_SUBSCORE)})
    written = [keys.key_of(result) for result in results]
    assert all(keys.just_after(a) < b for a, b in pairwise([keys.FIRST, *written, keys.LAST]))
    assert [keys.result_of(key) for key in written] == results
    assert keys.key_of(Result(-0.0, -0.0)) == keys.key_of(Result(0.0, 0.0))
    assert len(keys.key_of(Result(-65_535.0, NO_SUBSCORE))) == 6
    read = "select number_in(key, 1), number_in(key, 2) from unnest($1::bytea[]) key"
    expected = [(a, None if b == NO_SUBSCORE else b) for a, b in results]
    assert start_site({}).sql(read, written) == expected


def test_a_cursor_survives_its_trip_through_a_url():
    moment = dt.datetime(2025, 3, 12, 1, 2, 3, 456789, tzinfo=dt.UTC)
    cursor = Cursor(Place(keys.key_of(Result(-0.1, 1e300)), moment, 2**31 - 1), upward=True)
    assert Cursor.decode(cursor.encode()) == cursor
