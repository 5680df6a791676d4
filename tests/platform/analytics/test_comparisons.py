"""Intervals and comparisons, from PostgreSQL to the API, the client, files and the command line."""

import io
import json
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from puzzlery._features.analytics.noise import by_player, comparing
from puzzlery._features.analytics.noise.estimates import estimate
from puzzlery._features.analytics.noise.ratios import Ratio
from puzzlery._features.analytics.query import execution
from puzzlery._features.analytics.query.examples import examples
from puzzlery.client import ApiError, Query
from support import clustered
from support.puzzles import slidefive, solve
from support.sites import deeds, finish

DAYS = {"first": "2025-03-01", "last": "2025-03-08"}


def simulated_plays():
    """Forty players who differ a lot. Each takes about five seconds more on the 2nd."""
    random = Random(3)
    for player in range(40):
        habit = random.uniform(30, 300)
        for day in range(1, 9):
            time = habit + random.gauss(5 * (day == 2), 2)
            if day < 3 or random.random() < 0.6:
                yield player, day, random.randrange(100), time, random.random() < 0.8


def test_a_query_gives_intervals_and_says_which_differences_are_noise(
    start_site, puzzlery, tmp_path, monkeypatch
):
    site, plays = start_site({}), list(simulated_plays())
    lines = (
        {"player": f"p{who}", "game": "demo", "date": f"2025-03-0{day}", "solved": solved}
        | {"deeds": deeds(points=points, time=time, seat=who)}
        for who, day, points, time, solved in plays
    )
    (tmp_path / "past.jsonl").write_text("\n".join(map(json.dumps, lines)))
    database = {"DATABASE_URL": site.settings.database_url}
    assert puzzlery("import-plays", "past.jsonl", env=database).exit_code == 0

    def ask(measures, *groups, **parts):
        group_by = {group: group for group in groups}
        return site.admin.query(
            None, *DAYS.values(), measures, group_by=group_by, intervals=True, **parts
        )

    who, _, points, times, solved = map(np.array, zip(*plays, strict=True))
    pace = estimate(clustered.totals(who, points, times), is_share=False).ends()
    won = estimate(clustered.totals(who, solved), is_share=True).ends()
    measures = {"pace": "60 * sum(points) / sum(time)", "won": "avg(solved)", "n": "count()"}
    measures |= {"lost": "1 - sum(solved) / count()", "middle": "median(time)"}
    measures |= {"early": "players(seat < 10 && solved) / players()"}
    result = ask(measures)
    [row] = result.rows
    assert (row["pace_low"], row["pace_high"]) == pytest.approx([60 * end for end in pace])
    assert (row["won_low"], row["won_high"]) == pytest.approx(won)
    assert (1 - row["lost_high"], 1 - row["lost_low"]) == pytest.approx(won)
    assert 0.12 < row["early_low"] < row["early"] == 0.25 < row["early_high"] < 0.43
    plain = site.admin.query(None, *DAYS.values(), measures)
    assert plain.rows == [pytest.approx({name: row[name] for name in measures})]
    assert result.shares == plain.shares == ["won", "lost", "early"]
    assert [warning[:32] for warning in result.warnings] == ["measures.middle has no interval."]

    # The two intervals all but coincide, yet each player was slower on the second day.
    seconds, two_days = {"seconds": "avg(time)"}, "date < '2025-03-03'"
    result = ask(seconds, "date", filter=two_days)
    [gap] = result.comparisons
    assert result.rows[0]["seconds_high"] > result.rows[1]["seconds"]
    assert (gap.row, gap.other, gap.verdict, gap.shared_players) == (0, 1, "real", 40)
    assert -6.5 < gap.low < -5 < gap.high < -3.5
    assert result.findings == ["The difference in “seconds” is more than noise."]
    assert "lower for date 2025-03-01 than for date 2025-03-02" in gap.words
    # That may be only because the second day's puzzle was harder.
    [doubt] = ask(seconds, "date >= '2025-03-02'", filter=two_days).warnings
    assert "different puzzles" in doubt
    assert result.warnings == ask({"p": "avg(points)"}, "weekday").warnings == []
    apart = f"{two_days} && (seat % 2 == 0) == (date == '2025-03-01')"
    [alone] = ask(seconds, "date", filter=apart).comparisons
    assert (alone.verdict, alone.shared_players) == ("noise", 0)
    # More comparisons widen each, and so does picking the rows that stand out.
    assert ask(seconds, "date", filter="date < '2025-03-04'").comparisons[0].low < gap.low
    assert ask(seconds, "date", limit=2).comparisons[0].low < gap.low
    result = ask({"p": "avg(points)"}, "date")
    assert [(each.row, each.other) for each in result.comparisons] == [(n, None) for n in range(8)]
    assert result.findings == ["All 8 differences in “p” could be noise."]
    rest = [play[2] for play in plays if play[1] != 1]
    assert result.comparisons[0].difference == pytest.approx(result.rows[0]["p"] - np.mean(rest))
    result = ask(seconds, "seat < 4", "date", filter=two_days)
    assert [(c.row, c.other, c.verdict) for c in result.comparisons] == [
        (0, 1, "real"),
        (2, 3, "tooFew"),
    ]
    assert result.rows[2]["seconds_low"] is None
    assert {row["seconds_low"] for row in ask(seconds, "player").rows} == {None}
    assert ask(seconds, filter="time < 0").rows == [
        dict.fromkeys(["seconds", "seconds_low", "seconds_high"])
    ]
    assert ask(seconds, "date", filter="time < 0").rows == []
    assert "nothing to compare" in ask(seconds, "date", "game").findings[0]
    [same] = ask({"flat": "avg(0.1)"}, "date", filter=two_days).comparisons
    assert (same.verdict, same.difference) == ("noise", 0)

    query = Query(
        **DAYS, filter=two_days, group_by={"date": "date"}, measures=seconds, intervals=True
    )
    site.admin.export_query(file := io.BytesIO(), query, format="jsonl")
    exported = map(json.loads, file.getvalue().splitlines())
    assert list(map(pytest.approx, exported)) == site.admin.run_query(query).rows
    site.admin.save_query("slower", query)
    printed = puzzlery("query", "--saved", "slower", env=database).output.splitlines()
    assert printed[0].split() == ["date", "seconds", "seconds_low", "seconds_high"]
    assert printed[-1] == f"- {gap.words}"
    assert (
        "low" not in puzzlery("query", "--saved", "slower", "--no-intervals", env=database).output
    )

    with pytest.raises(ApiError, match='needs the name "seconds_low"'):
        ask(seconds | {"seconds_low": "min(time)"})
    monkeypatch.setattr(execution, "MAX_COMPARED_ROWS", 1)
    assert "1 or fewer" in site.admin.run_query(query).warnings[0]
    for limit, most in ("MAX_PLAYER_TOTALS", 79), ("MAX_INTERVALS", 1):
        monkeypatch.setattr(by_player, limit, most)
        with pytest.raises(ApiError, match=f"over {most} "):
            site.admin.run_query(query)
        with pytest.raises(ApiError, match=f"over {most} "):
            site.admin.export_query(io.BytesIO(), query)
    assert site.admin.run_query(replace(query, intervals=False)).comparisons == []


