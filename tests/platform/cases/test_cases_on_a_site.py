import json

import pytest

from puzzlery._base.files.document import read_document
from puzzlery.client import ApiError, Deed
from support.sites import board, finish, write_content

PATH, CASES_PATH = "augmentations/demo.json", "tests/demo.yaml"
CASES = """\
# Keep this.
- name: Doubles
  plays: [{game: demo, deeds: {points: 4}}]
  expect: {leaderboards: {"game-demo:double": 8}}
"""
EVENT = {
    "displayName": "Later",
    "from": "2030-01-01",
    "to": "2030-01-02",
    "games": [{"game": "demo", "leaderboards": [board("later")]}],
}


def config(times=2):
    double = {"stableID": "game-demo:double", "displayName": "2", "valueExp": f"points * {times}"}
    word = board("word", deedID="best-word", formatString="%TD")
    table = [{"title": "Word", "persistedDeedID": "best-word", "formatString": "%TD"}]
    stats = [{"stableID": "total", "deedID": "points"}]
    rules = {"leaderboards": [double, word], "completionTable": table, "userAggregateStats": stats}
    return json.dumps(rules)


@pytest.fixture
def site(start_site):
    files = {PATH: config().encode(), CASES_PATH: CASES.encode(), "events/later.json": EVENT}
    return start_site(files={**files, "variants/demo/odd.json": {}})


def test_a_failing_case_is_a_warning_to_programs_and_a_question_to_a_person(site):
    assert (site.admin.run_cases().passed, site.admin.run_cases().failed) == (1, 0)
    saved = site.admin.save_file(PATH, config(times=3))
    [warning] = saved.warnings
    assert warning.startswith('tests/demo.yaml:4:27: warning: The case "Doubles" fails.')
    assert warning.endswith("Expected 8, but got 12. valueExp: points (4) * 3 → 12")
    [failure] = site.admin.run_cases().cases[0].failures
    assert (failure.expected, failure.actual) == (8, 12)
    assert site.admin.run_cases(revision=1).failed == 0

    asked = site.api("POST", "/studio/deploy?confirmed=", site.admin, json={})
    preview = asked.json()["preview"]
    assert (asked.status_code, preview["action"]) == (428, "Deploy now anyway")
    assert warning in preview["warnings"]
    assert site.admin.files().production == 1
    assert warning in site.admin.deploy().warnings
    assert site.admin.files().production == saved.revision


def test_an_unknown_id_is_told_once_and_a_broken_file_is_refused(site):
    [warning] = site.admin.save_file(CASES_PATH, CASES.replace(":double", ":duble")).warnings
    assert 'Did you mean "game-demo:double"?' in warning
    with pytest.raises(ApiError, match='Did you mean "plays"'):
        site.admin.save_file(CASES_PATH, CASES.replace("plays", "play"))
    with pytest.raises(ApiError, match="no revision 99"):
        site.admin.run_cases(99)


def test_cases_are_pulled_and_pushed_and_other_tests_are_left_alone(site, puzzlery, tmp_path):
    database, mine = ("--database-url", site.settings.database_url), tmp_path / "mine"
    write_content(mine, {CASES_PATH: b"not: cases", "tests/data.json": b"[1]"})
    assert "never seen" in puzzlery("pull", "mine", *database).stderr
    assert (mine / CASES_PATH).read_text() == "not: cases"
    assert puzzlery("pull", "mine", "--force", *database).exit_code == 0
    assert (mine / CASES_PATH).read_text() == CASES
    assert (mine / "tests/data.json").exists()

    (mine / CASES_PATH).write_text(CASES.replace("8", "9"))
    for arguments in ("push", "mine"), ("deploy",):
        result = puzzlery(*arguments, *database)
        assert (result.exit_code, "Expected 9, but got 8." in result.stderr) == (0, True)
    assert [f.path for f in site.admin.files().files if "tests/" in f.path] == [CASES_PATH]


def add(site, path=PATH, drafts=None, **trial):
    body = {"path": path, "drafts": drafts or {}, "name": "No: 1e3 \u2028 é", **trial}
    reply = site.http.post(
        "/internal/studio/editor/case",
        json=body,
        headers={"Authorization": f"Bearer {site.admin.token}"},
    )
    assert reply.status_code == 200, reply.text
    added = reply.json()
    site.admin.save_files({**(drafts or {}), added["path"]: added["text"]})
    assert site.admin.run_cases().failed == 0
    case = read_document(added["text"].encode(), added["path"]).value[-1]
    assert case["name"] == body["name"]
    return added, case


def test_typed_deeds_become_a_case_under_the_open_variant_or_event(site):
    added, case = add(site, "variants/demo/odd.json", deeds="points: 5\nnote: '1e3'")
    assert added["text"].startswith(CASES)
    [play] = case["plays"]
    assert (play["variant"], play["date"]) == ("odd", "2025-03-12")
    assert play["deeds"] == {"points": 5, "note": "1e3"}
    assert case["expect"] == {
        "leaderboards": {"game-demo:double": 10, "game-demo:word": None},
        "userStats": {"total": 5},
        "badges": [],
        "table": {"Word": None},
    }
    _, case = add(site, "events/later.json", game="demo", deeds="points: 5")
    assert case["expect"]["leaderboards"]["game-demo:later"] == 5
    # Try shows typed deeds with no event, even on a day that has one.
    running = {"events/later.json": json.dumps({**EVENT, "from": "2025-01-01"})}
    _, case = add(site, drafts=running, deeds="points: 5")
    assert case["plays"][0]["events"] == []


def test_a_real_play_becomes_a_case_that_agrees_with_what_its_player_saw(site):
    puzzle = site.puzzle(augmentations={"leaderboards": [board("own")]})
    word = Deed("best-word", 9, "QUIZ", persist=True)
    completion = finish(site.player(), puzzle, word, points=6, solved=False)
    [(play_id,)] = site.sql("select id from plays")
    _, case = add(site, playID=play_id)
    assert case["expect"]["leaderboards"] == {b.stable_id: b.value for b in completion.leaderboards}
    assert case["expect"]["table"] == {"Word": "QUIZ"}
    assert (case["plays"][0]["solved"], case["plays"][0]["date"]) == (False, "2025-03-12")


def test_a_case_goes_in_a_new_file_if_it_cannot_be_appended(site):
    flowing = "[{name: A, plays: [{game: demo, deeds: {}}], expect: {badges: []}}]"
    added, _ = add(site, drafts={CASES_PATH: flowing}, deeds="points: 1")
    assert (added["path"], added["etag"]) == ("tests/demo-2.yaml", "")
