"""Queries over every game, over players' other days, and over unfinished plays and their moves."""

import datetime as dt
import io
import json
import statistics

import pyarrow.parquet as pq
import pytest

from puzzlery._base.calendar import BEGINNING, Calendar, ZoneChange
from puzzlery._base.wire.query import Query
from puzzlery._features.analytics.query.examples import examples
from puzzlery._features.analytics.query.statement import Statement
from puzzlery._features.analytics.query.wall_clock import wall_time
from support.history import merge
from support.puzzles import slidefive, solve
from support.sites import deeds, finish, sql

GAMES = {f"augmentations/{game}.json": {} for game in ("alpha", "beta", "gamma")}
COUNT = {"n": "count()"}


def table(who, measures, *groups, game=None, days=("2025-02-01", "today"), **parts):
    group_by = {group: group for group in groups}
    result = who.query(game, *days, measures, group_by=group_by, **parts)
    return [tuple(row.values()) for row in result.rows]


def test_a_query_knows_each_players_first_play_and_other_days(start_site, puzzlery, tmp_path):
    site = start_site(files=GAMES)
    played = {
        "old": ["alpha 01-20", "beta 03-01", "alpha 03-02"],
        "ada": ["beta 03-01", "alpha 03-01", "gamma 03-01", "alpha 03-02"],
        "bo": ["beta 03-01", "alpha 03-08"],
        "cy": ["alpha 03-01", "beta 03-01", "alpha 03-09"],
        # Her week is not over, and his next day is today.
        "di": ["alpha 03-09", "alpha 03-10"],
        "ed": ["alpha 03-11", "alpha 03-12"],
    }
    lines = (
        json.dumps({"player": who, "game": game, "date": f"2025-{day}", "deeds": deeds(points=1)})
        for who, plays in played.items()
        for game, day in map(str.split, plays)
    )
    (tmp_path / "past.jsonl").write_text("\n".join(lines))
    database = {"DATABASE_URL": site.settings.database_url}
    assert puzzlery("import-plays", "past.jsonl", env=database).exit_code == 0
    admin = site.admin

    kept = {"new": "count()", "day": "avg($player.cameBackNextDay)"}
    kept |= {"week": "avg($player.cameBackInAWeek)", "known": "count($player.cameBackInAWeek)"}
    by_first_game = [("alpha", 3, 0.5, 0, 1), ("beta", 2, 0.5, 1, 2)]
    assert table(admin, kept, "$player.firstGame", filter="$play.first") == by_first_game
    assert admin.query(None, "2025-03-01", "today", kept).warnings == []
    # The days after the query's last one count, and so do those before its first.
    one_day = ("2025-03-01", "2025-03-01")
    assert table(admin, kept, "$player.firstDate", game="beta", days=one_day) == [
        ("2025-01-20", 1, 1, 1, 1),
        ("2025-03-01", 3, 1 / 3, 2 / 3, 3),
    ]
    assert table(admin, COUNT, "game", "each($player.otherGames)", days=one_day) == [
        ("alpha", "beta", 2),
        ("alpha", "gamma", 1),
        ("beta", "alpha", 2),
        ("beta", "gamma", 1),
        ("beta", None, 2),
        ("gamma", "alpha", 1),
        ("gamma", "beta", 1),
    ]
    wide = "$player.games > 1 && points > 0 && $play.first"
    assert table(admin, COUNT, "$player.games", "game", filter=wide) == [
        (2, "alpha", 1),
        (3, "beta", 1),
    ]
    since = "$player.firstWeek", "$player.weeksSinceFirst", "$player.daysSinceFirst"
    assert table(admin, COUNT, *since, days=("2025-03-10", "2025-03-10")) == [
        ("2025-03-03", 1, 1, 1)
    ]
    flags = "--from 2025-02-01 --to 2025-03-12 --filter $play.first --group $player.firstGame"
    flags += " --measure n=count() --order-by -n --limit 1 --of plays --format csv"
    assert puzzlery("query", *flags.split(), env=database).output.split()[1:] == ["alpha,3"]

    # An archive play belongs to the day on which it was finished, however old its puzzle is.
    late, old = site.player(), site.puzzle("alpha", "2025-02-02")
    late.play(old)
    site.clock.advance(days=1)
    finish(late, site.puzzle("beta"), points=1)
    site.clock.advance(days=1)
    finish(late, old, points=1)
    finish(late, site.puzzle("gamma"), points=1)
    site.clock.advance(days=6)
    finish(late, site.puzzle("gamma"), points=1)
    site.clock.advance(days=3)
    names = "$play.day", "$play.first", "$player.firstGame", "join($player.otherGames)"
    for of in "completions", "plays":
        assert table(admin, kept, *names, days=("2025-02-02", "2025-02-02"), of=of) == [
            ("2025-03-14", False, "beta", "gamma", 1, 0, 1, 1)
        ]


