"""How looks merge, what the checker says of them, and the CSS that is made of them."""

import json
import re
from random import Random

import pytest
import tinycss2

from puzzlery._base.languages import in_language
from puzzlery._base.paths import STATIC
from puzzlery._features.studio.deploying.content_diff import differences, line_diffs
from puzzlery._rules.checker.checks import check_content, check_puzzle
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.look import Colors, Look
from puzzlery._rules.content.puzzle_file import read_puzzle, split_puzzle
from puzzlery._rules.looks.css import draw, stylesheet_in
from puzzlery._rules.looks.tokens import SCHEMES, contrast, palette, poor_contrasts, property_of
from support.looks import PNG
from support.sites import write_content

CONFIG, VARIANT, SHEET = "augmentations/wardle.json", "variants/wardle/odd.json", "assets/odd.css"


def files(variant, config=None, **assets):
    found = {CONFIG: json.dumps(config or {}).encode(), VARIANT: json.dumps(variant).encode()}
    return found | {f"assets/{name.replace('_', '.')}": data for name, data in assets.items()}


def styled(css):
    return files({"look": {"stylesheet": SHEET}}, odd_css=css.encode(), star_png=PNG)


def puzzle(**front_matter):
    return read_puzzle(f"---\n{json.dumps(front_matter)}\n---\nbody".encode(), "puzzle")


def test_each_token_comes_from_the_last_layer_that_sets_it():
    config = {"help": "Game", "look": {"dark": {"hue": "#111", "tile": "#222"}, "font": "serif"}}
    variant = {"help": {"en": "Odd", "ru": "Чудо"}, "look": {"colors": {"hue": "#333"}}}
    content = Content.load(files(variant, config))
    own = puzzle(variant={"slug": "odd"}, look={"light": {"hue": "#444"}, "font": "", "radius": 0})
    rules = content.resolve("wardle", own.front_matter)
    assert rules.look == Look(
        light=Colors(hue="#444"), dark=Colors(hue="#333", tile="#222"), radius=0
    )
    assert [in_language(rules.help, code) for code in ("ru", "fr")] == ["Чудо", "Odd"]
    assert content.resolve("wardle").help == "Game"
    assert content.resolve("wardle", puzzle(help="").front_matter).help is None


@pytest.mark.parametrize(
    ("variant", "severity", "said"),
    [
        ({"look": {"light": {"papr": "#fff"}}}, "error", 'Did you mean "paper"?'),
        ({"look": {"dark": {"ink": "red; } body { x: y"}}}, "error", "look.dark.ink"),
        ({"look": {"dark": {"ink": "#fff\n"}}}, "error", "look.dark.ink"),
        ({"look": {"radius": 99}}, "error", "32"),
        ({"look": {"font": "serrif"}}, "error", 'Did you mean "serif"?'),
        ({"look": {"background": "assets/stars.png"}}, "error", 'mean "assets/star.png"?'),
        ({"look": {"stylesheet": "star.png"}}, "error", "is a picture, and this needs a style"),
        ({"help": {"English": "Hi"}}, "error", "not a language code"),
        ({"look": {"light": {"tile": "#333"}}}, "warning", "light theme, onTile (#261c3d) is hard"),
        ({"look": {"colors": {"paper": "#fff"}}}, "warning", "look.colors.paper: In the dark"),
    ],
)
def test_a_slip_in_a_look_is_named(variant, severity, said):
    [problem] = check_content(files(variant, star_png=PNG))
    assert (problem.file, problem.severity) == (VARIANT, severity)
    assert said in problem.message
    [in_puzzle] = check_puzzle(Content.load(files({}, star_png=PNG)), "wardle", raw_puzzle(variant))
    assert in_puzzle.message == problem.message


def raw_puzzle(front_matter):
    return split_puzzle(f"---\n{json.dumps(front_matter)}\n---\nbody".encode(), "puzzle")


@pytest.mark.parametrize(
    ("css", "severity", "said"),
    [
        ('[data-part="tiles"] { opacity: 0 }', "warning", 'Did you mean [data-part="tile"]?'),
        (".letter { opacity: 0 }", "warning", "Classes and ids may change"),
        (":root { color: red }", "warning", "only the game's parts"),
        ('[data-part="tile"] { display: none }', "warning", "write opacity: 0"),
        ('@import "other.css";', "error", 'cannot use "@import"'),
        ("* { background: url(https://example.com/a.png) }", "error", "is not in assets/"),
        ('* { background: url("../variants/a.png") }', "error", "is not in assets/"),
        ("* { background: url(stars.png) }", "error", 'Did you mean "assets/star.png"?'),
        ('* { background: image-set("star.png" 1x) }', "error", "Write url()"),
        ("* { color: red opacity: 0 }", "error", "A semicolon is missing"),
        ("~ * { opacity: 0 }", "error", "Start a selector with a part"),
        ("* { :has(&) { opacity: 0 } }", "error", "Start a selector with a part"),
        ("* { a: " + "(" * 5000 + " }", "error", "nested at most 32"),
    ],
)
def test_a_slip_in_a_stylesheet_is_named_with_its_line(css, severity, said):
    [problem] = [p for p in check_content(styled(f"/* First. */\n{css}")) if p.file == SHEET]
    assert (problem.line, problem.severity) == (2, severity)
    assert said in problem.message


