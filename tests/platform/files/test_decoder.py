import pytest

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import read_document
from puzzlery._rules.content.structs import ConfigFile, FrontMatter, Leaderboard


def decode(text, kind, file="f.json"):
    return read_document(text.encode(), file).decode(kind)


def problems(text, kind, file="f.json"):
    with pytest.raises(FileError) as caught:
        decode(text, kind, file)
    return [f"{p.line}:{p.column} {p.message}" for p in caught.value.problems]


def test_every_misfit_is_reported_at_once():
    text = """{"leaderboards": [
{"stableId": "game-g:a",
 "order": "higher=better",
 "sortValue": "1",
 "hidden": 1},
{"displayName": 5}],
"completionTable": {}}"""
    assert problems(text, ConfigFile) == [
        '2:2 leaderboards[0]: There is no field "stableId" here. Did you mean "stableID"?',
        '3:11 leaderboards[0].order: This cannot be the text "higher=better". '
        'Did you mean "Higher=better"?',
        '4:15 leaderboards[0].sortValue: Expected a number, but found the text "1". '
        "Remove the quotes.",
        "5:12 leaderboards[0].hidden: Expected true or false, but found 1.",
        '6:1 leaderboards[1]: The field "stableID" is missing.',
        "6:17 leaderboards[1].displayName: Expected text, but found 5. Put it in quotes.",
        "7:20 completionTable: Expected a list, but found an object. Put it between [ and ].",
    ]


@pytest.mark.parametrize(
    ("text", "kind", "end"),
    [
        ('{"leaderboards": []}', FrontMatter, 'Put it inside "augmentations".'),
        ('{"augmentations": {"names": {}}}', FrontMatter, 'beside "augmentations", not inside it.'),
        ('{"integrations": {"names": {}}}', ConfigFile, 'beside "integrations", not inside it.'),
        ('{"_v": 2}', FrontMatter, "This cannot be 2. Write 1."),
        ('{"_v": true}', FrontMatter, "This cannot be true. Write 1."),
        ('{"stableID": null}', Leaderboard, "Expected text, but found null. Put it in quotes."),
        ('{"stableID": ""}', Leaderboard, "This cannot be empty."),
        (f'{{"emoji": "{"x" * 201}"}}', FrontMatter, "201 characters, and the limit is 200."),
        (f'{{"news": [{"{}," * 201}]}}', ConfigFile, "201 entries, and the limit is 200."),
        ('{"userStatDisplays": [{"displayID": -1}]}', ConfigFile, "must be at least 0."),
        ('{"userStatDisplays": [{"displayID": 1.5}]}', ConfigFile, "whole number, but found 1.5."),
        ('{"game": {"highlightColor": "red"}}', ConfigFile, 'Write it like "#2a7f62".'),
    ],
)
def test_a_misfit_says_what_was_wanted(text, kind, end):
    [problem] = problems(text, kind)
    assert problem.endswith(end)


def test_null_in_an_optional_field_is_the_same_as_leaving_it_out():
    text = '{"stableID": "a", "order": null, "scoreTechnique": null, "icons": null}'
    assert decode(text, Leaderboard) == Leaderboard(stable_id="a")


@pytest.mark.parametrize("word", ["no", "ON", "NULL", "1:30", "true", "1.50", "1e3"])
def test_a_bare_yaml_word_is_text_where_text_is_expected(word):
    board = decode(f"stableID: a\ndisplayName: {word}\nhidden: yes", Leaderboard, "f.yaml")
    assert (board.display_name, board.hidden) == (word, True)


def test_an_unquoted_time_format_in_yaml_is_explained():
    assert problems("stableID: a\nformatString: [time]", Leaderboard, "f.yaml") == [
        "2:15 formatString: Expected text, but found a list. Put it in quotes."
    ]
