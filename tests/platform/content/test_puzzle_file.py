import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlery._base.errors import FileError
from puzzlery._rules.content.puzzle_file import read_puzzle
from puzzlery._rules.content.structs import FrontMatter

BODY = "\n  A B \n---\n\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "header",
    [
        '---\n{\n\t"displayName": "Café" // no: 1\n}\n---\n',
        '\n--- \n// A note.\n{"_v": 1, "displayName": "Caf\\u00e9",}\n---\t\n',
        "---\n# A note.\ndisplayName: Café\n---\n",
    ],
)
def test_a_puzzle_is_the_same_however_it_was_saved(header, line_end, encoding):
    puzzle = read_puzzle((header + BODY).replace("\n", line_end).encode(encoding), "p")
    assert (puzzle.front_matter, puzzle.body) == (FrontMatter(display_name="Café"), BODY)
    assert puzzle.body_line == header.count("\n") + 1


@given(st.text(" \t\n-{}:A"))
def test_the_body_is_never_trimmed(body):
    assert read_puzzle(f"---\n{{}}\n---\n{body}".encode(), "p").body == body


@pytest.mark.parametrize(
    "text", ['{\n"rows": 9\n}\n', "---\nCAT\n---\n", "-----\nCRANE\n-----\n", "---\n-X-\n", ""]
)
def test_a_file_without_front_matter_is_all_body(text):
    puzzle = read_puzzle(text.encode(), "p")
    assert (puzzle.front_matter, puzzle.body) == (FrontMatter(), text)


def test_empty_front_matter_protects_a_body_that_looks_like_some():
    assert read_puzzle(b"---\n---\n---\na: 1\n---", "p").body == "---\na: 1\n---"


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ('---\n{"_v": 1}\nCAT\n', "p:1:1: error: This front-matter is never closed"),
        ("---\nemoji: x\nCAT\n", "p:1:1: error: This front-matter is never closed"),
        ('---\n{\n  "_v": 1\n  "emoji": "x"\n}\n---\n', "p:3:10: error: A comma is missing"),
        ('---\n{"emojy": "x"}\n---\n', 'p:2:2: error: There is no field "emojy"'),
        ("---\nuniqueStats: true\n---\n", 'p:2:1: error: There is no field "uniqueStats"'),
        ("---\n[]\n---\n", "p:2:1: error: Expected an object"),
    ],
)
def test_broken_front_matter_is_placed_in_the_whole_file(text, start):
    with pytest.raises(FileError) as caught:
        read_puzzle(text.encode(), "p")
    assert str(caught.value).startswith(start)


def test_front_matter_survives_being_stored_as_json():
    text = """---
$schema: here
variant: {slug: a, subvariantSlug: b}
augmentations:
  leaderboards: [{stableID: "game-g:a", disabled: true}, {stableID: "game-g:b", sortValue: 1}]
  forceGameSettings: {size: 1e3, words: [no, null]}
---
"""
    front_matter = read_puzzle(text.encode(), "p").front_matter
    assert front_matter.augmentations.force_game_settings == {"size": 1000, "words": ["no", None]}
    assert msgspec.json.decode(msgspec.json.encode(front_matter), type=FrontMatter) == front_matter
