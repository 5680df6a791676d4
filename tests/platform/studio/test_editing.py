import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery.client import ApiError
from support.puzzles import slidefive, solve
from support.sites import board, finish

PATH = "augmentations/demo.json"
CONFIG = {"deeds": [{"id": "points"}, {"id": "frogs"}], "leaderboards": [board()]}


def config(*boards):
    return json.dumps({**CONFIG, "leaderboards": list(boards)})


@pytest.fixture
def site(start_site):
    return start_site(CONFIG, files={"augmentations/slidefive.json": {}})


def test_a_save_keeps_its_bytes_and_moves_only_staging(site):
    saved = ("// Naïve\r\n" + config(board(), board("new"))).encode("utf-16")
    assert (
        site.admin.save_file(PATH, saved).revision
        == site.admin.save_file(PATH, saved).revision
        == 2
    )
    assert site.admin.read_file(PATH) == saved
    staging = site.admin.files()
    assert (staging.production, [file.changed for file in staging.files]) == (1, [True, False])
    assert len(finish(site.player(), site.puzzle(), points=1).leaderboards) == 1


def test_a_save_with_an_error_is_refused_by_its_place(site):
    with pytest.raises(ApiError, match="422") as refusal:
        site.admin.save_file(PATH, config(board(valueExp="frgos")))
    [problem] = refusal.value.problems
    assert (problem.file, "`frogs`" in problem.message) == (PATH, True)
    assert site.admin.files().revision == 1


@pytest.mark.parametrize("path", ["notes.txt", "augmentations/../x.json", "variants/other/v.json"])
def test_a_file_that_is_not_content_of_ours_is_refused(site, path):
    with pytest.raises(ApiError, match="422"):
        site.admin.save_files({path: "{}"})


def test_files_that_need_each_other_are_saved_as_one_change_or_not_at_all(site):
    variant = "variants/other/hard.json"
    with pytest.raises(ApiError, match="422"):
        site.admin.save_files({"augmentations/other.json": "{}", variant: "{"})
    assert site.admin.save_files({"augmentations/other.json": "{}", variant: "{}"}).revision == 2
    with pytest.raises(ApiError, match="no config"):
        site.admin.delete_file("augmentations/other.json")
    site.admin.save_files({"augmentations/other.json": None, variant: None})
    assert len(site.admin.files().files) == 2


def test_of_designers_who_save_one_file_together_one_wins_and_the_rest_are_told(site):
    etag = site.api("GET", f"/studio/files/{PATH}", site.admin).headers["etag"]
    headers = {"Authorization": f"Bearer {site.admin.token}", "If-Match": etag}
    texts = [config(board(f"b{n}")) for n in range(5)]

    def put(text):
        return site.http.put(
            f"/api/v1/studio/files/{PATH}", content=text, headers=headers
        ).status_code

    with ThreadPoolExecutor(5) as pool:
        statuses = list(pool.map(put, texts))
    assert sorted(statuses) == [200, 412, 412, 412, 412]
    assert site.admin.read_file(PATH).decode() == texts[statuses.index(200)]


def test_saves_of_different_files_at_once_all_land(site):
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(lambda n: site.admin.save_file(f"variants/demo/v{n}.json", "{}"), range(5)))
    assert len(site.admin.files().files) == 7


def test_a_future_puzzle_plays_under_staging_and_reaches_nothing(site):
    staged = {"leaderboards": [{**board(deedID="moves"), "stableID": "game-slidefive:new"}]}
    site.admin.save_file("augmentations/slidefive.json", json.dumps(staged))
    future = slidefive(site, "2030-01-01")
    copy = site.admin.play_in_staging(future)
    completion = solve(site.admin, copy.id, "sloth")
    posted = {result.stable_id: (result.value, result.rank) for result in completion.leaderboards}
    assert (completion.kind, posted["game-slidefive:new"]) == ("staging", (2, None))
    assert site.sql("select kind, revision_id from completions") == [("staging", 2)]
    for table in ("entries", "player_stats", "skips", "puzzle_stats where completions > 0"):
        assert site.sql(f"select from {table}") == []
    assert site.sql("select rules_version from puzzles where id = $1", future) == [(None,)]
    assert site.admin.play(site.admin.play_in_staging(copy.id).id).moves == 0
    with pytest.raises(ApiError, match="404"):
        site.player().play(copy.id)
    site.admin.withdraw_puzzle(future)


def test_pull_follows_staging_and_never_loses_an_unpushed_edit(site, puzzlery, tmp_path):
    database = "--database-url", site.settings.database_url
    assert puzzlery("pull", "mine", *database).stdout == "mine is revision 1.\n"
    site.admin.save_files({PATH: config(board("new")), "augmentations/slidefive.json": None})
    (tmp_path / "mine" / PATH).write_text("{ /* my idea */ }")
    assert "never seen" in puzzlery("pull", "mine", *database).stderr
    assert "my idea" in (tmp_path / "mine" / PATH).read_text()
    puzzlery("pull", "mine", "--force", *database)
    assert [path.read_text() for path in tmp_path.glob("mine/augmentations/*")] == [
        config(board("new"))
    ]
    assert puzzlery("push", "mine", *database).stdout == "Staging is revision 2.\n"
