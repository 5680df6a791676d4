"""An import says what it would lose, and a corrected file can take the place of a wrong one."""

import json
from urllib.parse import urlsplit

import pytest

from puzzlery._base.settings import Settings
from support.sites import (
    Clock,
    board,
    deeds,
    finish,
    leave_out_jobs,
    running,
    sql,
    standings,
    write_content,
)

CONFIG = {
    "leaderboards": [
        board(),
        board(stableID="game-demo:week", rotation="Weekly", scoreTechnique="AggregateOfBest"),
    ],
    "userAggregateStats": [
        {"stableID": "digits", "valueExp": "(prior || 0) * 10 + deeds.points"},
        {"stableID": "frogs", "deedID": "frogs"},
    ],
    "puzzleAggregateStats": [{"stableID": "digits", "valueExp": "(prior || 0) * 10 + points"}],
    "siteStats": [
        {"stableID": "total", "displayName": "Total", "deedID": "frogs"},
        {"stableID": "record", "displayName": "Record", "valueExp": "max(prior || 0, points)"},
    ],
    "completionNotables": [
        {"notableName": "high", "valueExp": "points > 7"},
        {"notableName": "two", "valueExp": "points === 2"},
    ],
}
RESULTS = (
    "select stable_id, starts, outside_key, value, e.finished_at from analytics.board_entries e"
    " join players p on p.id = player_id order by 1, 2, 3",
    "select outside_key, played, seconds, stats::jsonb, extremes::jsonb from player_stats s"
    " join players p on p.id = player_id order by 1",
    "select date, completions, stats::jsonb from puzzle_stats join puzzles z on z.id = puzzle_id"
    " order by 1",
    "select outside_key, b.name, awarded_at from badges b join players p on p.id = player_id"
    " order by 1, 2",
    "select stable_id, value from site_stats order by 1",
    "select outside_key, date, solved, deeds::text from completions join players p"
    " on p.id = player_id order by 1, 2",
)


def play(player, day, *, game="demo", solved=True, **values):
    date = f"2025-03-{day}"
    return {
        "player": player,
        "game": game,
        "date": date,
        "solved": solved,
        "deeds": deeds(**values),
    }


@pytest.fixture
def load(puzzlery, tmp_path):
    def run(site, plays, *flags):
        (tmp_path / "plays.jsonl").write_text("\n".join(map(json.dumps, plays)))
        url = site.settings.database_url
        result = puzzlery("import-plays", "plays.jsonl", *flags, "--database-url", url)
        assert result.exit_code == 0, result.output
        return result

    return run


@pytest.fixture
def other_site(postgres, migrated, database_url, tmp_path):
    """With a database of its own."""
    name = urlsplit(database_url).path.lstrip("/")
    sql(postgres, f"create database {name}_other template {migrated}")
    url = database_url.replace(f"/{name}?", f"/{name}_other?")
    content = write_content(tmp_path / "other", {"augmentations/demo.json": CONFIG})
    with running(Settings(database_url=url, content=content), Clock()) as site:
        yield site
    sql(postgres, f"drop database {name}_other with (force)")


def warnings(result):
    return [line for line in result.stderr.splitlines() if "warning: " in line]


def wipe(site):
    site.sql("delete from transient_deeds")


def test_constants_and_the_context_are_not_taken_for_missing_deeds(start_site, load):
    board = {
        "stableID": "game-demo:mixed",
        "displayName": "Mixed",
        "valueExp": "points * boost + $play.hour + $player.played + $today.solved",
    }
    site = start_site({"names": {"boost": 2}, "leaderboards": [board]})
    result = load(site, [play("ada", 10, points=1)], "--dry-run")
    assert "Plays to import: 1." in result.stdout
    assert warnings(result) == []


def test_a_misspelt_deed_is_named_before_anything_is_written(start_site, load):
    site = start_site(CONFIG)
    plays = [play("ada", 10, frogs=1), play("ada", 11, Points=3, frogs=1)]
    result = load(site, plays, "--dry-run")
    assert result.stdout == "Nothing was written. Plays to import: 2. Already there: 0.\n"
    assert warnings(result) == [
        'plays.jsonl:1:1: warning: No play of demo in this file has "points", which is read by '
        "digits, game-demo:points, game-demo:week, record.",
        'plays.jsonl:2:1: warning: The deed "Points" is not one that demo knows. '
        'Did you mean "points"? Plays that have it: 1.',
    ]
    assert site.sql("select from puzzles") == site.sql("select from players where id > 0") == []
    written = load(site, plays)
    assert warnings(written) == warnings(result)
    assert written.stderr.index("warning") < written.stderr.index("Importing plays")
    assert warnings(load(site, [play("bo", 10, points=1, frogs=1, toads=2)])) == []