def test_merges_voids_and_deletions_make_no_false_newcomers(start_site):
    site = start_site(files=GAMES | {"variants/alpha/mini.json": {"displayName": "Little One"}})
    alpha, mini = site.puzzle("alpha"), site.puzzle("alpha", variant={"slug": "mini"})
    beta, broken = site.puzzle("beta"), site.puzzle("gamma")
    ada, guest, cheat, leaver, idler = (site.player() for _ in range(5))
    finish(ada, broken, points=1)
    idler.play(broken)
    finish(guest, beta, points=10, time=5)
    finish(guest, alpha, points=20, time=5)
    finish(ada, alpha, points=30, time=10)
    finish(cheat, alpha, points=999)
    finish(cheat, mini, points=40, time=80, solved=False)
    finish(leaver, beta, points=50, time=50)
    idler.play(mini)
    finish(site.admin, site.admin.play_in_staging(alpha).id, points=777)
    site.admin.play(site.admin.play_in_staging(mini).id)
    ada.create_account("ada", "a long enough password")
    merge(guest, ada)
    site.admin.void_play(cheat.play(alpha).id)
    site.admin.void_puzzle(broken)
    leaver.delete_me()
    site.clock.advance(days=3)
    admin = site.admin

    kept = {"new": "sum($play.first)", "known": "count($player.cameBackNextDay)", **COUNT}
    assert table(admin, kept, "$player.account", "$player.firstGame") == [
        (False, "alpha", 1, 1, 1),
        (True, "beta", 1, 2, 2),
        (None, None, 0, 0, 2),
    ]
    shares = {**COUNT, "done": "avg($play.finished)", "won": "avg(solved)", "p": "sum(points)"}
    assert table(admin, shares, "$play.game", "$play.variant", of="plays") == [
        ("alpha", "mini", 2, 0.5, 0, 40),
        ("alpha", None, 2, 1, 1, 50),
        ("beta", None, 2, 1, 1, 60),
    ]
    assert table(admin, COUNT, of="plays", filter="points > 25") == [(3,)]
    names = "$player.games", "$player.cameBackNextDay", "$play.hour", "$play.moves"
    assert table(admin, COUNT, *names, of="plays", filter="$play.abandoned") == [
        (0, False, None, None, 1)
    ]

    measures = {
        "pace": "sum(points) / sum(time)",
        "spread": "round(stddev(points), 6)",
        "floor": "max(count(), 10) - (players())",
        "never": "count() / sum(points > 99)",
        "more": "avg(points) > 29",
    }
    spread = round(statistics.stdev([10, 20, 30, 40, 50]), 6)
    assert table(admin, measures) == [(1, spread, 6, None, 1)]
    by_pace = {"pace": "sum(points) / sum(time)"}
    assert table(admin, by_pace, "game", order_by="-pace", limit=1) == [("beta", 60 / 55)]
    assert table(admin, {"s": "stddev(points)"}, filter="variant == 'mini'") == [(None,)]

    def warnings(where):
        return admin.query(None, "2025-03-12", "today", COUNT, filter=where).warnings

    assert warnings("variant == 'Little One'") == [
        "filter, column 12: No variant has the slug \"Little One\". Did you mean `'mini'`?"
    ]
    assert "Did you mean `'beta'`?" in warnings("includes(['alpha', 'Beta'], $play.game)")[0]
    assert warnings("$play.variant === 'mini' && game != 'beta'") == []
    for where, expected in {
        "includes($player.otherGames, 'Beta')": "Did you mean `'beta'`?",
        "variant == ''": "write `!variant`",
        "date >= '03/12/2025'": "column 9: Dates are compared as text",
        "'2025-3-12' == $player.firstDate": "like `'2025-03-01'`",
        "$play.day == '2025-03'": "like `'2025-03-01'`",
        "month == 'March'": "like `'2025-03'`",
        "date >= 2024-12-20": "Put a date in quotes",
        "$play.abandoned": "ask about `plays`",
    }.items():
        assert expected in warnings(where)[0], where
    assert warnings("date >= '2025-03' && week == '2025-03-10' && month < '2026'") == []


