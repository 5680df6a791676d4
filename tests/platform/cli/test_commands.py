import datetime as dt
import json
from importlib.metadata import EntryPoint, EntryPoints

import pytest

from puzzlery._cli import main
from support.sites import board, deeds, sql, write_content

CONFIG = {"leaderboards": [board(formatString="%@ é"), board("fast", filterExp="time < 10")]}


@pytest.fixture
def content(tmp_path):
    files = {"augmentations/demo.json": CONFIG, "variants/demo/hard.json": {}}
    return write_content(tmp_path / "site", files)


@pytest.mark.parametrize("command", main.list_commands(None))
def test_every_command_has_help(puzzlery, command):
    result = puzzlery(command, "--help")
    assert (result.exit_code, result.stdout[:6]) == (0, "Usage:")


def test_wrong_usage_is_exit_two(puzzlery):
    assert [puzzlery(*words).exit_code for words in (["nope"], ["try"], ["add", "demo"])] == [2] * 3


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("points * 2", "6"),
        ("-points", "-3"),
        ("-hints", "-0"),
        ("'a' + 1", '"a1"'),
        ("x", "undefined"),
    ],
)
def test_eval_prints_a_value(puzzlery, tmp_path, source, printed):
    (tmp_path / "scope.json").write_text('{"points": 3}')
    (tmp_path / "deeds.json").write_text(json.dumps(deeds(points=3)))
    for file in ("scope.json", "deeds.json"):
        assert puzzlery("eval", source, "--scope", file).stdout == f"{printed}\n"


def test_eval_points_at_a_mistake(puzzlery):
    result = puzzlery("eval", "1 + * 2")
    assert result.exit_code == 1
    assert "column 5" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_try_gives_one_result_however_its_files_were_saved(puzzlery, tmp_path, encoding):
    def saved(value, before="", after=""):
        text = before + json.dumps(value, indent="\t", ensure_ascii=False) + after
        return text.replace("\n", "\r\n").encode(encoding)

    files = {
        "site/augmentations/demo.json": saved(CONFIG),
        "deeds.json": saved(deeds(points=1200, time=50)),
        "puzzle.txt": saved({"displayName": "Café"}, "---\n", "\n---\nbody"),
    }
    write_content(tmp_path, files)
    flags = "--deeds", "deeds.json", "--puzzle", "puzzle.txt", "--content", "site", "--json"
    result = json.loads(puzzlery("try", "--game", "demo", *flags).stdout)
    assert result["displayName"] == "Café"
    assert result["leaderboards"] == [
        {
            "stableID": "game-demo:points",
            "displayName": "points",
            "value": 1200,
            "formatted": "1,200 é",
        }
    ]
    assert [skip["stableID"] for skip in result["skipped"]] == ["game-demo:fast"]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('[\n{"id": "points",\n "value": "x"}]', "deeds.json:3:11: error: [0].value"),
        ('{"deeds": [\n{"id": "a", "valeu": 1}]}', "deeds.json:2:13: error: deeds[0]"),
        ('[{"id": "a"\n "value": 1}]', "deeds.json:"),
    ],
)
def test_a_broken_deeds_file_names_its_line_and_field(puzzlery, content, tmp_path, text, place):
    (tmp_path / "deeds.json").write_text(text)
    result = puzzlery("try", "--game", "demo", "--deeds", "deeds.json", "--content", content)
    assert result.exit_code == 1
    assert place in result.stderr


def test_add_takes_free_days_and_is_all_or_nothing(puzzlery, content, tmp_path, database_url):
    write_content(tmp_path, {"a.txt": b"a", "b.txt": b"b", "bad.txt": b"---\n{"})
    flags = "--content", content, "--database-url", database_url
    refused = puzzlery("add", "demo", "a.txt", "bad.txt", *flags)
    assert (refused.exit_code, refused.stderr.splitlines()[1][:8]) == (1, "bad.txt:")
    assert puzzlery("add", "demo", "a.txt", "--date", "today", *flags).exit_code == 0
    assert puzzlery("add", "demo", "b.txt", "a.txt", *flags).exit_code == 0
    puzzles = sql(database_url, "select body, date from puzzles order by id")
    first = puzzles[0][1]
    assert puzzles == [(body, first + dt.timedelta(days)) for days, body in enumerate("aba")]


def test_a_deploy_that_would_strand_a_coming_puzzle_is_refused(puzzlery, content, database_url):
    write_content(content.parent, {"a.txt": b'---\n{"variant": {"slug": "hard"}}\n---\na'})
    database = "--database-url", database_url
    puzzlery("add", "demo", "a.txt", "--date", "2999-01-01", "--content", content, *database)
    (content / "variants/demo/hard.json").unlink()
    assert puzzlery("push", content, *database).stdout == "Staging is revision 2.\n"
    result = puzzlery("deploy", *database)
    assert (result.exit_code, "needs the variant hard" in result.stderr) == (1, True)
    assert sql(database_url, "select production_id from site") == [(1,)]
    assert puzzlery("withdraw", 1, *database).exit_code == 0
    assert puzzlery("deploy", *database).stdout == "Production is revision 2.\n"


def test_eval_with_no_expression_is_a_prompt_that_outlives_mistakes(puzzlery):
    result = puzzlery("eval", input="a = 2 + 1\n\na == 3\nb = a +\na * 2\nquit\n7\n")
    assert (result.exit_code, result.stdout) == (0, "true\n6\n")
    assert result.stderr.endswith("\n  a +\n    ^\n")


def test_try_shows_why_with_the_values_of_the_parts(puzzlery, content, tmp_path):
    (tmp_path / "deeds.json").write_text(json.dumps(deeds(points=3, time=50)))
    flags = "--game", "demo", "--deeds", "deeds.json", "--content", content
    shown = puzzlery("try", *flags).stdout
    assert "deedID       points → 3" in shown
    assert "filterExp    time (50) < 10 → false" in shown
    [skip] = json.loads(puzzlery("try", *flags, "--json").stdout)["skipped"]
    assert skip["reason"] == "the filter `time < 10` did not pass: time (50) < 10 → false"


def test_try_and_eval_suggest_the_deed_that_a_name_nearly_is(puzzlery, tmp_path):
    config = {"leaderboards": [board(valueExp="frogsFond")]}
    write_content(
        tmp_path, {"site/augmentations/demo.json": config, "d.json": deeds(frogs_found=1)}
    )
    tried = puzzlery("try", "--game", "demo", "--deeds", "d.json", "--content", "site")
    evaluated = puzzlery("eval", "frogsFond", "--scope", "d.json")
    for result in (tried, evaluated):
        assert (result.exit_code, "Did you mean `frogsFound`?" in result.stderr) == (0, True)


def test_a_games_command_that_does_not_load_leaves_the_help_working(puzzlery, monkeypatch):
    broken = EntryPoints([EntryPoint("odd", "no_such_module:odd", "puzzlery.commands")])
    monkeypatch.setattr("puzzlery._cli.entry_points", broken.select)
    assert "odd" in puzzlery("--help").stdout
    assert (puzzlery("odd").exit_code, "does not load" in puzzlery("odd").stderr) == (1, True)