def test_a_deed_that_the_game_does_not_declare_is_named(start_site, load):
    site = start_site({"deeds": [{"id": "points"}]})
    line = play("ada", 10, points=1, toads=2)
    line["deeds"].append({"id": "newts", "value": 1, "persist": True})
    newts, toads = warnings(load(site, [line], "--dry-run"))
    assert '"newts" will be wiped' in newts
    assert '"toads" is not one that demo declares or reads' in toads


RIGHT = [
    play("ada", 10, points=1, frogs=1),
    play("bo", 10, points=8, frogs=10),
    play("ada", 11, points=2, frogs=2),
    play("bo", 11, points=4, frogs=20),
    play("ada", 12, points=3, frogs=4),
]


@pytest.mark.parametrize(
    "wrong",
    [
        play("ada", 11, Points=2, frogs=2),
        play("ada", 11, points=9, frogs=500, solved=False),
    ],
    ids=["misspelt", "too high and lost"],
)
@pytest.mark.parametrize("is_wiped", [False, True], ids=["one line", "whole file, deeds wiped"])
def test_replacing_gives_what_the_right_file_alone_would_have(
    start_site, other_site, load, puzzlery, wrong, is_wiped
):
    site = start_site(CONFIG, keep_transient_days=9_000)
    url = site.settings.database_url

    def results():
        token = puzzlery("token", str(ada), "--database-url", url).stdout.strip()
        return [site.client(token).my_stats("demo"), *map(site.sql, RESULTS)]

    load(site, [*RIGHT[:2], wrong, *RIGHT[3:]])
    [(ada,)] = site.sql("select id from players where outside_key = 'ada'")
    before = results()
    if is_wiped:
        wipe(site)
    corrected = RIGHT if is_wiped else [RIGHT[2]]
    count = len(corrected)
    [warning] = warnings(load(site, corrected))
    assert warning.endswith(f"add --replace. Such lines: {3 if is_wiped else 1}.")
    dry = load(site, corrected, "--replace", "--dry-run")
    assert dry.stdout.endswith(f"Already there: 0. To replace: {count}.\n")
    assert results() == before

    replaced = load(site, corrected, "--replace")
    assert replaced.stdout == f"Plays imported: 0. Already there: 0. Replaced: {count}.\n"
    assert warnings(replaced) == []
    after = results()
    assert (after[0].streak, after[0].stats) == (3, {"digits": 123, "frogs": 7})
    verified = puzzlery("verify", "--database-url", url)
    assert verified.exit_code == 0, verified.output

    site = other_site
    url = site.settings.database_url
    load(site, RIGHT)
    assert after == results() != before


def test_a_stat_that_needs_wiped_deeds_keeps_its_value_and_is_named(start_site, load):
    site = start_site(CONFIG)
    load(site, RIGHT)
    wipe(site)
    result = load(site, [play("ada", 11, points=5, frogs=3)], "--replace")
    assert "the player's stat frogs (player " in result.stderr
    stats = (
        "select stats::jsonb from player_stats join players on id = player_id where name = 'ada'"
    )
    assert site.sql(stats) == [({"digits": 153, "frogs": 7},)]
    assert site.sql("select value from site_stats where stable_id = 'total'") == [(38,)]


def test_a_live_or_voided_play_is_never_replaced(start_site, load, puzzlery):
    site = start_site({"leaderboards": [board()]})
    puzzle = site.puzzle()
    [(today,)] = site.sql("select date::text from puzzles")
    load(site, [play("ada", 10, points=1)])
    [(play_id, ada)] = site.sql("select id, player_id from plays")
    site.admin.void_play(play_id)
    token = puzzlery("token", str(ada), "--database-url", site.settings.database_url).stdout.strip()
    finish(site.client(token), puzzle, points=5)
    plays = [play("ada", 10, points=2), play("ada", 10, points=9) | {"date": today}]
    result = load(site, plays, "--replace")
    assert result.stdout == "Plays imported: 0. Already there: 2. Replaced: 0.\n"
    [warning] = warnings(result)
    assert warning.startswith("plays.jsonl:2:1: warning: This player finished this puzzle on this")
    assert standings(site.admin.leaderboard("game-demo:points")) == [(1, "ada", 5)]


