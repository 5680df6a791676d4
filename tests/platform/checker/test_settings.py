"""What `check` says of `forceGameSettings`."""

import json

import pytest

from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.games import word_filter
from puzzlery_games import WordList
from support.sites import write_content

NO_E = "!includes(word, 'e')"


def forcing(settings):
    return {"augmentations": {"forceGameSettings": settings}}


def check(files):
    found = check_content({path: json.dumps(value).encode() for path, value in files.items()})
    return [f"{problem.severity} {problem.message}" for problem in found]


def check_variant(game, settings, beneath=None):
    config = forcing(beneath or {})
    return check(
        {f"augmentations/{game}.json": config, f"variants/{game}/v.json": forcing(settings)}
    )


@pytest.mark.parametrize(
    ("game", "settings", "severity", "words"),
    [
        ("wardle", {"wordLength": 9}, "error", "must be a whole number from 3 to 8"),
        ("wardle", {"computer": "no"}, "error", "must be true or false"),
        ("wardle", {"colours": "odd"}, "error", 'one of "counted", "honest"'),
        ("wardle", {"wordLenght": 4}, "warning", 'Did you mean "wordLength"?'),
        ("wardle", {"hardMode": True, "colours": "counted"}, "error", "hardMode needs"),
        ("wardle", {"wordFilterExp": "includes(word,"}, "error", "wordFilterExp"),
        ("wardle", {"wordFilterExp": "points > 3"}, "error", "sees only `word`"),
        ("wardle", {"wordFilterExp": "word.length == 4"}, "error", "No common word of 5 letters"),
        ("wardle", {"targets": ["two words"]}, "error", "each a word of 3 to 15 letters"),
        ("wardle", {"targets": ["snow"]}, "error", "None of the targets is 5 letters"),
        ("wardle", {"targets": ["elves"], "wordFilterExp": NO_E}, "error", "None of the targets"),
        ("wardle", {"targets": ["elves", "holly"], "wordFilterExp": NO_E}, "warning", ": ELVES."),
        ("slidefive", {"wordFilterExp": "word == 'crane'"}, "error", "too small for a board"),
        ("typeshift", {"columns": 3, "lockedEnds": True}, "error", "Too few common words"),
        ("typeshift", {"columns": [4, 40]}, "error", "from 3 to 9, or a list"),
        ("spelltower", {"letterValues": {"AB": 1}}, "error", "gives each letter a whole number"),
        ("spelltower", {"wordFilterExp": "word.length > 9"}, "error", "Too few common words"),
        ("spelltower", {"hints": False}, "warning", 'has no setting "hints"'),
        ("balda", {"size": 4, "targets": ["holly"]}, "error", "fills its row"),
    ],
)
def test_a_slip_in_a_setting_is_named(game, settings, severity, words):
    [problem] = check_variant(game, settings)
    assert problem.startswith(severity)
    assert words in problem


def test_settings_are_tried_over_those_beneath_and_null_restores_a_default():
    beneath = {"wordFilterExp": "word.length == 5"}
    [problem] = check_variant("wardle", {"wordLength": 4}, beneath)
    assert "No common word of 4 letters" in problem
    assert check_variant("wardle", {"wordLength": 4, "wordFilterExp": None}, beneath) == []


def test_a_game_with_no_code_here_may_have_any_settings():
    assert check_variant("hosted", {"wordLength": "long"}) == []


def test_settings_of_a_built_in_game_that_the_config_does_not_choose_get_a_warning():
    [problem] = check_variant("flipart", {"rows": 5})
    assert problem.startswith("warning")
    assert 'put "refereed": true in augmentations/flipart.json' in problem
    assert check_variant("flipart", {"speed": 5}) == []


def test_a_misspelt_key_is_answered_with_the_keys_that_exist():
    config = forcing({"payouts": {"twopair": 5}}) | {"refereed": True}
    [problem] = check({"augmentations/pile-up-poker.json": config})
    assert '"three-of-a-kind", "two-pair" a whole number from 1 to 999' in problem


def test_a_schedules_options_are_tried_with_the_settings():
    config = forcing({"wordFilterExp": "word.length < 7"})
    config["schedule"] = [{"options": {"size": "5x5"}}, {"options": {"size": "7x7"}}]
    [problem] = check({"augmentations/balda.json": config})
    assert problem.startswith("error schedule[1].options")


@pytest.mark.parametrize(
    ("part", "start", "severity", "words"),
    [
        ({"variant": {"slug": "trip"}}, "", "error", 'Did you mean "trio"?'),
        ({"forceGameSettings": {"columns": 2}}, "", "error", "from 3 to 9"),
        ({"forceGameSettings": {"lockedEnds": True}}, "", "warning", 'gives to "trio"'),
        ({"variant": {"slug": "trio"}}, "T18:00", "warning", "misses the event's first day"),
    ],
)
def test_a_slip_in_an_event_is_named(part, start, severity, words):
    event = {"displayName": "A", "from": "2031-04-01" + start, "to": "2031-04-02"}
    [problem] = check(
        {
            "augmentations/typeshift.json": {"schedule": [{"variant": {"slug": "trio"}}]},
            "variants/typeshift/trio.json": forcing({"columns": 3}),
            "events/a.json": {**event, "games": [{"game": "typeshift", **part}]},
        }
    )
    assert problem.startswith(severity)
    assert words in problem


def test_generate_and_check_use_a_folders_settings(puzzlery, tmp_path):
    variant = forcing({"wordLength": 7, "wordFilterExp": NO_E})
    files = {"augmentations/wardle.json": {}, "variants/wardle/long.json": variant}
    write_content(tmp_path / "site", files)
    puzzlery("generate", "wardle", "--variant", "long", "--content", "site", "--out", "made")
    [made] = tmp_path.glob("made/*")
    target = made.read_text().splitlines()[4]
    assert (len(target), "E" in target) == (7, False)
    arguments = "check", "--content", "site", "--game", "wardle", made
    assert puzzlery(*arguments).exit_code == 0
    made.write_text(made.read_text().replace(target, "EXAMPLE"))
    assert "EXAMPLE does not pass wordFilterExp" in puzzlery(*arguments).output


def test_a_filter_is_run_once_for_a_selection():
    words = WordList(b"cat\tc\ndog\nelk\tx\n")
    first = word_filter.filtered(words, NO_E)
    assert (first.data, first.common(), "elk" in first) == (b"cat\tc\ndog\n", ("cat",), False)
    assert word_filter.filtered(words, NO_E).common() is first.common()


def test_an_event_from_before_the_words_deed_may_keep_that_name():
    event = {"displayName": "A", "from": "2031-04-01", "to": "2031-04-01", "names": {"words": 3}}
    [problem] = check({"augmentations/wardle.json": {}, "events/a.json": event})
    assert problem.startswith("warning names.words")


def test_a_filter_that_would_hold_up_the_day_is_refused():
    tens = "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]"
    source = f"all({tens}, a => all({tens}, b => all({tens}, c => word.length > a - b - c - 8)))"
    assert "The limit is 500" in check_variant("wardle", {"wordFilterExp": source})[-1]


def test_a_filter_may_have_500_characters():
    assert check_variant("wardle", {"wordFilterExp": "word.length > 0".ljust(500)}) == []
    [problem] = check_variant("wardle", {"wordFilterExp": "word.length > 0".ljust(501)})
    assert "500 characters" in problem
