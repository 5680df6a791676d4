import itertools
import json
import tomllib

import jsonschema
import pytest
from click.testing import CliRunner

from puzzlery._base.files.document import read_document
from puzzlery._base.paths import BUNDLED
from puzzlery._cli import main
from puzzlery._rules.cases.budget import Budget
from puzzlery._rules.cases.suites import run_cases
from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.case_files import is_case_file
from puzzlery._rules.content.folder import read_folder


def board(name, **fields):
    return {"stableID": f"game-hunt:{name}", "displayName": name, **fields}


CONFIG = {
    "leaderboards": [
        board("clean", valueExp="points / 10", filterExp="hints == 0", formatString="%@ pts"),
        board("time", deedID="time"),
    ],
    "userAggregateStats": [{"stableID": "total", "deedID": "points"}],
    "puzzleAggregateStats": [
        {"stableID": "all", "deedID": "points"},
        {"stableID": "clock", "valueExp": "wallClockComplete"},
    ],
    "completionNotables": [{"notableName": "big", "valueExp": "points > 20"}],
    "achievements": [{"stableID": "twice", "name": "2", "unlockExp": "game.player.played == 2"}],
    "news": [{"stableID": "run", "valueExp": "streak", "formatString": "%@ days"}],
    "completionTable": [{"title": "Score", "persistedDeedID": "points", "formatString": "%@!"}],
}
EVENT = {
    "displayName": "Evening",
    "from": "2027-04-01T18:00",
    "to": "2027-04-02",
    "names": {"bonus": 5},
    "games": [{"game": "hunt", "leaderboards": [board("evening", valueExp="points + bonus")]}],
}
FILES = {
    path: json.dumps(value).encode()
    for path, value in {
        "augmentations/hunt.json": CONFIG,
        "augmentations/wardle.json": {},
        "variants/wardle/solo.json": {
            "augmentations": {"forceGameSettings": {"computer": False, "guesses": 2}}
        },
        "variants/hunt/hard.json": {},
        "variants/hunt/hard/night.json": {
            "augmentations": {"leaderboards": [board("night", deedID="points")]}
        },
        "events/evening.json": EVENT,
    }.items()
}
CRANE = "1\nCRANE\n2\n1729\n"


def hunt(points=10, **fields):
    return {"game": "hunt", "deeds": {"points": points, "hints": 0}, **fields}


def wardle(*words, **fields):
    return {"game": "wardle", "puzzle": CRANE, "moves": [{"word": w} for w in words], **fields}


def files_with(plays, expect):
    case = {"name": "One", "plays": plays, "expect": expect}
    return {**FILES, "tests/a.json": json.dumps([case]).encode()}


def failures(plays, expect):
    report = run_cases(files_with(plays, expect))
    assert report.problems == []
    assert (report.passed, report.failed) == ((0, 1) if report.cases[0].failures else (1, 0))
    return report.cases[0].failures


def boards(**values):
    return {"leaderboards": {f"game-hunt:{name}": value for name, value in values.items()}}


@pytest.mark.parametrize(
    ("plays", "expect"),
    [
        ([hunt(10), hunt(30)], {**boards(clean=3, time=None), "userStats": {"total": 40}}),
        ([hunt(30)], {**boards(clean="3 pts"), "table": {"Score": "30!"}}),
        ([hunt(0)], {**boards(clean=0), "table": {"Score": 0}, "userStats": {"total": 0}}),
        ([hunt(0.1), hunt(0.2)], {"userStats": {"total": 0.3}}),
        (
            [hunt(1, date="2027-01-01", player="Ada"), hunt(2, date="2027-01-01")],
            {"userStats": {"total": 2}, "puzzleStats": {"all": 3}},
        ),
        ([hunt(30)], {"badges": ["big"]}),
        ([hunt(30), hunt(30)], {"badges": ["twice"]}),
        ([hunt(30), hunt(30)], {"badges": {"big": False, "hunt:twice": True}}),
        ([hunt(), hunt(), hunt()], {"news": {"run": "3 days"}}),
        ([hunt(), hunt(solved=False), hunt()], {"news": {"run": "1 days"}}),
        ([hunt(date="2027-01-01"), hunt(date="2027-01-03")], {"news": {"run": "1 days"}}),
        ([hunt(archive=True)], {**boards(clean=None), "news": [], "userStats": {"total": 10}}),
        ([hunt(finishedAt="01:30")], {"puzzleStats": {"clock": 5400}}),
        ([hunt(date="2027-04-01")], boards(evening=None)),
        ([hunt(date="2027-04-01", finishedAt="18:00")], boards(evening=15)),
        ([hunt(date="2027-04-02", events=[])], boards(evening=None)),
        ([hunt(events=["evening"])], boards(evening=15)),
        ([hunt(variant="hard/night")], boards(night=10)),
        ([hunt(variant={"slug": "hard"})], boards(night=None)),
        ([hunt(puzzle="---\nvariant: {slug: hard, subvariantSlug: night}\n---")], boards(night=10)),
        ([{"game": "hunt", "deeds": [{"id": "time", "value": 4}]}], boards(time=4)),
        ([wardle("crane", seconds=7)], {"deeds": {"time": 7, "words": ["crane"], "no-such": None}}),
        ([wardle("sloth", "pious", variant="solo")], {"deeds": {"moves": 2}}),
        ([wardle("zzzzz")], {"refused": True}),
        ([wardle("sloth", variant="solo")], {"refused": False}),
    ],
)
def test_a_true_case_passes(plays, expect):
    assert failures(plays, expect) == []