def test_moves_show_wrong_guesses_but_an_analyst_waits_for_the_puzzle_to_close(start_site):
    site = start_site(timezone="Asia/Kolkata", keep_transient_days=30)
    site.sql("update deploys set created_at = '2025-01-01'")
    puzzle = slidefive(site)
    ada, bo, cy, di, analyst = (site.player() for _ in range(5))
    site.admin.set_roles(analyst.id, ["analyst"])
    solve(ada, puzzle, "sloth", "CRATE")
    solve(bo, puzzle, "crate")
    given_up = cy.play(puzzle)
    site.clock.advance(seconds=30)
    cy.move(given_up.id, 0, {"word": "crate"})
    site.admin.save_file("variants/slidefive/new.json", "{}")
    site.admin.deploy()
    site.sql("update deploys set created_at = $1 where revision_id = 2", site.clock())
    di.play(puzzle)
    practice = ada.play(ada.practice("slidefive").id)
    site.sql('insert into moves values ($1, 1, 0, \'{"word": "crate"}\')', practice.id)
    admin, days = site.admin, ("2025-03-12", "2025-03-12")

    guesses = {"n": "count()", "last": "sum($move.last)", "at": "max($move.index)"}
    wrong = {"of": "moves", "filter": "$move.wrong", "order_by": "-n"}
    commonest = [("crate", 3, 1, 1), ("sloth", 1, 0, 0)]
    assert table(admin, guesses, "$move.word", **wrong) == commonest
    misspelt = admin.query(None, *days, {"n": "count(move.wrod)"}, of="moves")
    assert misspelt.warnings == ['measures.n, column 12: No move has `wrod`. Did you mean "word"?']
    [weighted] = admin.query(None, *days, {"t": "avg(time)"}, of="moves").warnings
    assert "once for each of its moves" in weighted
    capitals = admin.query(None, *days, COUNT, of="moves", filter="$move.word == 'CRATE'")
    assert "small letters" in capitals.warnings[0]
    first = {"s": "round(max($move.seconds))"}
    assert table(admin, first, "move.word", of="moves", filter="$move.index == 0") == [
        ("crate", 30),
        ("sloth", 0),
    ]
    assert table(admin, COUNT, "each(words)") == [("crane", 2), ("crate", 2), ("sloth", 1)]
    when = "$play.hour", "floor($play.secondsSinceOpen / 60)", "$play.imported"
    assert table(admin, COUNT, *when) == [(17, 17 * 60 + 30, False, 2)]

    def seen_by_analyst():
        """Everything that could name the answer."""
        file, found = io.BytesIO(), []
        for game in "slidefive", None:
            analyst.export_completions(file, game)
            for of, group in (
                ("moves", "move"),
                ("moves", "$move.word"),
                ("plays", "each(words)"),
                ("completions", "deeds['words'][moves - 1]"),
                ("completions", "includes(words, 'crane') ? 'crane' : ''"),
            ):
                parts = {"game": game, "of": of, "group_by": {"g": group}, "measures": COUNT}
                query = Query(first=days[0], last=days[1], **parts)
                found.append(str(analyst.run_query(query).rows))
            for of, mode in (
                ("moves", "mode($move.wrong ? undefined : $move.word)"),
                ("completions", "mode(words[moves - 1])"),
            ):
                found.append(str(analyst.query(game, *days, {"m": mode}, of=of).rows))
            analyst.export_query(exported := io.BytesIO(), query)
            found += [exported.getvalue().decode(), file.getvalue().decode()]
            file = io.BytesIO()
        return {"crane" in each for each in found}

    # A daily play can be finished until two hours into the next day.
    site.clock.advance(hours=8)
    assert seen_by_analyst() == {False}
    assert "still open" in analyst.query(None, *days, COUNT, of="moves").warnings[0]
    assert table(analyst, {"m": "sum(moves)"}) == [(5,)]
    admin.export_completions(file := io.BytesIO(), "slidefive")
    assert b"crane" in file.getvalue()
    site.clock.advance(hours=1)
    assert seen_by_analyst() == {True}
    assert table(analyst, guesses, "$move.word", **wrong) == commonest

    stopped = {"of": "plays", "filter": "$play.abandoned", "days": days}
    assert table(analyst, COUNT, "$play.moves", "revision", **stopped) == []
    site.clock.advance(hours=16)
    assert table(analyst, COUNT, "$play.moves", "revision", **stopped) == [(0, 2, 1), (1, 1, 1)]
    last = "$play.abandoned && $move.last"
    assert table(analyst, COUNT, "move.word", of="moves", filter=last) == [("crate", 1)]
    [ready] = (q for q in examples(dt.date(2025, 3, 14), ["slidefive"]).values() if q.of == "moves")
    by_move = [(1, 3, 1 / 3, "crate"), (2, 2, 0, "crate"), (3, 1, 0, None)]
    assert [tuple(row.values()) for row in analyst.run_query(ready).rows] == by_move


