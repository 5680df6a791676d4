"""Files in a game's own formats, through each way of adding one."""

import base64
import json

import pytest

from puzzlery._base.games import refereed
from puzzlery.client import ApiError
from puzzlery_games import Converted
from support.crosswords import across, every_format, pets_puz
from support.puzzles import SLIDEFIVE
from support.sites import write_content

FILES = {"augmentations/crossword.json": {"refereed": True}, "augmentations/slidefive.json": {}}
ROWS = [*across(0, "CAT"), *across(1, "AGO"), *across(2, "BEE")]


def test_a_puz_sent_to_the_api_is_played_and_its_notes_wait_for_the_finish(start_site):
    site = start_site(files=FILES)
    note = "<b>Cats</b> & <dogs>"
    added = site.admin.add_puzzle(
        "crossword", b"\0\0" + pets_puz(notes=note).tobytes()[2:], "today"
    )
    assert (added.display_name, added.author) == ("Pets", "The Puzzlery tests")
    assert "checksums are wrong" in added.warnings[0]
    clean, helped = site.player("Ann"), site.player("Bob")
    before = site.api("POST", f"/puzzles/{added.id}/play", clean).text + site.http.get("/").text
    assert "By The Puzzlery tests" in before
    assert not any(secret in before for secret in ("Cats", "AGO", "BEE"))

    play, other = clean.play(added.id), helped.play(added.id)
    assert clean.move(play.id, 0, {"letters": ROWS}).status == "complete"
    helped.move(other.id, 0, {"reveal": [[0, 0]]})
    assert helped.move(other.id, 1, {"letters": ROWS}).status == "complete"
    assert [e.player.name for e in clean.leaderboard("game-crossword:time").entries] == ["Ann"]
    assert clean.results(play.id).editors_note == "Cats & <dogs>"


def test_the_studio_takes_every_format_or_none(start_site):
    site = start_site(files=FILES)

    def upload(files):
        listed = [{"name": n, "data": base64.b64encode(data).decode()} for n, data in files.items()]
        body = {"game": "crossword", "date": "2025-04-01", "files": listed}
        headers = {"Authorization": f"Bearer {site.admin.token}"}
        return site.http.post("/internal/studio/puzzles", json=body, headers=headers).json()

    [problem] = upload({**every_format(), "cut.puz": pets_puz().tobytes()[:99]})["problems"]
    assert (problem["file"], "cut short" in problem["message"]) == ("cut.puz", True)
    assert site.sql("select id from puzzles where game = 'crossword' and not generated") == []
    assert [each["displayName"] for each in upload(every_format())] == ["Pets"] * 6


def test_check_knows_the_game_by_a_files_content_and_add_gives_each_file_a_day(
    puzzlery, tmp_path, migrated, database_url
):
    content = write_content(tmp_path / "content", FILES)
    write_content(tmp_path / "inbox", every_format())
    checked = puzzlery("check", "inbox", "--content", content)
    assert (checked.exit_code, checked.output) == (0, "Checked 6 files: no problems.\n")
    names = "a.txt", "b.dat", "c", "d.json", "e.xml", "f.bin"
    write_content(tmp_path, dict(zip(names, every_format().values(), strict=True)))
    checked = puzzlery("check", *names, "--content", content)
    assert (checked.exit_code, checked.output) == (0, "Checked 6 files: no problems.\n")
    write_content(tmp_path, {"odd.ipuz": b'{\n"kind": nothing}'})
    checked = puzzlery("check", "odd.ipuz", "--content", content, "--json")
    assert [problem["line"] for problem in json.loads(checked.output)["problems"]] == [2]

    env = {"DATABASE_URL": database_url, "PUZZLERY_CONTENT": str(content)}
    files = "inbox/locked.puz", "inbox/zipped.jpz"
    added = puzzlery("add", "crossword", *files, "--from", "2999-02-28", env=env)
    assert [line.split(", ", 1)[1] for line in added.stdout.splitlines()] == [
        "Pets, on 2999-02-28.",
        "Pets, on 2999-03-01.",
    ]


@pytest.mark.parametrize(
    ("convert", "cause"),
    [
        (lambda *_: 1 / 0, "failed in convert: ZeroDivisionError"),
        (lambda *_: Converted(body="\0"), "NUL character"),
        (lambda *_: Converted(body=SLIDEFIVE, front_matter={"writer": "x"}), "writer"),
        (lambda *_: None, "not text"),
    ],
)
def test_a_fault_in_a_games_conversion_refuses_the_file(start_site, monkeypatch, convert, cause):
    site = start_site(files=FILES)
    monkeypatch.setattr(type(refereed("crossword")), "convert", convert)
    with pytest.raises(ApiError, match=cause):
        site.admin.add_puzzle("crossword", pets_puz().tobytes())