def test_a_stylesheet_for_another_games_parts_is_a_warning():
    [problem] = check_content(styled('[data-part="column"] { rotate: 5deg }'))
    assert "none of wardle's parts, which are board, tile, letter" in problem.message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stylesheet_is_put_under_the_game_and_its_pictures_are_found(encoding):
    css = '[data-part="tile"], b { background: url(star.png); &:hover { content: "é" } }\r\n'
    site = styled("") | {SHEET: css.encode(encoding)}
    assert check_content(site) == []
    drawn = draw(Look(stylesheet="odd.css"), Content.load(site).assets)
    assert drawn.assets == {"assets/star.png"}
    assert " ".join(drawn.css.split()) == (
        '#game [data-part="tile"], #game b { background: url("assets/star.png"); '
        '&:hover { content: "é"; } }'
    )


def addresses(tokens):
    """For each url(), whether it is one of the assets."""
    for token in tokens:
        if token.type == "url":
            yield token.value.startswith("assets/")
        elif token.type == "function" and token.lower_name == "url":
            yield token.arguments[0].value.startswith("assets/")
        else:
            yield from addresses(getattr(token, "content", getattr(token, "arguments", ())))


def test_no_stylesheet_yields_a_rule_outside_the_game_or_an_address_outside_the_assets():
    pieces = [*"{}{}{}();:,&~+\"'\\\n ", "a", "b:c", "/*", "*/", "url(", "//x", "@media", "@import"]
    pieces += ["a{", "b:c;", "a{b:c}", "url(a.png)", "<!--", "\\7d ", "[", "]"]
    random, rules_seen = Random(1), 0

    def check(rules):
        nonlocal rules_seen
        for rule in rules:
            if rule.type == "at-rule":
                assert rule.lower_at_keyword == "media"
                check(tinycss2.parse_rule_list(rule.content, skip_whitespace=True))
            else:
                rules_seen += 1
                starts = [0, *(i + 1 for i, token in enumerate(rule.prelude) if token == ",")]
                for start in starts:
                    selector = tinycss2.serialize(rule.prelude[start:])
                    assert re.match(r"\s*#game [^~+]", selector), text

    for _ in range(5000):
        text = "".join(random.choices(pieces, k=random.randint(1, 14)))
        css = stylesheet_in(f"a{{}}{text}".encode(), SHEET).css
        check(tinycss2.parse_stylesheet(css, skip_whitespace=True))
        assert all(addresses(tinycss2.parse_component_value_list(css))), text
    assert rules_seen > 5500


def test_the_checkers_colours_are_the_sites_own_and_readable():
    root = (STATIC / "tokens.css").read_text().partition("}")[0]
    written = dict(re.findall(r"(--[\w-]+): (.*#.*);", root))
    for side, scheme in enumerate(SCHEMES):
        colors = palette(Look(), scheme)
        assert list(poor_contrasts(colors)) == []
        assert colors.keys() == {
            re.sub("_(.)", lambda m: m[1].upper(), f) for f in Colors.__struct_fields__
        }
        assert {property_of(n): c for n, c in colors.items() if n not in ("hue", "onTile")} == {
            name: (re.findall(r"#\w+", value) * 2)[side] for name, value in written.items()
        }
    assert (round(contrast("#000", "#ffffff")), round(contrast("#777", "#fff"), 2)) == (21, 4.48)


def test_a_folder_whose_assets_cannot_be_used_still_passes_with_warnings(puzzlery, tmp_path):
    unusable = {"logo_psd": b"8BPS", "big_png": PNG + bytes(2**20), "fake_png": b"GIF89a"}
    write_content(tmp_path / "site", files({}, **unusable, old_css=b"@import 'x';"))
    result = puzzlery("check", "site")
    assert result.exit_code == 0
    for said in ("An asset is a picture", "1,048,576 bytes", "not a .png file", "@import"):
        assert said in result.output
    write_content(tmp_path / "site", files({"look": {"background": "fake.png"}}))
    assert puzzlery("check", "site").exit_code == 1


def test_a_deploy_describes_each_token_and_asset():
    old = files({"look": {"dark": {"hue": "#faa"}}}, star_png=PNG)
    new = files({"look": {"dark": {"hue": "#afa"}}, "help": "Hi"}, star_png=PNG + b"\0")
    found = differences(Content.load(old), Content.load(new))
    assert [(each.status, each.what, each.fields[0]) for each in found] == [
        ("changed", "picture assets/star.png", ("bytes", str(len(PNG)), str(len(PNG) + 1))),
        ("changed", "look", ("dark.hue", '"#faa"', '"#afa"')),
        ("added", "help", ("text", None, '"Hi"')),
    ]
    assert line_diffs(old, new)["assets/star.png"][-1].startswith(f"+{len(PNG) + 1} bytes")
