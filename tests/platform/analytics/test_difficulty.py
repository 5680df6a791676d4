import re
from random import Random

import pytest

import puzzlery_expr as expr
from puzzlery._features.analytics.difficulty import study
from puzzlery.client import ApiError
from support.dashboards import figures_of
from support.sites import finish, write_content


def assert_queries_agree(site, path):
    """Each figure of the page, as its download has it and as its query gives it."""

    def get(link):
        return site.http.get(link, headers={"Authorization": f"Bearer {site.admin.token}"})

    def ask(query):
        answer = site.api("POST", "/analytics/query", site.admin, json=query).json()
        assert answer.get("warnings") == [], answer
        return answer["rows"]

    page = get(path).text
    figures = figures_of(get, ask, page)
    assert figures.keys() == {"The fit", *re.findall("<h2>(.*?)</h2>", page)}

    [fit], [asked] = figures["The fit"]
    assert asked == pytest.approx({name: fit[name] for name in list(fit)[:6]}, rel=1e-3)
    bars, asked = figures["Solve times"]
    for bar, row in zip([bar for bar in bars if bar["Plays"]], asked, strict=True):
        assert (row["Bar"], row["Plays"]) == (bar["Bar"], bar["Plays"])
        assert bar["From"] <= row["Quickest"] <= row["Slowest"] <= bar["To"] * (1 + 1e-12)
    points, [asked] = figures["Q-Q plot"]
    times = {f"{point['Share']:.2%}": point["Real time"] for point in points}
    assert len(asked) == 20
    assert asked == pytest.approx({share: times[share] for share in asked})
    cut_offs, [asked] = figures["Cut-offs"]
    assert asked == {each["Cut-off"]: each["Gives, in %"] for each in cut_offs}
    for title in "Difficulty by day", "Hardest first":
        puzzles, asked = figures[title]
        assert asked == puzzles
    return figures


def test_plays_are_rated_and_the_proposed_deeds_give_their_shares(start_site, puzzlery, tmp_path):
    site, random, played = start_site({}), Random(1), []
    easy, hard = site.puzzle(date="2025-03-11"), site.puzzle()
    with pytest.raises(ApiError, match="needs 20 solved plays"):
        site.admin.difficulty("demo", "today", "today")
    # The hard one takes twice as long, and only the quicker half try it.
    for place in range(32):
        player, quick = site.player(), place % 2
        for puzzle, seconds in [(easy, 60), (hard, 120)][: 1 + quick]:
            time = seconds * (1 if quick else 4) * random.lognormvariate(0, 0.1)
            played.append({"time": time, "points": random.randrange(1000)})
            finish(player, puzzle, **played[-1])
    for odd in ({"time": 1e300}, {"time": 0}, {"points": 5}, {"time": 9, "solved": False}):
        finish(site.player(), hard, **odd)
    finish(site.admin, site.admin.play_in_staging(hard).id, time=5)

    found = site.admin.difficulty("demo", "2025-03-01", "today", percents=[50, 12.5])
    assert (found.plays, found.left_out) == (48, 4)
    first, second = found.puzzles
    assert [(each.id, each.plays) for each in found.puzzles] == [(easy, 32), (hard, 16)]
    assert second.raw / first.raw == pytest.approx(1, rel=0.1)
    assert second.adjusted.value / first.adjusted.value == pytest.approx(2, rel=0.1)

    page = "/analytics/difficulty?game=demo&percents=1,5,10,12.5,25,50,75,99"
    figures = assert_queries_agree(site, page)
    assert list(figures["The fit"][1][0].values())[:4] == [48, 1, 2, 1]
    assert len(figures["Cut-offs"][0]) == 24
    assert [row["Puzzle"] for row in figures["Hardest first"][0]] == [hard, easy]
    # Each of these times would lie on the edge of a bar.
    site.sql("update completions set deeds = jsonb_build_object('time', 10 * 2 ^ (id % 9))")
    assert_queries_agree(site, page)

    config = {"persistedDeeds": found.persisted_deeds}
    folder = write_content(tmp_path / "proposed", {"augmentations/demo.json": config})
    checked = puzzlery("check", folder)
    assert checked.exit_code == 0
    assert "warning:" not in checked.output
    for entry, name in zip(found.persisted_deeds, ("time", "points"), strict=True):
        awarded = [expr.compile(entry["valueExp"]).evaluate(deeds) for deeds in played]
        assert (awarded.count(2), awarded.count(1)) == (6, 18)
        assert [getattr(tier, name).percent for tier in found.tiers] == [12.5, 50]

    with pytest.raises(ApiError, match="demo"):
        site.admin.difficulty("dmeo", "today", "today")
    path = "/analytics/difficulty?from=today&to=today&game="
    assert site.api("GET", path + "demo", player).status_code == 403
    assert site.api("GET", path + "a%00", site.admin).is_client_error


def test_a_query_reads_the_rating_of_any_plays_puzzle_or_says_why_not(start_site, monkeypatch):
    site = start_site({})
    easy, hard, unsolved = (site.puzzle(date=f"2025-03-{day}") for day in (10, 11, 12))

    def ask(measure="max($puzzle.rating)", game="demo", **parts):
        return site.admin.query(game, "2025-03-10", "today", {"m": measure}, **parts)

    def refusal(*given, **parts):
        with pytest.raises(ApiError) as caught:
            ask(*given, **parts)
        assert caught.value.status == 422
        return caught.value.detail

    assert "measures.m, column 5: The puzzles cannot be rated. A fit needs 20" in refusal()
    assert ask("count()").rows == [{"m": 0}]
    # Nobody solves both, so the fit cannot allow for who played.
    for puzzle, seconds in [(easy, 10), (easy, 40), (hard, 40), (hard, 160)] * 5:
        finish(player := site.player(), puzzle, time=seconds)
    for puzzle in easy, unsolved:
        player.play(puzzle)

    by_rating = {"of": "plays", "group_by": {"rating": "$puzzle.rating"}}
    found = ask("sum(!$play.finished)", **by_rating)
    assert [tuple(row.values()) for row in found.rows] == [(0.5, 1), (2, 0), (None, 1)]
    assert found.warnings == site.admin.difficulty("demo", "2025-03-10", "today").warnings[-1:]
    assert "raw figures" in found.warnings[0]
    # The filter narrows what is counted, and not what is fitted.
    assert ask(filter="time > 100 && $puzzle.ratingLow > 1").rows == [{"m": 2}]

    assert "filter, column 1: A rating compares" in refusal(game=None, filter="$puzzle.rating > 1")
    assert "Did you mean `$puzzle.rating`?" in ask("max(rating)").warnings[0]
    assert "Did you mean `rating`?" in refusal("max($puzzle.ratnig)")
    for limit, things in ("MAX_PUZZLES", "puzzles"), ("MAX_PLAYS", "plays"):
        monkeypatch.setattr(study, limit, 1)
        assert f"over 1 {things}, the limit" in refusal()
