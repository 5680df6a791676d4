from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.folder import read_folder

CASES = b"- {name: One, plays: [{game: g, deeds: {}}], expect: {badges: []}}"


def folder_of(tmp_path, files):
    for name, data in {"augmentations/g.json": b"{}", **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    return read_folder(tmp_path)


def test_of_the_files_in_tests_only_cases_are_content(tmp_path):
    others = {
        "tests/test_config.py": b"case = {'plays': [], 'expect': 1}",
        "tests/deeds.json": b'[{"id": "points", "value": 3}]',
        "tests/own-harness.yaml": b"- {deeds: [], expect: 3}",
        "tests/object.json": b'{"plays": [], "expect": 3}',
        "tests/object.yaml": b"# - a list?\n---\nplays: []\nexpect: 3",
        "tests/broken.json": b"{oh no",
        "tests/binary.json": bytes(range(256)),
        "tests/huge.json": b"[" + b"1," * 2**20 + b"1]",
        "tests/deep/er/still/cases.yaml": CASES,
    }
    files = folder_of(tmp_path, {"tests/my cases (1).YML": CASES, **others})
    assert list(files) == ["augmentations/g.json", "tests/my cases (1).YML"]
    assert check_content(files) == []


def test_a_file_called_tests_is_passed_over(tmp_path):
    assert list(folder_of(tmp_path, {"tests": b"#!/bin/sh"})) == ["augmentations/g.json"]


def test_a_broken_file_of_cases_is_an_error_but_never_keeps_a_revision_from_opening(tmp_path):
    files = folder_of(tmp_path, {"tests/g.yaml": CASES[:-1]})
    assert [(p.file, p.severity) for p in check_content(files)] == [("tests/g.yaml", "error")]
    assert list(Content.load(files).games) == ["g"]
