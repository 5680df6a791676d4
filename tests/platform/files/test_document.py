import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import read_document
from puzzlery._base.files.limits import MAX_FILE_BYTES, MAX_NESTING, MAX_PROBLEMS, MAX_VALUES

TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.floats(-1e300, 1e300) | TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4),
    max_leaves=12,
)
SCRAPS = [
    *"{}[],:\"'\\\n\t -#&*!|>?%a1",
    "//",
    "/*",
    "\\u",
    "\\U",
    "<<: ",
    "a: ",
    "- ",
    "*a",
    "&a ",
]


def read(text, file="f.json"):
    return read_document(text.encode(), file)


def problems(text, file="f.json"):
    with pytest.raises(FileError) as caught:
        read(text, file)
    return [f"{p.line}:{p.column} {p.message}" for p in caught.value.problems]


@given(VALUES, st.sampled_from([None, 2, "\t"]), st.booleans())
def test_json_reads_as_the_standard_library_wrote_it(value, indent, escaped):
    assert read(json.dumps(value, indent=indent, ensure_ascii=escaped)).value == value


@given(st.lists(st.sampled_from(SCRAPS), max_size=14), st.sampled_from(["f.json", "f.yaml"]))
def test_any_text_is_read_or_refused_at_a_place_in_it(scraps, file):
    text = "".join(scraps)
    try:
        found = [read(text, file).problem(("a",), "here", within=(1, 2))]
    except FileError as error:
        found = error.problems
    lines = text.split("\n")
    assert found
    assert all(1 <= p.column <= len(lines[p.line - 1]) + 1 for p in found)


def test_json_may_have_comments_and_trailing_commas():
    text = '// top\n{"a": [1e3, 2,], /* } */ "url": "http://x/*y*/", "e": "\\ud83d\\udc38",}'
    assert read(text).value == {"a": [1000, 2], "url": "http://x/*y*/", "e": "🐸"}


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ('{"a": 1\n "b": 2}', '1:8 A comma is missing here, before "b"'),
        ('{"a" 1}', "1:5 A colon is missing"),
        ('{"a": }', "1:7 Expected a value"),
        ('{"a": [1}', "1:9 Expected a comma or the ] for the [ on line 1"),
        ('{\n"a": [1,\n', "2:6 This [ is never closed"),
        ("{}}", '1:3 There is a stray "}"'),
        ("{a: 1}", '1:2 "a" is not JSON. Put names and text in double quotes'),
        ("{'a': 1}", "1:2 Put text in straight double quotes"),
        ('{"a": “b”}', '1:7 "“" is not JSON. Put text in straight double quotes'),
        ('{"a": True}', '1:7 "True" is not JSON. Write true, false and null in lower case'),
        ('{"a": 007}', '1:7 "007" is not JSON. Write a number like'),
        ('{"a": "b\n}', "1:7 This text has no closing quote"),
        ("{} /* x", '1:4 "/" is not JSON. This comment is never closed'),
        ("```json\n{}\n```", '1:1 "```" is not JSON. Remove the lines'),
        ('{"a": "C:\\dir"}', "1:10 a: JSON has no such escape"),
        ('{"a": 1,\n"a": 2}', "2:1 a: This is already set on line 1"),
        ('{"a": ["\\u0000"]}', "1:8 a[0]: This text holds a NUL"),
        ('{"a": "\\ud83d"}', "1:7 a: This text holds half of an emoji"),
        ('{"a": NaN}', '1:7 a: "NaN" is not a number that can be stored'),
        ('{"a": 1e999}', '1:7 a: "1e999" is not a number that can be stored'),
        (" // nothing\n", "1:1 The file is empty"),
    ],
)
def test_a_slip_in_json_is_named_and_placed(text, start):
    [problem] = problems(text)
    assert problem.startswith(start)


def test_yaml_keeps_words_as_words():
    text = "words: [no, ON, NULL, 1:30, 007, 2026-01-01]\nothers: [true, null, 1e3, -2]"
    assert read(text, "f.YML").value == {
        "words": ["no", "ON", "NULL", "1:30", "007", "2026-01-01"],
        "others": [True, None, 1000, -2],
    }