def test_what_a_game_persists_is_kept_without_the_file_asking(start_site, load, puzzlery, tmp_path):
    site = start_site({})
    site.admin.save_file("augmentations/wardle.json", '{"deeds": [{"id": "moves", "max": 5}]}')
    site.admin.deploy()
    ada = site.player()
    ada.complete(ada.play(site.puzzle()).id, [{"id": "laps", "value": 1, "persist": True}])
    load(site, [play("bo", 10, game="wardle", moves=3, greens=9), play("bo", 10, laps=4, frogs=1)])
    kept = site.sql("select deeds from completions where imported order by id")
    assert kept == [({"moves": 3},), ({"laps": 4},)]

    table = {"completionTable": [{"title": "Guesses", "persistedDeedID": "moves"}]}
    write_content(tmp_path, {"own/augmentations/wardle.json": table, "deeds.json": deeds(moves=3)})
    flags = "--game", "wardle", "--deeds", "deeds.json", "--content", "own", "--json"
    tried = puzzlery("try", *flags)
    assert json.loads(tried.stdout)["table"] == [{"title": "Guesses", "formatted": "3"}]
    assert tried.stderr == ""


def test_analytics_counts_imported_plays_under_no_revision(start_site, load, puzzlery):
    site = start_site({})
    finish(site.player(), site.puzzle(), points=1)
    [(today,)] = site.sql("select date::text from puzzles")
    load(site, [play(name, 10, points=1) | {"date": today} for name in ("ada", "bo")])
    counts = "select imported, count(*) from analytics.completions group by 1 order by 1"
    assert site.sql(counts) == [(False, 1), (True, 2)]
    days = "--from", today, "--to", today
    at = "--database-url", site.settings.database_url
    asked = puzzlery("query", "demo", "--group", "revision", "--format", "csv", *days, *at)
    assert asked.stdout.split()[1:] == ["1,1", ",2"]
    exported = puzzlery("export", "demo", "--format", "csv", *days, *at).stdout.splitlines()
    assert [row.split(",")[10] for row in exported] == ["revision", "1", "", ""]


def assert_verified(puzzlery, site):
    verified = puzzlery("verify", "--database-url", site.settings.database_url)
    assert verified.exit_code == 0, verified.output


def entries(site):
    return site.sql(
        "select stable_id, extract(day from starts), outside_key, value"
        " from analytics.board_entries join players p on p.id = player_id order by 1, 2, 3"
    )


def test_a_corrected_finish_time_reaches_the_rules_that_read_it(start_site, load, puzzlery):
    clock = board(valueExp="$play.hour + $play.secondsSinceOpen")
    site = start_site({"leaderboards": [clock]})
    line = play("ada", 10, points=1)
    load(site, [line | {"finishedAt": "2025-03-10T09:00:00Z"}])
    load(site, [line | {"finishedAt": "2025-03-10T01:00:00Z"}], "--replace")
    assert entries(site) == [("game-demo:points", 10, "ada", 3_601)]
    assert_verified(puzzlery, site)


def test_replacing_leaves_nothing_for_a_server_to_finish(start_site, load, puzzlery, monkeypatch):
    leave_out_jobs(monkeypatch, "recomputing", "recomputing site stats")
    site = start_site({"leaderboards": [board(valueExp="points + ($player.best.points || 0)")]})
    load(site, [play("ada", 10, points=100), play("ada", 11, points=1)])
    load(site, [play("ada", 10, points=20)], "--replace")
    assert [value for *_, value in entries(site)] == [20, 21]
    assert site.sql("select from recomputations") == []
    assert_verified(puzzlery, site)


@pytest.mark.parametrize("is_scheduled", [False, True], ids=["an import's own", "scheduled"])
def test_a_second_import_does_not_bring_back_voided_plays(start_site, load, is_scheduled):
    site = start_site({"leaderboards": [board()]})
    if is_scheduled:
        site.puzzle(date="2025-03-10")
    plays = [play("ada", 10, points=1)]
    load(site, plays)
    [(puzzle_id,)] = site.sql("select puzzle_id from completions")
    site.admin.void_puzzle(puzzle_id)
    for flags in ((), ("--replace",)):
        again = load(site, plays, *flags)
        assert again.stdout.startswith("Plays imported: 0. Already there: 1.")
        [warning] = warnings(again)
        assert "has been voided" in warning
    assert entries(site) == []
    # A day whose scheduled puzzle was voided can still be given other history.
    load(site, [play("bo", 10, points=2)])
    assert len(entries(site)) == is_scheduled


def test_a_winner_is_a_champion_later_in_the_same_file(start_site, load, puzzlery):
    site = start_site({"leaderboards": [board(championsLeague=True)]})
    days = [("ada", 10, 9), ("bo", 10, 1), ("ada", 11, 8), ("bo", 11, 2)]
    load(site, [play(player, day, points=points) for player, day, points in days])
    assert entries(site)[2:] == [
        ("game-demo:points", 11, "bo", 2),
        ("game-demo:points:champions", 11, "ada", 8),
    ]
    assert_verified(puzzlery, site)