def test_a_mode_keeps_its_kind_when_it_is_sorted_saved_and_exported(start_site):
    site = start_site({})
    for date, words in {"2025-03-10": ["a", "=1", "=1"], "2025-03-11": ["b", "a"]}.items():
        puzzle = site.puzzle(date=date)
        for word in words:
            finish(site.player(), puzzle, word=word, time=len(word) - 1, solved=word != "=1")
    finish(site.player(), site.puzzle(), points=1)
    measures = {"w": "mode(word)", "won": "mode(solved)", "pace": "mode(6 / time)"}
    parts = {"group_by": {"d": "date"}, "measures": measures, "order_by": "-w", "intervals": True}
    site.admin.save_query("Modes", Query(first="2025-03-10", last="today", **parts))
    [saved] = site.admin.saved_queries()
    warnings = site.admin.export_query(file := io.BytesIO(), saved.query)
    assert file.getvalue().decode("utf-8-sig").split() == [
        "d,w,won,pace",
        "2025-03-11,a,true,",
        "2025-03-10,'=1,false,6",
        "2025-03-12,,true,",
    ]
    assert [warning.endswith("dividing by 0. There are 3.") for warning in warnings] == [True]
    site.admin.export_query(file := io.BytesIO(), saved.query, format="parquet")
    assert pq.read_table(file).to_pylist() == site.admin.run_query(saved.query).rows


