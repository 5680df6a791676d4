import datetime as dt

from puzzlery._cli.demo.cast import Simulated
from puzzlery._cli.demo.simulation import simulating
from support.sites import NOON, in_own_thread


def test_drifters_arrive_on_different_days_and_leave():
    days = [dt.date(2025, 3, 1) + dt.timedelta(days=n) for n in range(30)]
    cast = [Simulated(n, keenness=1, pace=1, regular=False) for n in range(30)]
    visits = [seen for each in cast if (seen := list(filter(each.comes_on, days)))]
    assert len({seen[0] for seen in visits}) > 8
    assert sum(seen[-1] < days[-7] for seen in visits) > 4


def test_abandoned_plays_keep_their_moves_and_stay_abandoned(start_site):
    site = start_site({}, files={"augmentations/slidefive.json": {}})
    cast = [Simulated(site.player().id, keenness=0.75, pace=1, regular=True) for _ in range(24)]

    async def play():
        async with simulating(site.settings, NOON) as simulation:
            return [await simulation.play_day(NOON.date(), cast) for _ in range(2)]

    finished, again = in_own_thread(play())
    assert finished > again == 0
    abandoned = """
        select game, bool_or(exists (select from moves where play_id = p.id))
        from plays p join puzzles z on z.id = p.puzzle_id
        where p.id not in (select play_id from completions) group by game order by game
    """
    assert site.sql(abandoned) == [("demo", False), ("slidefive", True)]
