"""Designers' text by language: how it is read, checked and formatted."""

import json

import pytest

from puzzlery._base.formats import format_value
from puzzlery._base.languages import (
    Translated,
    content_data,
    in_language,
    one_line,
    preferred_language,
)
from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.content import Content
from support.sites import board

WINS = Translated({"en": "%@ %p(win|wins)", "ru": "%@ %p(победа|победы|побед)"})


def config(**fields):
    return {"augmentations/demo.json": json.dumps({"leaderboards": [board(**fields)]}).encode()}


@pytest.mark.parametrize(
    ("format_string", "value", "english", "russian"),
    [
        (WINS, 1, "1 win", "1 победа"),
        (WINS, 3, "3 wins", "3 победы"),
        (WINS, 11, "11 wins", "11 побед"),
        (WINS, 1021, "1,021 wins", "1\u00a0021 победа"),
        (WINS, 1.5, "1.5 wins", "1,5 победы"),
        (WINS, 5.0, "5 wins", "5 побед"),
        (WINS, float("inf"), "∞ wins", "∞ побед"),
        ("%@", 1234.5, "1,234.5", "1\u00a0234,5"),
        ("%+, or so.", 1200, "+1,200, or so.", "+1\u00a0200, or so."),
        ("%+%.", 119, "+1.19", "+1,19"),
        ("%@ %p(win|wins).", 21, "21 wins.", "21 wins."),
        (Translated({"en": "in %[time]", "ru": "за %[time]"}), 894, "in 14:54", "за 14:54"),
        (Translated({"ru": "%@ %p(очко|очка|очков)"}), 2002, "2,002 очка", "2\u00a0002 очка"),
    ],
)
def test_a_value_is_formatted_for_each_reader(format_string, value, english, russian):
    shown = format_value(format_string, value)
    assert (shown, in_language(shown, "ru")) == (english, russian)


def test_formats_with_the_same_english_keep_their_own_russian():
    other = Translated({"en": str(WINS), "ru": "побед: %@"})
    assert [in_language(format_value(f, 2), "ru") for f in (WINS, other)] == [
        "2 победы",
        "побед: 2",
    ]


def test_content_keeps_every_language_and_english_stands_in():
    name = {"en": "Top|Score", "ru": "Луч|шие", "de": ""}
    [loaded] = Content.load(config(displayName=name)).resolve("demo").augmentations.leaderboards
    assert content_data(loaded)["displayName"] == name
    shown = [in_language(one_line(loaded.display_name), code) for code in ("en", "ru", "de")]
    assert shown == ["TopScore", "Лучшие", "TopScore"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"displayName": {"en": "A", "Russian": "Б"}}, 'error "Russian" is not a language code'),
        ({"displayName": {"en": "A", "fr": "B"}}, "warning No player will read this"),
        ({"displayName": {"en": "A", "ru": 5}}, "error Expected text, but found 5"),
        ({"displayName": {"en": "A", "ru": "б" * 999}}, "error This has 999 characters"),
        ({"displayName": {}}, "error This cannot be empty"),
        ({"displayName": {"en": "A", "ru": "%@"}}, 'warning "%@" is shown as written here'),
        ({"formatString": {"en": "%@", "ru": "%."}}, 'error "ru" shows %., but "en" shows %@'),
        ({"formatString": {"en": "%@", "ru": "%@ %p(а|б)"}}, 'warning "%p(а|б)" has 2 forms'),
        ({"formatString": {"en": "%@", "ru": "%@ %p(а"}}, 'error "%p(а" is never closed'),
    ],
)
def test_the_checker_names_what_is_wrong_with_a_translation(fields, expected):
    [problem] = check_content(config(**fields))
    severity, _, message = expected.partition(" ")
    assert problem.severity == severity
    assert message in problem.message


def test_a_sound_translation_passes():
    assert check_content(config(formatString=dict(WINS.versions))) == []


def test_a_language_is_chosen_by_its_weight():
    headers = ["en;q=0.5, ru", "ru;q=0, de", "ru-RU;q=0.9,en;q=0.9", "ru;q=abc", "*"]
    assert list(map(preferred_language, headers)) == ["ru", "en", "ru", "en", "en"]
