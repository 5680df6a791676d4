import html
import json
import re
from random import Random

import pytest

from puzzlery._features.analytics.dashboards.bins import MOST_BINS, bins_for
from puzzlery.client import ApiError
from support.dashboards import assert_queries_agree
from support.history import merge
from support.puzzles import slidefive, solve
from support.sites import deeds, finish


def get(site, path, who=None):
    return site.http.get(path, headers={"Authorization": f"Bearer {(who or site.admin).token}"})


def look(site, path):
    """The headline figures, and each table's rows by its name. Their queries must agree."""
    response = get(site, path)
    assert response.status_code == 200, response.text

    def ask(query):
        reply = site.api("POST", "/analytics/query", site.admin, json=query)
        assert reply.status_code == 200, reply.text
        # A dashboard's own query has no mistake to warn of.
        assert [each for each in reply.json()["warnings"] if "wiped" not in each] == []
        return reply.json()["rows"]

    assert_queries_agree(lambda link: get(site, link), ask, response.text)
    tables = {
        name: [
            [
                html.unescape(re.sub("<.*?>", "", cell))
                for cell in re.findall("<t[dh].*?>(.*?)</t[dh]>", row)
            ]
            for row in re.findall("<tr>(.*?)</tr>", body, re.S)
        ]
        for name, body in re.findall(
            r'role="group" aria-label="(.*?)">.*?<tbody>(.*?)</tbody>', response.text, re.S
        )
    }
    return re.findall("<dd>(.*?)</dd>", response.text), tables


def filled(rows):
    return [row for row in rows if set(row[1:]) - {"0", "–"}]


def test_the_site_dashboard_counts_players_plays_and_cohorts(start_site, puzzlery, tmp_path):
    site = start_site({})
    figures, tables = look(site, "/analytics")
    assert (figures, tables) == (["0", "0", "0", "0", "–"], {})
    played = {
        "old": ["02-01", "02-24"],
        "ada": ["02-24", "03-03", "03-09", "03-10"],
        "bo": ["03-02"],
        "cy": ["03-03"],
    }
    lines = (
        json.dumps({"player": who, "game": "demo", "date": f"2025-{day}", "deeds": deeds(points=1)})
        for who, days in played.items()
        for day in days
    )
    (tmp_path / "past.jsonl").write_text("\n".join(lines))
    imported = puzzlery(
        "import-plays", "past.jsonl", env={"DATABASE_URL": site.settings.database_url}
    )
    assert imported.exit_code == 0, imported.output
    today, late, cheat = site.puzzle(), site.player(), site.player()
    finish(late, site.puzzle(date="2025-01-05"), points=1)
    finish(late, today, points=1, solved=False)
    site.player().play(today)
    finish(cheat, today, points=9)
    site.admin.void_play(cheat.play(today).id)
    finish(site.admin, site.admin.play_in_staging(today).id, points=7)
    broken = site.puzzle()
    finish(site.player(), broken, points=1)
    site.player().play(broken)
    site.admin.void_puzzle(broken)

    figures, tables = look(site, "/analytics?from=2025-02-24&to=2025-04-01")
    assert figures == ["0.5", "4", "9", "8", "88.9%"]
    assert filled(tables["Daily players"]) == [
        ["2025-02-24", "1", "1"],
        ["2025-03-02", "0", "1"],
        ["2025-03-03", "1", "1"],
        ["2025-03-09", "1", "0"],
        ["2025-03-10", "1", "0"],
        ["2025-03-12", "0", "1"],
    ]
    assert tables["Plays"][-1] == ["2025-03-12", "2", "1"]
    assert tables["Completion rate"][-2:] == [["2025-03-11", "–"], ["2025-03-12", "50.0%"]]
    assert tables["Retention"] == [
        ["2025-02-24 (2)", "50.0%", "not over"],
        ["2025-03-03 (1)", "not over", "–"],
        ["2025-03-10 (1)", "–", "–"],
    ]
    # A cohort is its whole week, wherever the range cuts it.
    _, tables = look(site, "/analytics?from=2025-03-01&to=2025-03-04")
    assert tables["Retention"] == [["2025-02-24 (2)", "50.0%"], ["2025-03-03 (1)", "–"]]

    # Whoever holds a deleted player's plays, or those that a merge had twice, is no newcomer.
    guest, leaver = site.player(), site.player()
    for each in guest, leaver:
        finish(each, today, points=1)
    late.create_account("late", "a long enough password")
    merge(guest, late)
    leaver.delete_me()
    site.clock.advance(days=7)
    finish(late, site.puzzle(date="2025-01-06"), points=1)
    site.clock.advance(days=7)
    _, tables = look(site, "/analytics?from=2025-03-03&to=2025-03-19")
    assert tables["Retention"] == [
        ["2025-03-03 (1)", "0.0%", "0.0%"],
        ["2025-03-10 (1)", "100.0%", "–"],
    ]

    for path in ("", "?download=Plays", "/games", "/puzzles", f"/puzzles/{today}"):
        assert get(site, f"/analytics{path}", late).status_code == 403
    for query, words in {
        "?from=soon": "is not a date",
        "?from=2020-01-01": "The limit is 366",
        "?download=Nothing": "has only Headlines, Daily players",
        "?from=2025-03-27": "has not come yet",
        "/games?game=dmeo": "dmeo",
        "/puzzles?game=%00": "",
    }.items():
        refusal = get(site, f"/analytics{query}")
        assert refusal.is_client_error
        assert words in refusal.text