def test_many_rows_that_do_not_differ_raise_a_false_alarm_in_about_one_answer_in_twenty():
    random = np.random.default_rng(22)
    query = Query(**DAYS, group_by={"g": "date"}, measures={"m": "avg(time)"})
    reader = by_player.ByPlayer({"m": Ratio("", "", may_be_share=False)}, 0, None)
    for count in 5, 12:
        alarms = 0
        for _ in range(300):
            _, play = clustered.times(random, 200)
            totals = (play(clustered.visits(random, 200)) for _ in range(count))
            records = [(np.column_stack(each).astype(">f8").tobytes(), count) for each in totals]
            rows = [{"g": place, "m": 0} for place in range(count)]
            found = comparing.compare(query, reader, records, rows)
            alarms += any(each.verdict == "real" for each in found)
        print(count, "rows", alarms / 3)
        # 15 are expected at most, and chance could add 7.
        assert 0 < alarms <= 22


def test_each_ready_question_is_answered_without_a_warning(start_site):
    site = start_site(files={"augmentations/slidefive.json": {}, "augmentations/demo.json": {}})
    puzzle, ada, quitter = slidefive(site), site.player(), site.player()
    solve(ada, puzzle, "sloth")
    finish(ada, site.puzzle(), points=5, time=10)
    quitter.play(puzzle)
    site.clock.advance(days=9)
    for question, query in examples(site.clock().date(), ["slidefive"]).items():
        result = site.admin.run_query(query)
        assert result.warnings == [], question
        assert result.rows, question


def test_the_ready_questions_about_finishing_leave_out_imports(start_site, puzzlery, tmp_path):
    site = start_site({})
    play = {"player": "old", "game": "demo", "date": "2025-03-11", "deeds": deeds(points=1)}
    (tmp_path / "past.jsonl").write_text(json.dumps(play))
    database = {"DATABASE_URL": site.settings.database_url}
    assert puzzlery("import-plays", "past.jsonl", env=database).exit_code == 0
    puzzle = site.puzzle()
    finish(site.player(), puzzle, points=1)
    site.player().play(puzzle)
    ready = examples(site.clock().date(), [])
    for question in "What share of plays are finished?", "Do accounts and guests differ?":
        assert [row["finished"] for row in site.admin.run_query(ready[question]).rows] == [0.5]
