import json

import pytest

from support.served import wait_until
from support.sites import board, deeds, standings

CONFIG = {
    "leaderboards": [board()],
    "userAggregateStats": [{"stableID": "digits", "valueExp": "(prior || 0) * 10 + deeds.points"}],
}


def line(player, date, points, **more):
    play = {"player": player, "game": "demo", "date": date, "deeds": deeds(points=points), **more}
    return json.dumps(play, ensure_ascii=False)


@pytest.fixture
def site(start_site):
    return start_site(CONFIG)


@pytest.fixture
def load(site, puzzlery, tmp_path):
    def run(*lines, flags=(), encoding="utf-8", ending="\n"):
        (tmp_path / "plays.jsonl").write_bytes(ending.join(lines).encode(encoding))
        return puzzlery(
            "import-plays", "plays.jsonl", *flags, "--database-url", site.settings.database_url
        )

    return run


def test_history_counts_on_its_dates_in_order_and_only_once(site, load, puzzlery):
    lines = [line("ada", f"2025-03-{day}", day - 9) for day in (12, 10, 11)]
    assert load(*lines).stdout == "Plays imported: 3. Already there: 0.\n"
    assert load(*lines, line(7, "2025-03-10", 5)).stdout == "Plays imported: 1. Already there: 3.\n"
    page = site.admin.leaderboard("game-demo:points", "2025-03-10")
    assert standings(page) == [(1, "7", 5), (2, "ada", 1)]
    ada = page.entries[1].player.id
    token = puzzlery("token", ada, "--database-url", site.settings.database_url).stdout.strip()
    stats = site.client(token).my_stats("demo")
    assert (stats.played, stats.streak, stats.stats) == (3, 3, {"digits": 123})


def test_players_are_matched_by_their_key_and_never_by_name(site, load):
    site.player("ada")
    load(line("ada", "2025-03-10", 1), line("other", "2025-03-10", 2, name="ada"))
    assert site.sql("select count(*) from players where name = 'ada'") == [(3,)]


def test_the_earlier_finisher_is_listed_first_whichever_file_they_came_in(site, load):
    load(line("late", "2025-03-10", 1, finishedAt="2025-03-10T10:00:00Z"))
    load(line("early", "2025-03-10", 1, finishedAt="2025-03-10T11:00:00+02:00"))
    page = site.admin.leaderboard("game-demo:points", "2025-03-10")
    assert standings(page) == [(1, "early", 1), (1, "late", 1)]


def test_a_play_goes_to_the_scheduled_puzzle_unless_it_names_another(site, load):
    first, second = (site.puzzle(date="2025-03-10") for _ in range(2))
    keys = [{}, {"puzzle": second}, {"puzzle": "extra"}]
    for _ in range(2):
        load(*(line("ada", "2025-03-10", 1, **key) for key in keys))
    puzzles = [puzzle.id for puzzle in site.admin.daily("2025-03-10").puzzles]
    assert puzzles[:2] == [first, second]
    assert [site.admin.puzzle_stats(puzzle).completions for puzzle in puzzles] == [1, 1, 1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_loads_however_it_was_saved(site, load, encoding):
    load(line("Zoë", "2025-03-10", 1), "", "", encoding=encoding, ending="\r\n")
    assert standings(site.admin.leaderboard("game-demo:points", "2025-03-10")) == [(1, "Zoë", 1)]


def test_a_new_sites_kept_plans_read_rows_in_proportion_to_the_plays(site, load):
    plays = 3_000
    load(*(line(f"p{n}", "2025-03-10", n) for n in range(plays)))
    counts = "select sum(idx_tup_read) from pg_stat_user_indexes where relname = 'plays'"
    wait_until(lambda: site.sql(counts)[0][0] >= 2 * plays)
    assert site.sql(counts)[0][0] < 6 * plays


def test_every_bad_line_is_named_and_nothing_is_written(site, load):
    result = load(
        line("ada", "2025-03-10", 1),
        line("ada", "10/03/2025", 1),
        line("ada", "2999-01-01", 1),
        line("ada", "2025-03-10", "many"),
        line("ada", "2025-03-10", 1, game="dmeo"),
        '{"player": "ada"',
    )
    errors = [each for each in result.stderr.splitlines() if ": error: " in each]
    causes = ["date", "today", "deeds[0].value", '"demo"', "JSON"]
    assert (result.exit_code, len(errors)) == (1, len(causes))
    for number, (error, cause) in enumerate(zip(errors, causes, strict=True), 2):
        assert error.startswith(f"plays.jsonl:{number}:")
        assert cause in error
    assert site.sql("select from puzzles") == site.sql("select from plays") == []


def test_a_second_play_of_one_puzzle_is_named_unless_it_is_the_same_line(site, load):
    result = load(*(line("ada", "2025-03-10", points) for points in (5, 5, 900)))
    [warning] = [each for each in result.stderr.splitlines() if "warning" in each]
    assert warning.startswith("plays.jsonl:3:1: warning: Line 1 has")


def test_a_daily_lists_an_imports_empty_puzzle_last_and_marks_it(site, load):
    load(line("ada", "2025-03-10", 1))
    real = site.puzzle(date="2025-03-10")
    listed = site.admin.daily("2025-03-10").puzzles
    assert [(each.id == real, each.imported) for each in listed] == [(True, False), (False, True)]