@pytest.mark.parametrize(
    ("plays", "expect", "expected", "actual", "why"),
    [
        ([hunt(30)], boards(clean=4), 4, 3, "valueExp: points (30) / 10 → 3"),
        ([hunt(30)], boards(clean=None), None, 3, "filterExp: hints (0) == 0 → true"),
        ([hunt(0)], boards(clean=None), None, 0, "points (0)"),
        ([hunt(30)], boards(clean="3"), "3", "3 pts", "points (30)"),
        ([hunt()], boards(time=0), 0, None, "the play has no deed `time`"),
        ([hunt()], boards(night=1), 1, None, "variant, puzzle or event that the play is not in"),
        ([hunt(archive=True)], boards(clean=1), 1, None, "from the archive"),
        ([hunt(), hunt()], {"userStats": {"total": 10}}, 10, 20, "points → 10"),
        ([hunt()], {"badges": ["big"]}, True, None, "points (10) > 20 → false"),
        ([hunt(30)], {"badges": []}, None, True, "points (30) > 20 → true"),
        ([hunt(30), hunt(30)], {"badges": {"big": True}}, True, None, "an earlier play"),
        ([hunt()], {"news": {"run": "2 days"}}, "2 days", "1 days", "streak (1)"),
        ([hunt()], {"table": {"Score": 11}}, 11, 10, "It shows the deed `points`"),
        ([hunt()], {"deeds": {"pionts": 10}}, 10, None, "The play has points, hints."),
        ([hunt(1)], {"deeds": {"points": True}}, True, 1, ""),
        ([wardle("crane")], {"refused": True}, True, False, ""),
    ],
)
def test_a_failure_has_both_values_and_the_reason(plays, expect, expected, actual, why):
    [failure] = failures(plays, expect)
    assert (failure.expected, failure.actual) == (expected, actual)
    assert why in "\n".join(failure.why)


ANY = {"badges": []}
SLIPS = [
    ([hunt()], boards(claen=None), 'Did you mean "game-hunt:clean"?'),
    ([hunt()], {"userStats": {"totl": 1}}, 'Did you mean "total"?'),
    ([hunt()], {"badges": {"bigg": False}}, 'Did you mean "big"?'),
    ([hunt()], {"news": {"runs": True}}, 'Did you mean "run"?'),
    ([hunt()], {"table": {"score": None}}, 'Did you mean "Score"?'),
    ([hunt()], {}, "expects nothing"),
    ([hunt()], {"refused": False}, "has no moves"),
    ([hunt(game="hnut")], ANY, 'Did you mean "hunt"?'),
    ([hunt(variant="hard/nite")], ANY, 'Did you mean "hard/night"?'),
    ([hunt(events=["evenin"])], ANY, 'Did you mean "evening"?'),
    ([hunt(date="2027-02-30")], ANY, "not on the calendar"),
    ([hunt(finishedAt="25:00")], ANY, "not on the calendar or the clock"),
    ([hunt(finishedAt="2027-01-01T10:00")], ANY, 'add "archive: true"'),
    ([hunt(moves=[])], ANY, 'either "deeds"'),
    ([{"game": "wardle", "moves": []}], ANY, 'need a "puzzle"'),
    ([hunt(puzzle="---\ndisplayNme: x\n---")], ANY, 'Did you mean "displayName"?'),
]


@pytest.mark.parametrize(("plays", "expect", "advice"), SLIPS)
def test_a_slip_fails_its_case_and_is_a_warning_of_the_checker(plays, expect, advice):
    [failure] = failures(plays, expect)
    assert advice in failure.message
    [problem] = [p for p in check_content(files_with(plays, expect)) if is_case_file(p.file)]
    assert advice in problem.message
    assert (problem.severity, problem.column) == ("warning", failure.column)


