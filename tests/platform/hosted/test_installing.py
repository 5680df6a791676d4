import json
import stat
import zipfile

import pytest

from puzzlery._base.errors import FileError
from puzzlery._catalog.hosted import sources
from puzzlery._catalog.hosted.package import read_package
from puzzlery._catalog.hosted.sources import Archive, Folder
from puzzlery.client import ApiError, SavedState
from support.builds import MANIFEST, toy, zipped
from support.sites import board, deeds, write_content

CONFIG = "augmentations/toy.json"
FAR_OUTPUT = {"output": {"dir": "../../dist/toy"}}
LINK = zipfile.ZipInfo("dist/link")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16
SQUEEZED = zipfile.ZipInfo("dist/odd")
SQUEEZED.compress_type = zipfile.ZIP_LZMA


def package(data):
    return read_package(Archive(data, "game.zip"))


def with_game(**fields):
    return {"puzzmo.json": {"game": MANIFEST["game"] | fields}}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"../up.js": ""}, r"\.\./up.js.*leads outside"),
        ({"dist\\..\\..\\up.js": ""}, "up.js.*leads outside"),
        ({"/etc/top": ""}, "/etc/top.*leads outside"),
        ({"C:/top": ""}, "C:/top.*leads outside"),
        ({LINK: "elsewhere"}, "dist/link.*is a link"),
        ({SQUEEZED: "x"}, "dist/odd.*Deflate"),
        ({"dist/./index.html": ""}, "dist/index.html.*twice"),
        ({"dist/" + "a" * 236: ""}, "up to 240"),
        ({"dist/big": bytes(sources.MAX_BYTES)}, "dist/big.*at most 52,428,800 bytes"),
        ({f"dist/{n}": "" for n in range(sources.MAX_FILES - 1)}, "game.zip.*at most 2,000 files"),
        ({"puzzmo.json": "{"}, "puzzmo.json:1"),
        ({"puzzmo.json": MANIFEST | {"output": {"dir": "out"}}}, "no out/index.html"),
        ({"puzzmo.json": MANIFEST | FAR_OUTPUT}, r"puzzmo.json:1:\d+: .*output.dir.*--build-dir"),
        (with_game(slug="__SLUG__"), "needs a slug"),
        (with_game(slug="wardle"), "this site referees"),
        (with_game(iconPath="../icon.svg"), "leads outside"),
        (with_game(helpPath="help.md"), '"help.md" is not there'),
        (with_game(helpPath="help.md") | {"help.md": "a" * 20_001}, "more than 20,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_by_name(files, expected):
    with pytest.raises(FileError, match=expected):
        package(toy(files=files))


def test_a_game_is_the_same_build_however_it_was_packed(tmp_path):
    files = {
        "puzzmo.json": json.dumps(MANIFEST).encode(),
        "dist/index.html": b"a",
        "dist/é.js": b"b",
    }
    clutter = {"dist/.env": b"secret", "__MACOSX/dist/._index.html": b"", "src/main.ts": b""}
    packed = [
        files,
        {f"toy-main/{name}": data for name, data in (files | clutter).items()},
        {name.replace("/", "\\").replace("é", "e\u0301"): data for name, data in files.items()},
        {name.removeprefix("dist/"): data for name, data in files.items()} | {"puzzles/1": b"x"},
    ]
    from_folder = read_package(Folder(write_content(tmp_path, files | clutter)))
    assert {package(zipped(each)).build for each in packed} == {from_folder.build}
    assert sorted(from_folder.files) == [".puzzmo.json", "index.html", "é.js"]
    (tmp_path / "dist/link").symlink_to(tmp_path / "src")
    with pytest.raises(FileError, match=r"link.*is a link"):
        read_package(Folder(tmp_path))
    with pytest.raises(FileError, match="not a zip"):
        package(zipped(files)[:-30])


def test_builds_go_through_staging_deploy_and_rollback(start_site, puzzlery, tmp_path):
    site = start_site({})
    admin = site.admin
    write_content(tmp_path, {"toy/puzzmo.json": MANIFEST, "toy/dist/index.html": b"one"})
    added = puzzlery("add-game", "toy", "--database-url", site.settings.database_url)
    assert "Staging is revision 2" in added.output
    with pytest.raises(ApiError, match="no game"):
        site.puzzle("toy")
    admin.deploy()
    puzzle = site.puzzle("toy")

    def hosted():
        setup = site.http.get(f"/play/{puzzle}").text.partition('"page": "')[2]
        return site.http.get(setup.partition('"')[0]).text.rpartition("</script>")[2]

    second = admin.add_game(toy("two"))
    assert admin.add_game(toy("two")) == second
    assert hosted() == "one"
    admin.deploy()
    assert hosted() == "two"
    admin.rollback()
    assert hosted() == "one"

    def staged():
        return json.loads(site.api("GET", f"/studio/files/{CONFIG}", admin).text)

    edited = staged() | {"leaderboards": [board(stableID="game-toy:mine")]}
    admin.save_file(CONFIG, json.dumps(edited))
    assert admin.add_game(toy("three")).build == staged()["build"] != edited["build"]
    assert "leaderboards" in staged()
    changed = toy("four", siteStats=[{"stableID": "n", "valueExp": "1"}])
    with pytest.raises(ApiError, match="edits of its own"):
        admin.add_game(changed)
    admin.add_game(changed, config="replace")
    assert "leaderboards" not in staged()
    with pytest.raises(ApiError, match=r"puzzmo.json:1:\d+: error: .*`pionts`"):
        admin.add_game(
            toy(deeds=[{"id": "a"}], siteStats=[{"stableID": "n", "valueExp": "pionts"}])
        )
    admin.save_file(CONFIG, json.dumps(MANIFEST | {"build": "0" * 32}))
    with pytest.raises(ApiError, match="which this site lacks"):
        admin.deploy()


def test_a_play_keeps_its_latest_save_and_a_player_their_settings(start_site):
    site = start_site({})
    ada, puzzle = site.player(), site.puzzle()
    play = ada.play(puzzle)
    for saved in (SavedState(2, "b", 5), SavedState(2, "b", 15)):
        ada.save_state(play.id, saved)
    for stale in (SavedState(1, "a"), SavedState(2, "c")):
        with pytest.raises(ApiError, match="409"):
            ada.save_state(play.id, stale)
    with pytest.raises(ApiError, match="404"):
        site.player().save_state(play.id, SavedState(3, "x"))
    with pytest.raises(ApiError, match="413"):
        ada.save_state(play.id, SavedState(3, "x" * 512 * 1024))
    ada.save_settings("demo", {"big": True})
    resumed, exported = ada.play(puzzle), ada.export_data()
    assert (resumed.saved, resumed.settings) == (SavedState(2, "b", 15), {"big": True})
    assert exported["plays"][0]["savedState"] == "b"
    assert exported["gameSettings"] == [{"game": "demo", "settings": {"big": True}}]
    ada.delete_me()
    assert site.sql("table saved_states") == site.sql("table game_settings") == []


def test_a_build_outside_the_games_folder_is_named_by_a_flag(start_site, puzzlery, tmp_path):
    site = start_site({})
    manifest = json.dumps(MANIFEST | FAR_OUTPUT).encode()
    build = {"index.html": b"far", "assets/a.js": b"a"}
    files = {f"dist/toy/{name}": data for name, data in build.items()}
    write_content(tmp_path, {"games/toy/puzzmo.json": manifest, **files})
    command = ("add-game", "games/toy", "--database-url", site.settings.database_url)
    assert "--build-dir" in puzzlery(*command).stderr
    assert "no such file" in puzzlery(*command, "--build-dir", "dist").stderr
    added = puzzlery(*command, "--build-dir", "dist/toy")
    uploaded = site.admin.add_game(zipped({"puzzmo.json": manifest, **build}))
    assert f"with build {uploaded.build[:8]}" in added.output
    assert site.http.get(f"/builds/{uploaded.build}/assets/a.js").text == "a"


def test_a_named_build_that_is_the_games_own_folder_keeps_its_puzzles_private(tmp_path):
    files = {"puzzmo.json": MANIFEST, "index.html": b"a", "puzzles/1.txt": b"secret"}
    folder = Folder(write_content(tmp_path, files))
    assert sorted(read_package(folder, build=folder).files) == [".puzzmo.json", "index.html"]


def test_a_build_answers_ranges(start_site):
    site, sound = start_site({}), b"0123456789" * 100
    build = site.admin.add_game(toy(files={"dist/a.ogg": sound})).build
    for wanted, expected in [
        ("bytes=0-1", (206, "bytes 0-1/1000", b"01")),
        ("bytes=997-", (206, "bytes 997-999/1000", b"789")),
        ("bytes=998-5000", (206, "bytes 998-999/1000", b"89")),
        ("bytes=-2", (206, "bytes 998-999/1000", b"89")),
        ("bytes=1000-", (416, "bytes */1000", b"")),
        *((odd, (200, None, sound)) for odd in ("bytes=-5000", "bytes=0-1,4-5", "bytes=x", "a=1-")),
    ]:
        reply = site.http.get(f"/builds/{build}/a.ogg", headers={"Range": wanted})
        assert (reply.status_code, reply.headers.get("content-range"), reply.content) == expected
        assert reply.headers["accept-ranges"] == "bytes"


def test_an_older_envelope_and_an_empty_checklist_load(start_site, puzzlery, tmp_path):
    sections = {
        "leaderboards": [board(stableID="game-toy:old")],
        "checklists": [{"stableID": "toy:tutorial", "items": []}],
    }
    older = {"_v": 1, "augmentations": sections}
    wrong = {
        "_v": 1,
        "augmentations": {"leaderboards": [board(stableID="game-toy:old") | {"order": "Up"}]},
    }
    write_content(tmp_path, {"a/puzzmo.json": older, "b/toy.json": older, "c/toy.json": wrong})
    for file in ("a/puzzmo.json", "b/toy.json"):
        checked = puzzlery("check", file)
        assert (checked.exit_code, "warning:" in checked.output) == (0, False), checked.output
    assert "augmentations.leaderboards[0].order" in puzzlery("check", "c/toy.json").output

    site = start_site({})
    site.admin.add_game(zipped({"puzzmo.json": MANIFEST | older, "index.html": "a"}))
    site.admin.deploy()
    ada, puzzle = site.player(), site.puzzle("toy")
    play = ada.play(puzzle)
    assert play.checklists == []
    assert "<summary>" not in site.http.get(f"/play/{puzzle}").text
    ada.complete(play.id, deeds(points=7))
    assert [entry.value for entry in ada.leaderboard("game-toy:old").entries] == [7]
