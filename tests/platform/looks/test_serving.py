"""Who gets a look and its assets, and how assets move in and out of a site."""

import pytest

from puzzlery.client import ApiError
from support.looks import PNG, SVG
from support.sites import write_content

LOOK = {"colors": {"hue": "#fa0"}, "background": "assets/sky.png", "stylesheet": "assets/a.css"}
FILES = {
    "assets/sky.png": PNG,
    "assets/icons/star.svg": SVG,
    "assets/secret.png": PNG + b"secret",
    "assets/a.css": b"/* Spoiler */ * { background: url(icons/star.svg) }",
}


@pytest.fixture
def site(start_site):
    return start_site({"help": {"en": "Go.", "ru": "Иди."}}, files=FILES)


def test_a_play_gives_its_help_and_look_and_the_files_have_strict_types(site):
    player, puzzle = site.player(), site.puzzle(look=LOOK)
    play = player.play(puzzle)
    assert play.help == "Go."
    assert play.look.light == play.look.dark == {"hue": "#fa0"}
    css, picture = site.http.get(play.look.css), site.http.get(play.look.background)
    assert css.headers["content-type"].startswith("text/css")
    assert "--hue: #fa0" in css.text
    assert "Spoiler" not in css.text
    assert (picture.content, picture.headers["content-type"]) == (PNG, "image/png")
    assert player.look_css(puzzle) == css.text
    assert player.look_asset(puzzle, "assets/sky.png") == PNG
    svg = site.api("GET", f"/puzzles/{puzzle}/assets/icons/star.svg")
    assert "sandbox" in svg.headers["content-security-policy"]
    assert svg.headers["x-content-type-options"] == "nosniff"
    again = site.http.get(play.look.background, headers={"If-None-Match": picture.headers["etag"]})
    assert again.status_code == 304
    assert player.play(site.puzzle()).look is None


def test_players_get_nothing_of_a_future_puzzle_or_of_staging(site):
    player, today = site.player(), site.puzzle(look=LOOK)
    future = site.puzzle(date="2025-03-13", look={"background": "secret.png"})
    site.admin.save_file("assets/sky.png", PNG + b"staged")
    staged = site.admin.play_in_staging(today).id
    hidden = [
        f"/puzzles/{future}/look.css",
        f"/puzzles/{future}/assets/secret.png",
        f"/puzzles/{today}/assets/secret.png",
        f"/puzzles/{today}/assets/a.css",
        f"/puzzles/{staged}/look.css",
        f"/puzzles/{staged}/assets/sky.png",
    ]
    assert {site.api("GET", p, who).status_code for p in hidden for who in (player, None)} == {404}
    assert site.api("GET", f"/puzzles/{today}/assets/sky.png", player).content == PNG
    assert site.api("GET", hidden[-1], site.admin).content == PNG + b"staged"
    site.clock.advance(days=1)
    assert site.api("GET", hidden[1], player).content == PNG + b"secret"


@pytest.mark.parametrize(
    ("path", "data", "said"),
    [
        ("assets/page.html", b"<p>", "An asset is a picture, font or stylesheet"),
        ("assets/my star.png", PNG, "Rename or move"),
        ("assets/font.woff2", PNG, "not a .woff2 file"),
        ("assets/long.css", b" " * 65_537, "65,536 bytes"),
    ],
    ids=["type", "name", "contents", "size"],
)
def test_an_unfit_asset_is_refused(site, path, data, said):
    with pytest.raises(ApiError, match=said):
        site.admin.save_file(path, data)
    assert path not in [file.path for file in site.admin.files().files]


def test_an_asset_that_a_coming_puzzle_needs_cannot_be_deployed_away(site):
    site.puzzle(date="2025-03-13", look={"background": "secret.png"})
    site.admin.delete_file("assets/secret.png")
    with pytest.raises(ApiError, match=r"no picture .assets/secret\.png"):
        site.admin.deploy()


def test_assets_are_pulled_and_pushed_byte_for_byte(site, puzzlery, tmp_path):
    env = {"DATABASE_URL": site.settings.database_url}
    assert puzzlery("pull", "copy", env=env).exit_code == 0
    assert {path: (tmp_path / "copy" / path).read_bytes() for path in FILES} == FILES
    write_content(tmp_path / "copy", {"assets/sky.png": PNG + b"\0new", "assets/sky.psd": b"8BPS"})
    pushed = puzzlery("push", "copy", env=env)
    assert (pushed.exit_code, "sky.psd:1:1: warning: This file is left out" in pushed.output) == (
        0,
        True,
    )
    assert site.admin.read_file("assets/sky.png") == PNG + b"\0new"