@pytest.mark.parametrize(
    ("plays", "field", "cause"),
    [
        ([hunt("ten")], "plays[0].deeds.points", "must be a number"),
        ([wardle("crane", game="hunt")], "plays[0].moves", "reports its own deeds"),
        ([wardle("crane", puzzle="1\nCR\n")], "plays[0].puzzle", "cannot be played"),
        ([wardle("zzzzz", "crane")], "plays[0].moves[0]", "refused this move"),
        ([wardle("crane", "sloth")], "plays[0].moves[1]", "was over"),
        ([wardle("sloth", variant="solo")], "plays[0].moves", "not over"),
    ],
)
def test_a_play_that_cannot_be_played_names_its_place(plays, field, cause):
    [failure] = failures(plays, ANY)
    assert failure.field == field
    assert cause in failure.message


def test_a_malformed_move_is_not_the_refusal_that_a_case_expects():
    [failure] = failures([wardle(moves=[{"word": 5}])], {"refused": True})
    assert failure.field == "plays[0].moves[0]"


@pytest.mark.parametrize(
    ("cases", "plays", "moves", "limit"),
    [(201, 1, 0, "200"), (1, 401, 0, "400"), (13, 400, 0, "5,000"), (1, 1, 2_001, "2,000")],
)
def test_too_many_cases_plays_or_moves_are_refused_unplayed(cases, plays, moves, limit):
    case = {"name": "", "plays": [{"game": "hunt", "moves": [1] * moves}] * plays, "expect": ANY}
    report = run_cases({**FILES, "tests/a.json": json.dumps([case] * cases).encode()})
    assert report.cases == []
    assert limit in report.problems[0].message


def command(folder, cases, *arguments):
    for path, data in {**FILES, "tests/hunt.yaml": cases}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return CliRunner().invoke(main, [*arguments, str(folder)])


TWO = """\
- name: Right
  plays: [{game: hunt, date: 2027-01-01, deeds: {points: 10, hints: 0}}]
  expect: {userStats: {total: 10}, leaderboards: {"game-hunt:clean": 1}}

- name: Wrong
  plays: [{game: hunt, finishedAt: 18:30, deeds: {points: 10}}]
  expect:
    userStats: {total: 11}
"""


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_the_command_points_at_a_failing_case(tmp_path, encoding, line_end):
    cases = TWO.replace("\n", line_end).encode(encoding)
    result = command(tmp_path, cases, "test")
    assert result.exit_code == 1
    assert result.output.splitlines() == [
        f"{tmp_path}/tests/hunt.yaml:5: failed: Wrong",
        "  line 8, expect.userStats.total: Expected 11, but got 10.",
        "    deedID: points → 10",
        "",
        "1 passed, 1 failed.",
    ]
    report = json.loads(command(tmp_path, cases, "test", "--json").output)
    assert [(case["line"], case["passed"]) for case in report["cases"]] == [(1, True), (5, False)]
    assert command(tmp_path, TWO.replace("11", "10").encode(), "test").exit_code == 0


def test_a_misspelt_expect_does_not_pass_in_silence(tmp_path):
    result = command(tmp_path, TWO.replace("expect", "expcet").encode(), "test")
    assert result.exit_code == 1
    assert 'Did you mean "expect"?' in result.output