def test_a_play_begun_before_the_querys_days_makes_nobody_old_until_it_counts(start_site):
    site = start_site(files=GAMES)
    old, slow, idle, cheat = players = [site.player() for _ in range(4)]
    early = site.puzzle("alpha", date="2025-03-01")
    plays = [player.play(early).id for player in players]
    for player in old, cheat:
        finish(player, early, points=1)
    site.admin.void_play(plays[-1])
    site.clock.advance(days=1)
    daily = site.puzzle("beta")
    for player in players:
        finish(player, daily, points=1)
    site.clock.advance(days=1)
    slow.complete(plays[1], deeds(points=1))

    firsts = table(site.admin, COUNT, "player", days=("2025-03-13", "today"), filter="$play.first")
    assert firsts == [(player.id, 1) for player in (slow, idle, cheat)]


def test_only_a_refereed_games_words_are_secret_and_what_0_1_showed_is_not(start_site):
    site = start_site(files=GAMES)
    analyst, best = site.player(), {"id": "best-word", "value": 5, "textRepresentation": "CRANE"}
    site.admin.set_roles(analyst.id, ["analyst"])
    finish(site.admin, site.puzzle("alpha"), best, words=["sloth"])

    def sees(who, game):
        """The best word and the list, each in an export and in a query."""
        warnings = who.export_completions(file := io.BytesIO(), game)
        for word, deed in (b"CRANE", "bestWordText"), (b"sloth", "words"):
            named = "".join(warnings).partition("these deeds:")[2].partition(".")[0]
            assert (deed in named) == (word not in file.getvalue())
        return [
            (word.encode() in file.getvalue(), table(who, COUNT, group, game=game))
            for word, group in (("CRANE", "bestWordText"), ("sloth", "each(words)"))
        ]

    def becomes(game, rules_version):
        site.sql("update puzzles set game = $1, rules_version = $2", game, rules_version)
        for each in "completions", "deed_names":
            site.sql(f"update {each} set game = $1", game)

    best_word, words, hidden = (True, [("CRANE", 1)]), (True, [("sloth", 1)]), (False, [])
    assert sees(analyst, "alpha") == [best_word, words]
    for game in "balda", "spelltower":
        becomes(game, 1)
        assert sees(analyst, game) == [best_word, hidden]
    # A site may have a reported game of its own by this name.
    becomes("wordbind", None)
    assert sees(analyst, "wordbind") == [best_word, words]
    becomes("wordbind", 1)
    assert sees(analyst, "wordbind") == [hidden, hidden]
    assert table(analyst, COUNT, "bestWord", game="wordbind") == [(5, 1)]
    assert sees(site.admin, "wordbind") == [best_word, words]


def test_deeds_called_game_and_move_are_still_read_by_those_names(start_site):
    site = start_site({"deeds": [{"id": "game"}, {"id": "move"}]})
    finish(site.player(), site.puzzle(date="2025-03-01"), points=1)
    finish(site.player(), site.puzzle(), game=3, move=4)
    names = "game", "move", "$play.game"
    assert table(site.admin, COUNT, *names, game="demo")[0] == (3, 4, "demo", 1)
    without = ("2025-03-01", "2025-03-01")
    assert table(site.admin, COUNT, *names, game="demo", days=without) == [(None, None, "demo", 1)]


@pytest.mark.parametrize("zones", [["CET"], ["Pacific/Auckland", "America/New_York", "EET"]])
def test_sql_tells_the_time_as_the_calendar_does(zones, migrated, database_url):
    start = dt.datetime(2025, 3, 28, 14, tzinfo=dt.UTC)
    calendar, statement = Calendar("UTC", None), Statement()
    changes = [BEGINNING, start, start + dt.timedelta(days=1)]
    calendar.set_zones(list(map(ZoneChange, changes, zones)))
    moments = [start + dt.timedelta(hours=hour) for hour in range(-24, 72)]
    listed = statement.parameter(moments, "timestamptz[]")
    query = f"select {wall_time(calendar, statement, 'moment')} from unnest({listed}) moment"
    query, parameters = statement.numbered(query)
    told = [wall for (wall,) in sql(database_url, query, *parameters)]
    assert told == list(map(calendar.event_time, moments))
