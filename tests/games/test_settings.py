"""What particular settings do. test_every_game.py runs whole plays under them."""

import re
from pathlib import Path
from random import Random

import msgspec
import pytest

from puzzlery._base.errors import InvalidError
from puzzlery._base.games import installed, refereed, settings_schema
from puzzlery._rules.checker.settings import described
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.folder import read_folder
from puzzlery._rules.games.bodies import current_words
from puzzlery._rules.games.generating import generate, rule_of, settings_for
from puzzlery._rules.games.replay import Position
from puzzlery._rules.games.settings import configured
from puzzlery_games import word_list

MANUAL = Path(__file__).parents[2] / "docs/designers/game-settings.md"
CRANE = "1\nCRANE\n1\n7\n"
TYPESHIFT = "1\n3x3\n3\n1\n0, 2, 1\nCAT\nBOG\n*U*\nCAT\nBOG\nCUT\nBUT\n"
TOWER = "1\n4x3\n....\n....\nCATS\ncats 2,0 2,1 2,2 2,3\n"
BALDA = "1\nen\n5x5\n1\n7\n.....\n.....\nCRANE\n.....\n.....\n"
RAT = {"cell": [1, 2], "letter": "t", "path": [[2, 1], [2, 2], [1, 2]]}


def play(slug, body, *moves, **settings):
    game = configured(refereed(slug), settings)
    puzzle = game.parse(body, current_words(game, body, word_list))
    position = Position.replay(game, puzzle, Random(0), [])
    for move in moves:
        position = position.after({"word": move} if isinstance(move, str) else move, 1.0)
        position = position.after_reply(position.think())
    return position


def generated(slug, seed=0, variant=None, **settings):
    return generate(refereed(slug), rule_of(variant, {}), Random(seed), (), settings=settings)


@pytest.mark.parametrize(
    ("slug", "body", "moves", "settings", "code"),
    [
        ("wardle", CRANE, ["cloud", "about"], {"hardMode": True}, "hard-green"),
        ("wardle", CRANE, ["about", "moist"], {"hardMode": True}, "hard-yellow"),
        ("wardle", CRANE, [{"hint": True}], {"hints": False}, "no-hints"),
        ("wardle", CRANE, ["about", "moist"], {"guesses": 1}, "finished"),
        ("typeshift", TYPESHIFT, [{"hint": True}], {"hints": False}, "no-hints"),
        ("typeshift", TYPESHIFT, ["but"], {"coreOnly": True}, "not-core"),
        ("typeshift", TYPESHIFT, ["but"], {"wordFilterExp": "word != 'but'"}, "filtered"),
        ("spelltower", TOWER, ["cat"], {"shortestWord": 4}, "too-short"),
        ("balda", BALDA, [RAT], {"shortestWord": 4}, "too-short"),
        ("balda", BALDA, [RAT], {"wordFilterExp": "!includes(word, 't')"}, "filtered"),
        ("balda", BALDA, [{**RAT, "path": None, "bonus": "add"}], {"hints": False}, "no-hints"),
    ],
)
def test_a_setting_refuses_a_move_that_is_usually_legal(slug, body, moves, settings, code):
    play(slug, body, *moves)
    with pytest.raises(InvalidError) as refusal:
        play(slug, body, *moves, **settings)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("settings", "points"),
    [
        ({}, 9),
        ({"scoring": "length"}, 3),
        ({"scoring": "values", "letterValues": {"T": 20}}, 22),
    ],
)
def test_balda_scores_as_it_is_set_to(settings, points):
    assert play("balda", BALDA, RAT, **settings).result == {"word": "rat", "points": points}


def test_a_towers_par_follows_its_letter_values_and_goes_if_its_proof_is_too_short():
    pars = [
        play("spelltower", TOWER, **settings).view()["par"]
        for settings in ({}, {"letterValues": {"a": 11}}, {"shortestWord": 5})
    ]
    assert pars == [1_032, 1_072, None]


def test_letter_weights_make_letters_common_or_absent():
    def letters(**settings):
        return "".join(generated("spelltower", **settings).body.upper().splitlines()[2:15])

    weighted = letters(letterWeights={"e": 0, "O": 10})
    assert "E" not in weighted
    assert weighted.count("O") > 2 * letters().count("O")


def test_a_wardle_alone_has_no_replies_and_scores_its_unused_guesses():
    position = play("wardle", CRANE, "about", "crane", computer=False, guesses=10)
    outcome = position.outcome()
    assert (position.view()["computer"], outcome.deeds[0].value) == ([], 900)
    assert outcome.share.startswith("🏆 Found it, 2/10\n")


@pytest.mark.parametrize(("colours", "lies"), [("one-lie", 1), ("lie-each-row", 4)])
@pytest.mark.parametrize("rng", range(5))
def test_a_lying_wardle_lies_as_often_as_it_says_and_owns_up_at_the_end(colours, lies, rng):
    body, words = f"1\nCRANE\n1\n{rng}\n", ("about", "crate", "moist", "nacre", "crane")
    lying = play("wardle", body, *words, colours=colours, computer=False).view()
    honest = play("wardle", body, *words, computer=False).view()
    wrong = [
        [turn, slot]
        for turn in range(5)
        for slot in range(5)
        if lying["player"][turn]["marks"][slot] != honest["player"][turn]["marks"][slot]
    ]
    assert len({turn for turn, _ in wrong}) == len(wrong) == lies
    assert lying["lies"]["player"] == wrong
    assert "lies" not in play("wardle", body, *words[:4], colours=colours, computer=False).view()


def test_counted_colours_do_not_say_which_letter_they_are_for():
    marks = play("wardle", CRANE, "react", colours="counted").result["marks"]
    assert marks == ["correct", "present", "present", "present", "absent"]


@pytest.mark.parametrize("colours", ["one-lie", "lie-each-row", "counted"])
def test_a_hint_allows_for_colours_that_mislead(colours):
    words = ("about", "moist", "react", "nacre", "crate", "drone", "plank")
    settings = {"colours": colours, "computer": False, "guesses": 9}
    advice = play("wardle", CRANE, *words, {"hint": True}, **settings).view()["advice"]
    assert "crane" in [each["word"] for each in advice["possible"]]


@pytest.mark.parametrize(
    "slug", ["balda", "crossword", "slidefive", "spelltower", "typeshift", "wardle"]
)
def test_a_themed_word_is_used_even_if_the_list_lacks_it(slug):
    assert "narni" not in word_list("en")
    assert "NARNI" in generated(slug, targets=["Narni"]).body


@pytest.mark.parametrize(
    ("slug", "variant"), [("typeshift", "lock"), ("typeshift", "trioshift"), ("spelltower", "mini")]
)
def test_a_built_in_variant_is_its_settings_and_an_old_copy_needs_none(slug, variant):
    settings = settings_for(Content.load(read_folder(None)), slug, rule_of(variant, {}))
    renamed = generated(slug, variant="another-name", **settings).body
    assert renamed == generated(slug, variant=variant).body != generated(slug).body


@pytest.mark.parametrize("slug", [slug for slug in sorted(installed()) if settings_schema(slug)])
def test_the_manual_lists_every_setting_as_the_game_declares_it(slug):
    rows = [
        f"| `{name}` | {described(field)} | `{msgspec.json.encode(field['default']).decode()}` "
        f"| {field['description']} |"
        for name, field in settings_schema(slug)["properties"].items()
        if name not in {"wordFilterExp", "targets"}
    ]
    section = MANUAL.read_text().partition(f"## `{slug}`\n")[2].partition("\n## ")[0]
    assert re.findall(r"^\| `.*", section, re.MULTILINE) == rows