def test_a_config_kept_in_a_tests_folder_is_still_checked_as_one(tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/hunt.json").write_bytes(FILES["augmentations/hunt.json"])
    result = CliRunner().invoke(main, ["check", str(tmp_path / "tests/hunt.json")])
    assert result.exit_code == 0, result.output


def test_every_built_in_game_has_cases_which_pass_fit_the_schema_and_ship(tmp_path):
    CliRunner().invoke(main, ["init", str(tmp_path)])
    result = CliRunner().invoke(main, ["test", str(tmp_path)])
    assert result.exit_code == 0, result.output
    files = read_folder(tmp_path)
    suites = {path: read_document(files[path], path).value for path in filter(is_case_file, files)}
    schema = json.loads((tmp_path / "schemas/tests.json").read_text())
    for cases in suites.values():
        jsonschema.validate(cases, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate([{"name": "No plays", "expect": {}}], schema)
    played = {p["game"] for cases in suites.values() for case in cases for p in case["plays"]}
    assert played == {path.stem for path in (tmp_path / "augmentations").iterdir()}
    project = tomllib.loads((BUNDLED / "pyproject.toml").read_text())
    shipped = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    assert suites.keys() <= shipped.keys()


def test_a_case_has_the_context_and_the_champions_that_a_site_would():
    config = {
        "leaderboards": [
            board("cup", deedID="points", championsLeague=True),
            board("gain", valueExp="points - $player.average.points + $play.hour"),
        ]
    }
    sweep = {"stableID": "sweep", "name": "All", "unlockExp": "$today.solved == $today.offered"}
    day = {"date": "2025-01-02", "player": "Ada"}
    rivals = [hunt(20, date="2025-01-01", player="Ada"), hunt(10, date="2025-01-01", player="Bo")]
    cases = [
        {
            "name": "The winner moves up, and sweeps the day",
            "plays": [*rivals, wardle("crane", **day), hunt(50, finishedAt="07:30", **day)],
            "expect": {**boards(cup=None, gain=37, **{"cup:champions": 50}), "badges": ["sweep"]},
        },
        {
            "name": "The loser does neither",
            "plays": [*rivals, hunt(50, player="Bo")],
            "expect": {**boards(cup=50, **{"cup:champions": None}), "badges": []},
        },
    ]
    files = {
        "augmentations/hunt.json": config,
        "augmentations/wardle.json": {},
        "site.json": {"augmentations": {"achievements": [sweep]}},
        "tests/a.json": cases,
    }
    report = run_cases({path: json.dumps(value).encode() for path, value in files.items()})
    assert ([case.failures for case in report.cases], report.problems) == ([[], []], [])


def report_of(files, *cases, **options):
    named = [{"name": "One", "plays": plays, "expect": expect} for plays, expect in cases]
    encoded = {p: json.dumps(v).encode() for p, v in {**files, "tests/a.json": named}.items()}
    return run_cases({**FILES, **encoded}, **options)


def messages(report):
    return [[failure.message for failure in case.failures] for case in report.cases]


def test_a_case_can_expect_a_weekly_total_or_a_best():
    weekly = {"deedID": "points", "rotation": "Weekly"}
    config = {
        "leaderboards": [
            board("all", scoreTechnique="AggregateOfAll", formatString="%@ pts", **weekly),
            board("days", scoreTechnique="AggregateOfBest", **weekly),
            board("least", order="Lower=better", **weekly),
        ]
    }
    sunday, monday, tuesday = ({"date": f"2027-04-0{day}"} for day in (4, 5, 6))
    plays = [
        hunt(1, **sunday),
        hunt(10, **monday),
        hunt(20, **monday),
        hunt(7, player="Bo", **monday),
        hunt(30, **tuesday),
    ]
    right = {"game-hunt:all": "60 pts", "game-hunt:days": 50, "game-hunt:least": 10}
    report = report_of(
        {"augmentations/hunt.json": config},
        (plays, {"entries": right}),
        (plays, {"entries": {"game-hunt:all": 30}}),
    )
    assert messages(report) == [[], ["Expected 30, but got 60."]]


def test_a_case_can_play_the_variant_that_the_schedule_or_an_event_chooses():
    night = {"slug": "hard", "subvariantSlug": "night"}
    files = {
        "augmentations/hunt.json": {
            "schedule": [{"weekdays": ["Monday"], "variant": {"slug": "hard"}}]
        },
        "events/evening.json": {**EVENT, "games": [{"game": "hunt", "variant": night}]},
    }
    report = report_of(
        files,
        ([hunt(date="2027-04-02", scheduled=True)], {"variant": "hard/night", **boards(night=10)}),
        ([hunt(date="2027-04-05", scheduled=True)], {"variant": "hard"}),
        ([hunt(date="2027-04-05")], {"variant": ""}),
        ([hunt(date="2027-04-06", scheduled=True)], {"variant": "hard"}),
        ([hunt(scheduled=True, variant="hard")], {"variant": "hard"}),
    )
    assert messages(report) == [
        [],
        [],
        [],
        ["Expected the variant hard, but got the plain game."],
        ['The date decides these. Remove "variant" and "events".'],
    ]


def test_a_run_stops_between_moves_when_its_time_is_spent():
    # Each look at the clock costs a second: the start, then each play and each move.
    budget = Budget(3, itertools.count().__next__)
    quick = [hunt()], boards(clean=1)
    slow = [wardle("sloth", "crane", variant="solo")], {"deeds": {"moves": 2}}
    report = report_of({}, quick, slow, quick, budget=budget)
    [problem] = report.problems
    assert (report.passed, report.failed, problem.severity) == (1, 0, "warning")
    assert "3 seconds of work, and that ran out here. Not run: 2 of 3." in problem.message
    assert report_of({}, quick, slow, quick).passed == 3
