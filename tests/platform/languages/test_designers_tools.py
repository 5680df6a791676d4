"""`try`, test cases, the schemas, the form and the diff all understand text by language."""

import json

import jsonschema
import pytest

from puzzlery._features.studio.deploying.content_diff import differences
from puzzlery._features.studio.editor.splicing import splice
from puzzlery._features.studio.editor.wire import FormEdit
from puzzlery._rules.cases.suites import run_cases
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.schemas import schema_files
from support.sites import board, deeds, write_content

NAME = {"en": "Top score", "ru": "Лучший счёт"}
POINTS = {"en": "%@ %p(point|points)", "ru": "%@ %p(очко|очка|очков)"}


def files(**fields):
    config = {"leaderboards": [board(**{"displayName": NAME, "formatString": POINTS, **fields})]}
    return {"augmentations/demo.json": json.dumps(config).encode()}


def test_try_shows_the_chosen_language(puzzlery, tmp_path):
    write_content(tmp_path, {"own/" + path: data for path, data in files().items()})
    write_content(tmp_path, {"deeds.json": deeds(points=3)})
    command = ("try", "--game", "demo", "--deeds", "deeds.json", "--content", "own")
    assert "Top score  3 points" in puzzlery(*command).stdout
    assert "Лучший счёт  3 очка" in puzzlery(*command, "--language", "ru").stdout
    reply = json.loads(puzzlery(*command, "--language", "ru", "--json").stdout)
    assert reply["leaderboards"][0]["formatted"] == "3 очка"


@pytest.mark.parametrize(
    ("language", "expected", "failure"),
    [
        ("en", "1,002 points", None),
        ("ru", "1 002 очка", None),
        ("ru", "1,002 points", 'Expected "1,002 points", but got "1 002 очка".'),
        ("rus", "1,002 points", 'The site has no such language. Did you mean "ru"?'),
    ],
)
def test_a_case_expects_text_in_its_language(language, expected, failure):
    case = {
        "name": "One",
        "language": language,
        "plays": [{"game": "demo", "deeds": {"points": 1002}}],
        "expect": {"leaderboards": {"game-demo:points": expected}},
    }
    [result] = run_cases(files() | {"tests/one.json": json.dumps([case]).encode()}).cases
    assert [each.message for each in result.failures] == ([failure] if failure else [])


def test_the_schema_takes_text_by_language_and_refuses_what_is_no_language():
    validator = jsonschema.Draft202012Validator(json.loads(schema_files()["schemas/config.json"]))
    given = [NAME, "Top", None, {"Russian": "Да"}, {"ru": 5}, {}]
    fits = [validator.is_valid({"leaderboards": [board(displayName=each)]}) for each in given]
    assert fits == [True, True, True, False, False, False]


def test_the_diff_shows_a_change_to_a_translation_alone():
    old, new = Content.load(files(displayName="Top score")), Content.load(files())
    [difference] = differences(old, new)
    assert difference.fields == [
        ("displayName", '"Top score"', '{"en":"Top score","ru":"Лучший счёт"}')
    ]


def test_the_form_changes_one_language_and_keeps_the_comments_among_them():
    text = '{"help": {\n  "en": "Go.", // Short.\n  "de": "Los."\n}}'
    wanted = {"en": "Go on.", "de": "Los.", "ru": "Вперёд."}
    spliced = splice(FormEdit(text, "set", ["help"], wanted))
    assert spliced.value == {"help": wanted}
    assert '"Go on.", // Short.' in spliced.text
