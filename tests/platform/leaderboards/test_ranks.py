"""Ranks from ranges, held to a plain sort of the same results."""

import datetime as dt
import random

import pytest

from puzzlery._completion.commit import commit
from puzzlery._completion.evaluated import Finish
from puzzlery._leaderboards import ranges
from puzzlery._leaderboards.cursors import Cursor, Place
from puzzlery._players.store import players_by_outside_key
from puzzlery._plays.store import NewPlay, start_or_resume
from puzzlery.client import Deed
from support.sites import board

PLAYERS = 120
DRAWS = {
    "spread": lambda rng: (rng.lognormvariate(0, 1), None),
    "few values": lambda rng: (rng.randrange(4), None),
    "one common value": lambda rng: (5 if rng.random() < 0.7 else rng.uniform(0, 10), None),
    "subscores": lambda rng: (rng.randrange(2), rng.choice([None, 0, 0, 0, rng.random()])),
    "extremes": lambda rng: (rng.choice([-1, 1, 0]) * 1.7976931348623157e308, None),
}


def post(site, puzzle, results):
    async def work(inner):
        async with inner.database.transaction() as connection:
            ids = await players_by_outside_key(connection, {name: name for name in results})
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

    return site.run(work)


def walk(client, limit):
    pages = [client.leaderboard("game-demo:points", limit=limit)]
    while pages[-1].next:
        pages.append(client.leaderboard("game-demo:points", limit=limit, cursor=pages[-1].next))
    return pages


@pytest.mark.parametrize("shape", DRAWS)
def test_every_rank_is_exact_through_splits_improvements_and_hiding(start_site, monkeypatch, shape):
    monkeypatch.setattr(ranges, "MAX_RANGE_SIZE", 8)
    rng = random.Random(shape)
    site = start_site({"leaderboards": [board(order="Lower=better", subscoreExp="b")]})
    best, ids = {}, {}
    for turn in range(12):
        names = [f"p{n}" for n in rng.sample(range(PLAYERS), rng.choice([1, 5, 60]))]
        results = {name: DRAWS[shape](rng) for name in names}
        ids |= post(site, site.puzzle(), results)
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
    [(count, largest)] = site.sql(
        "select count(*), max(size) filter (where not one_result) from rank_ranges"
    )
    assert count > 2
    assert largest <= 8


def test_a_cursor_survives_its_trip_through_a_url():
    moment = dt.datetime(2025, 3, 12, 1, 2, 3, 456789, tzinfo=dt.UTC)
    cursor = Cursor(Place(-0.1, 1e300, moment, 2**31 - 1), upward=True)
    assert Cursor.decode(cursor.encode()) == cursor