def test_a_game_has_distributions_medals_and_variants_despite_an_absurd_value(start_site):
    site = start_site({}, files={"variants/demo/mini.json": {}})
    assert look(site, "/analytics/games")[1] == {}
    plain, mini = site.puzzle(), site.puzzle(variant={"slug": "mini"})
    gold = {"id": "medal", "value": 2, "textRepresentation": "Gold", "persist": True}
    tin = {"id": "medal", "value": 1, "textRepresentation": "Tin"}
    finish(site.player(), plain, gold, points=3, time=10)
    finish(site.player(), plain, gold, points=1e300, time=20)
    finish(site.player(), plain, gold, points=1, time=-1e308, solved=False)
    finish(site.player(), mini, tin, points=3, time=100)
    finish(site.player(), mini)

    figures, tables = look(site, "/analytics/games?game=demo")
    assert figures == ["5", "5", "80.0%", "3", "20 s"]
    assert tables["Scores"] == [
        ["1", "0", "1"],
        ["2", "0", "0"],
        ["3", "2", "0"],
        ["4 or more", "1", "0"],
    ]
    assert [row[0] for row in filled(tables["Times"])] == [
        "Under 10",
        "10 to 15",
        "20 to 25",
        "100 to 105",
    ]
    assert tables["Medals"] == [["Tin", "25.0%"], ["Gold", "75.0%"]]
    assert tables["Variants side by side"] == [
        ["No variant", "1", "3", "3", "66.7%", "3", "15 s"],
        ["mini", "1", "2", "2", "100.0%", "3", "100 s"],
    ]

    # Medals beyond the commonest, with awkward names or none, and bins that are finer than 1.
    site.clock.advance(days=1)
    puzzle = site.puzzle()
    for n, name in enumerate([None, '=It\'s "a" \\', "A" * 50, *"abcdefghijk"]):
        medal = {"id": "medal", "value": n} | ({"textRepresentation": name} if name else {})
        finish(site.player(), puzzle, medal, points=n / 10 - 0.3, time=n * 0.07)
    medals = look(site, "/analytics/games?game=demo&from=today")[1]["Medals"]
    assert (len(medals), medals[-1]) == (13, ["All others", "14.3%"])


def test_a_puzzle_shows_where_players_gave_up_but_only_once_they_have(start_site):
    # More than one query can measure, with awkward ids and a rule that no sum could follow.
    ids = ["length", 'it\'s"a"', "a" * 70, "a" * 71, *map(str, range(17))]
    rules = [{"stableID": id, "valueExp": f"(prior || {n}) * points"} for n, id in enumerate(ids)]
    stat = {"puzzleAggregateStats": [{"stableID": "total", "deedID": "points"}, *rules]}
    site = start_site(files={"augmentations/slidefive.json": {}, "augmentations/demo.json": stat})
    puzzle, reported, future = slidefive(site), site.puzzle(), site.puzzle(date="2025-04-01")
    solve(site.player(), puzzle)
    site.player().play(puzzle)
    quitter, slow = site.player(), site.player()
    play, slow_play = quitter.play(puzzle), slow.play(puzzle)
    site.clock.advance(seconds=30.5)
    for index, word in enumerate(["sloth", "crate"]):
        quitter.move(play.id, index, {"word": word})
    finish(site.player(), reported, points=4, time=9, solved=False)
    site.player().play(reported)
    assert look(site, f"/analytics/puzzles/{puzzle}")[0][:5] == ["4", "1", "0", "0", "3"]

    site.clock.advance(days=2)
    slow.move(slow_play.id, 0, {"word": "sloth"})
    figures, tables = look(site, f"/analytics/puzzles/{puzzle}")
    assert figures[:5] == ["4", "1", "0", "2", "1"]
    assert tables["Where players stop"] == [["0", "1", "0"], ["1", "0", "0"], ["2", "1", "0"]]
    assert tables["When players stop"] == [["30.5 to 30.51", "1", "0"]]
    page = get(site, f"/analytics/puzzles/{puzzle}").text
    assert "crane" not in page.lower()
    assert f"Puzzle {puzzle}, the Slidefive of" in page

    figures, tables = look(site, f"/analytics/puzzles/{reported}")
    assert figures[:5] == ["2", "0", "1", "1", "0"]
    assert "Where players stop" not in tables
    assert tables["When players stop"] == [["9", "0", "1"]]
    stats = dict(tables["Aggregate stats"])
    assert (len(stats), stats["total"], stats["length"], stats["16"]) == (22, "4", "0", "80")
    with pytest.raises(ApiError, match=r"The fields here are .*`stats`"):
        site.admin.query("demo", "today", "today", {"n": "max($puzzle.total)"})
    measures = {"right": "max($puzzle.stats.total)", "wrong": "max($puzzle.stats.totl)"}
    answer = site.admin.query("demo", "2025-03-01", "today", measures)
    assert answer.rows == [{"right": 4, "wrong": None}]
    assert answer.warnings == [
        'measures.wrong, column 5: No puzzle of these days has the stat "totl". '
        'Did you mean "total"?'
    ]
    _, tables = look(site, "/analytics/puzzles?game=demo&from=2025-03-01&to=2025-05-01")
    assert tables["Puzzles"] == [["Wednesday 2025-03-12"], ["Demo", "2", "50.0%", "0.0%"]]
    assert get(site, f"/analytics/puzzles/{future}").status_code == 404


def test_bins_are_few_and_in_order_and_hold_the_median_at_any_scale():
    random = Random(8)
    for _ in range(500):
        scale, shift = 10 ** random.uniform(-5, 10), random.choice([0, -50, 1e11])
        values = sorted(shift + scale * random.lognormvariate(0, 1) for _ in range(21))
        edges, labels = bins_for([-1e308, *values, 1e300])
        assert edges == sorted(set(edges))
        assert edges[0] - 1e-6 * scale <= values[10] < edges[-1]
        assert len(labels) == len(edges) + 1 <= MOST_BINS + 4