@pytest.mark.parametrize(
    "text",
    [
        "a:\n  - b: 🐸\n    c: 1\n",
        "---\na:\n  - {b: '🐸', c: 1}\n---\n",
        "a:\n\t- b: 🐸\n\t\tc: 1\n",
        "a:\n\t- b: 🐸\n\t  c: 1\n",
        "a:\n\xa0\xa0-\xa0b:\xa0🐸\n\xa0\xa0\xa0\xa0c:\xa01\n",
        '{\n\t"a":\t[{"b": "\\ud83d\\udc38", "c": 1}]\n}',
    ],
)
def test_yaml_is_the_same_however_it_was_typed(text):
    assert read(text, "f.yaml").value == {"a": [{"b": "🐸", "c": 1}]}


def test_yaml_aliases_and_merges_work_as_in_pyyaml():
    text = "a: &base {x: 1, y: 2}\nb: *base\nc:\n  y: 3\n  <<: *base\n"
    assert read(text, "f.yaml").value == yaml.safe_load(text)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("a: 1\na: 2", "2:1 a: This is already set on line 1"),
        ("hideExp: !value", "1:10 hideExp: Put text that starts with ! in quotes"),
        ("formatString: %@", "1:15 This is not valid YAML"),
        ("a:\n\tb: x ? y : z", "2:11 This is not valid YAML"),
        ("a:\n  b: 1\n\tc: 2", "3:1 This is not valid YAML"),
        ('a: "open\nb: 1', "1:4 This is not valid YAML"),
        ("a: .nan", '1:4 a: ".nan" is not a number'),
        ('a: "\\0"', "1:4 a: This text holds a NUL"),
        ('a: "\\UFFFFFFFF"', "1:2 An escape after this is not a character"),
        ("a: &x [*x]", '1:8 No finished value above has the anchor "&x"'),
        ("a: 1\n---\nb: 2", "3:1 A second YAML document"),
    ],
)
def test_a_slip_in_yaml_is_named_and_placed(text, start):
    [problem] = problems(text, "f.yaml")
    assert problem.startswith(start)


@pytest.mark.parametrize("file", ["f.json", "f.yaml"])
def test_nesting_is_limited(file):
    deepest = "[" * MAX_NESTING + "1" + "]" * MAX_NESTING
    assert read(deepest, file).value == json.loads(deepest)
    assert "nested at most" in problems(f"[{deepest}]", file)[0]
    assert "nested at most" in problems("[" * 100_000, file)[0]


def test_aliases_count_as_if_written_out():
    levels = [f"l{n + 1}: &l{n + 1} [{f'*l{n}, ' * 9}]" for n in range(12)]
    assert "at most 50,000 values" in problems("\n".join(["l0: &l0 x", *levels]), "f.yaml")[0]
    long = f"a: &a {'x' * 20_000}\nb: [{'*a, ' * 60}]"
    assert "Aliases can repeat at most" in problems(long, "f.yaml")[0]


def test_size_and_the_number_of_values_and_problems_are_limited():
    assert "larger than the limit" in problems(" " * MAX_FILE_BYTES + "1")[0]
    assert "at most 50,000 values" in problems(f"[{'1,' * MAX_VALUES}]")[0]
    assert len(problems(f"[{'NaN,' * 500}]")) == MAX_PROBLEMS + 1


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ('{"e": "\\"a\\u0020\\ud83d\\udc38\\" +\\n  b @ c"}', "f.json"),
        ("e: |\n  a +\n    b @ c\n", "f.yaml"),
        ("e: >-\n  a +\n  b @ c\n", "f.yaml"),
        ("e: &x 'a + ''b''\n  @ c'\n", "f.yaml"),
        ("e:\n\t\ta + b @ c\n", "f.yaml"),
    ],
)
def test_a_place_inside_a_string_is_found_in_the_file(text, file):
    document = read(text, file)
    before = document.value["e"].partition("@")[0].split("\n")
    problem = document.problem(("e",), "Here.", within=(len(before), len(before[-1]) + 1))
    assert text.split("\n")[problem.line - 1][problem.column - 1] == "@"


def test_a_problem_points_at_a_value_its_key_or_what_holds_it():
    document = read('{"a": [\n  {"b": 1}]}')
    assert str(document.problem(("a", 0, "b"), "Odd.")) == "f.json:2:9: error: a[0].b: Odd."
    assert document.problem(("a", 0, "b"), "Odd.", at_key=True).column == 4
    assert document.problem(("a", 0, "absent"), "Odd.").column == 3
