import datetime as dt
import json
import math
import statistics
from collections import Counter
from random import Random

import pytest

import puzzlery_expr as expr
from puzzlery._base.errors import InvalidError
from puzzlery._base.wire.query import Query
from puzzlery._features.analytics.query import execution, modes, planning
from puzzlery._features.analytics.query.statement import Statement
from puzzlery._features.analytics.query.values import Value
from puzzlery._features.analytics.sessions import reading
from puzzlery._features.operations import day_change
from puzzlery.client import ApiError
from support.sites import finish, sql

TODAY = "2025-03-12"


def ask(site, measures, **parts):
    return site.admin.query("demo", "2025-03-01", "today", measures, **parts)


def refusal(site, measures, **parts):
    with pytest.raises(ApiError) as caught:
        ask(site, measures, **parts)
    return caught.value


def test_a_query_filters_groups_and_measures_the_plays_that_count(start_site):
    site = start_site({}, files={"variants/demo/mini.json": {}})
    ada, bo, cheat = site.player(), site.player(), site.player()
    old = site.puzzle(date="2025-03-09")
    plain, mini = site.puzzle(), site.puzzle(variant={"slug": "mini"})
    finish(ada, old, points=1, time=5)
    finish(ada, plain, points=10, time=40, hints=0)
    finish(bo, plain, points=30, time=0, solved=False)
    finish(ada, mini, points=50, time=10, hints=2)
    finish(cheat, plain, points=999)
    site.admin.void_play(cheat.play(plain).id)
    finish(site.admin, site.admin.play_in_staging(plain).id, points=777)

    measures = {
        "n": "count()",
        "who": "players()",
        "hinted": "count(hints)",
        "days": "distinct(date)",
        "total": "sum(points)",
        "won": "avg(solved)",
        "low": "min(time)",
        "high": "max(max(points, time))",
        "middle": "median(points)",
        "top": "percentile(points, 0.75)",
    }
    [row] = ask(site, measures).rows
    assert list(row.items()) == list(
        zip(measures, [4, 2, 2, 2, 91, 0.75, 0, 50, 20, 35], strict=True)
    )
    groups = {"d": "weekday", "v": "variant", "w": "week", "m": "month", "a": "archive"}
    assert [list(row.values()) for row in ask(site, {"n": "count()"}, group_by=groups).rows] == [
        ["Wednesday", "mini", "2025-03-10", "2025-03", False, 1],
        ["Wednesday", None, "2025-03-10", "2025-03", False, 2],
        ["Sunday", None, "2025-03-03", "2025-03", True, 1],
    ]
    where = f"date == '{TODAY}' && weekday == 'Wednesday' && puzzle == {plain} && revision == 1"
    paced = ask(site, {"pace": "avg(points / time)"}, filter=where)
    assert paced.rows == [{"pace": 0.25}]
    assert "not a finite number, as after dividing by 0. There are 1." in paced.warnings[0]
    assert ask(site, {"n": "count()", "s": "sum(time)"}, filter="points > 99").rows == [
        {"n": 0, "s": None}
    ]
    assert ask(site, {"n": "distinct(absent)"}, filter="points > 99").rows == [{"n": 0}]
    assert ask(site, {"n": f"max(avg({'points, ' * 150}points))"}).rows == [{"n": 50}]
    assert "`sum` counts only true" in ask(site, {"n": "count(hints == 0)"}).warnings[0]


def test_a_result_says_where_a_transient_deed_is_gone(start_site):
    site = start_site({})
    ada = site.player()
    finish(ada, site.puzzle(), frogs=3, date=7)
    assert ask(site, {"frogs": "sum(frogs + deeds.date)"}).rows == [{"frogs": 10}]
    assert ask(site, {"frogs": "sum(frogs)"}).wiped == []
    finish(site.admin, site.admin.play_in_staging(site.puzzle()).id, frogs="many")
    site.sql("analyze")
    assert ask(site, {"n": "count()"}, filter="frogs > 2").rows == [{"n": 1}]
    site.clock.advance(days=2)
    site.run(day_change.catch_up)
    finish(ada, site.puzzle(), frogs=4)
    result = ask(site, {"frogs": "sum(frogs)"})
    assert result.rows == [{"frogs": 4}]
    assert [(d.name, str(d.first), str(d.last)) for d in result.wiped] == [("frogs", TODAY, TODAY)]
    assert "wiped from plays dated 2025-03-12" in result.warnings[0]
    assert ask(site, {"n": "sum(points)"}).warnings == []


def test_each_mistake_is_refused_by_name_and_place(start_site, monkeypatch):
    declared = [{"id": "words-found"}, {"id": "runs", "type": "list"}, {"id": "w", "type": "text"}]
    site = start_site({"deeds": declared})
    finish(site.player(), site.puzzle(), points=1e300, words_found=1, runs=[1], w="a")
    finish(site.player(), site.puzzle(), points=2)
    for source, expected in {
        "avg(wordsFuond)": "column 5: The game declares no deed `wordsFuond`. Did you mean `wordsF",
        "avg(words-found)": "write `wordsFound`",
        "avg(puzle)": "Did you mean `puzzle`?",
        "points": "A measure sums up the plays",
        "mediam(time)": 'Did you mean "median"',
        "mean(time)": 'Did you mean "avg"',
        "count(*)": "Write `count()`",
        "count(distinct player)": "`distinct(x)`",
        "min(date)": "column 5: `min` needs a number, and this is text",
        "sum(game == demo)": "Did you mean `'demo'`, in quotes?",
        "sum(points) / time": "column 15: `time` is outside any aggregate",
        "count() + 'st'": "must be a number",
        "mode(w) + 1": "column 1: This `mode` may be text, so it must be the whole",
        "count() / mode(solved ? w : 1)": "column 11: This `mode` may be text",
        "max(mode(date), 1)": "column 5: This `mode` may be text",
        "mode(runs)": "column 6: `mode` cannot take a list",
        "mode(sort(runs))": "group by `each(…)`",
        "avg(mode(time))": "column 5: `mode` sums up many plays",
        "avg($plyer.games)": "Did you mean `$player`?",
        "mode(each(runs))": "column 6: `each` takes one list, and is the whole of its group",
        "count() + each(runs)": "column 11: `each` takes one list",
        "mode()": "written like this: mode(weekday)",
        "sum(points) /\n avg(tmie)": "line 2, column 6",
        "+".join(["count()"] * 21): "20 aggregates at most",
        "avg($player.streak)": "streak",
        "avg($move.index)": "only in a query of moves",
        "count(move.word)": "only in a query of moves",
        "avg(hour)": "Did you mean `$play.hour`?",
        "sum($play.weekday == 'Mon')": "weekday",
        "sum(points": "never closed",
        "sum(points +)": "column",
        "sum(points], [time)": "column",
        "max(points, time)": "written like this: max(points)",
        "percentile(time, 90)": "column 18: Give a number from 0 to 1",
        "sum(runs * 2)": "cannot use `runs`: it is a list",
        "distinct(upper(w))": "cannot use `upper(w)`",
        "sum(any(runs, n => lower(n) == 'a'))": "column 20: A query cannot use `lower(n)`",
        "sum(count(solved ? sort(runs) : runs))": "cannot use `sort(runs)`: it is a list",
        "count(runs[w])": "a numbered item",
        "count(" + "map(runs, n => " * 14 + "n" + ")[0]" * 14 + ")": "too many steps",
        "distinct(w + '\\u0000')": "NUL",
        "count(deeds['\\u0000'])": "NUL",
        "count(deeds['\\ud800'])": "half a character",
        "sum(time < null)": "never `null`",
        "sum(weekday == 6)": "weekday",
        "sum(" + "+".join(["time"] * 700) + ")": "2,000",
    }.items():
        error = refusal(site, {"m": source})
        assert (error.status, error.field) == (
            422,
            "measures" if "steps" in expected else "measures.m",
        )
        assert expected in error.detail, source
    count = {"n": "count()"}
    assert "never pass" in refusal(site, count, filter="'yes'").detail
    assert refusal(site, count, group_by={"n": "date"}).field == "measures.n"
    assert "write `each(…)`" in refusal(site, count, group_by={"r": "runs"}).detail
    assert "needs a list" in refusal(site, count, group_by={"r": "each(points)"}).detail
    assert "whole of its group" in refusal(site, count, group_by={"r": "each(runs) + 1"}).detail
    assert "column 5: `each` takes" in refusal(site, count, group_by={"r": "1 + each(runs)"}).detail
    assert "with `any`" in refusal(site, count, filter="each(runs) == 1").detail
    assert "column 8: `median` sums up" in refusal(site, count, filter="time > median(time)").detail
    assert refusal(site, count, order_by="-m").field == "orderBy"
    assert "beyond 1e308" in refusal(site, {"n": "sum(points * points)"}).detail
    assert ask(site, {"n": "sum(points * points)"}, filter="points < 9").rows == [{"n": 4}]
    wide = {f"m{n}": f"sum({'+'.join([f'time*{n}'] * 40)})" for n in range(20)}
    assert "too many steps" in refusal(site, wide).detail
    monkeypatch.setattr(execution, "MAX_ROWS", 1)
    assert "over 1 rows" in refusal(site, count, group_by={"p": "puzzle"}).detail
    hostile = {"'; drop table plays; --": 'w + "\'; -- $1 v0"'}
    assert ask(site, count, filter="w == 'a'", group_by=hostile).rows == [
        {"'; drop table plays; --": "a'; -- $1 v0", "n": 1}
    ]


def test_only_analysts_query_and_they_share_what_they_save(start_site):
    site = start_site({})
    ada = site.player()
    query = Query(
        game="demo", first=TODAY, last="today", measures={"z": "count()", "a": "players()"}
    )
    with pytest.raises(ApiError, match="403"):
        ada.query("demo", TODAY, TODAY, query.measures)
    site.admin.set_roles(ada.id, ["analyst"])
    ada.save_query("Who? 100%", query)
    with pytest.raises(ApiError, match="sums up"):
        ada.save_query(
            "Who? 100%", Query(game="demo", first=TODAY, last=TODAY, measures={"a": "1"})
        )
    [saved] = site.admin.saved_queries()
    assert (saved.name, saved.query, list(saved.query.measures)) == ("Who? 100%", query, ["z", "a"])
    assert ada.run_query(saved.query) == ada.run_query(query)
    of_all = Query(first=TODAY, last=TODAY, of="moves", measures={"n": "count()"}, limit=5)
    ada.save_query(saved.name, of_all)
    assert ada.saved_queries()[0].query == of_all
    assert site.api("GET", "/analytics/queries", ada).json()["queries"][0]["query"]["game"] == ""
    ada.delete_query(saved.name)
    assert ada.saved_queries() == []


def test_analysts_have_a_time_limit_and_a_replica_that_is_away_stops_no_play(start_site):
    site = start_site({})

    async def dawdle(inner):
        async with reading(inner) as connection:
            assert await connection.fetchval("show statement_timeout") == "15s"
            await connection.execute("set local statement_timeout = 20; select 1")
            await connection.execute("select pg_sleep(5)")

    with pytest.raises(InvalidError, match="the limit"):
        site.run(dawdle)
    absent = site.settings.database_url.replace("/test_", "/absent_")
    other = start_site({}, replica_url=absent)
    assert finish(other.player(), other.puzzle(), points=1).kind == "daily"
    body = {"game": "demo", "from": TODAY, "to": TODAY, "measures": {"n": "count()"}}
    assert other.api("POST", "/analytics/query", other.admin, json=body).status_code == 503


NUMBERS = [0, 1, -1, 2, 10, 0.5, -2.5, 0.1, 1.005, 60, 123456.789, 1e21, 1e-7]
TEXTS = ["", "a", "B", "10", " 2.5 ", "0x1f", "true", "é", "😀", "\uff5e", "NaN", "-Infinity"]
DEEDS = {"points": NUMBERS, "time": NUMBERS, "w": TEXTS, "b": [True, False]}
DEEDS["any"] = [*NUMBERS, *TEXTS, True, False]
OPERATORS = "+ + + - * / % < <= > >= == != === !== && || ??".split()  # noqa: SIM905
CALLS = {"abs": 1, "round": 1, "floor": 1, "ceil": 1, "sqrt": 1, "clamp": 3, "includes": 2}


def expression(random, depth):
    def part():
        return expression(random, depth - 1)

    if depth == 0 or random.random() < 0.1:
        literal = expr.to_text(random.choice([*DEEDS["any"], expr.UNDEFINED, None]))
        return random.choice([*DEEDS, *DEEDS, "absent", "solved", *[f"({literal})"] * 4])
    name, count = random.choice(list(CALLS.items()))
    return random.choice(
        [
            *[lambda: f"({part()} {random.choice(OPERATORS)} {part()})"] * 8,
            lambda: f"({random.choice('+-!')}{part()})",
            lambda: f"({part()} ? {part()} : {part()})",
            lambda: f"{name}({', '.join(part() for _ in range(count))})",
            lambda: f"{random.choice(['min', 'max', 'sum', 'avg', 'count'])}({part()}, {part()})",
            lambda: f"{random.choice(['sum', 'count'])}([{part()}])",
            lambda: f"round({part()}, {random.choice([-1, 1, 2, 'time'])})",
            lambda: f"round(log({part()}{random.choice(['', ', 10', ', 2', ', time'])}), 9)",
            lambda: f"includes([{part()}, {part()}], {part()})",
            lambda: f"({part()}).length",
        ]
    )()


def shown(value):
    """With its kind, since True == 1."""
    is_number = type(value) in (int, float)
    if value is expr.UNDEFINED or (is_number and not math.isfinite(value)):
        value = None
    return type(value) is bool, value


def commonest(values):
    """Of those that tie, the least: numbers come before text, and text before false and true."""
    counts = Counter(each for each in map(shown, values) if each[1] is not None)

    def rank(each):
        is_boolean, value = each
        return -counts[each], is_boolean, type(value) is str, value

    return min(counts, key=rank, default=shown(None))


def test_a_tie_for_commonest_does_not_depend_on_the_locale(migrated, database_url):
    texts = """select unnest('{a,B}'::text[]) collate "en-x-icu" as t, null::float8 as n"""
    assert sql(database_url, f"select min(t) from ({texts}) rows")[0][0] == "a"
    for parts in {"text": "t"}, {"number": "n", "text": "t"}:
        mode = modes.commonest(Statement(), Value(parts))["text"]
        assert sql(database_url, f"select {mode} from ({texts}) rows")[0][0] == "B"


def test_any_expression_means_in_sql_what_it_means_to_the_evaluator(start_site, monkeypatch):
    # The checker would refuse most of these as nonsense, but their meaning must still agree.
    monkeypatch.setattr(planning, "check", lambda *_: ())
    site, random = start_site({}), Random(8)
    ada, scopes = site.player(), {}
    for _ in range(40):
        deeds = {name: random.choice(values) for name, values in DEEDS.items()}
        scope = {name: value for name, value in deeds.items() if random.random() < 0.8}
        scope["solved"] = random.random() < 0.5
        scopes[puzzle := site.puzzle()] = scope
        finish(ada, puzzle, **scope)

    outcomes = Counter()
    for _ in range(150):
        source, where = expression(random, random.choice([1, 2, 3])), expression(random, 2)
        value_of, test = expr.compile(source).evaluate, expr.compile(where).evaluate
        passing = [p for p, s in scopes.items() if type(v := test(s)) is not str and v and v > 0]
        # Text shows infinities, NaN and every digit.
        groups = {"p": "puzzle", "value": source, "text": f"'' + {source}"}
        try:
            rows = ask(site, {"passes": f"count({source})"}, group_by=groups).rows
            measures = {"n": "count()", "m": f"median({source})", "mode": f"mode({source})"}
            [total] = ask(site, measures, filter=where).rows
        except ApiError as error:
            outcomes["null" if "never `null`" in error.detail else (source, where, str(error))] += 1
            continue
        outcomes["compared"] += 1
        for row in rows:
            scope = scopes[row["p"]]
            assert shown(row["value"]) == shown(value_of(scope)), (source, scope)
            assert row["text"] == expr.compile(groups["text"]).evaluate(scope), (source, scope)
        mode = commonest(value_of(scopes[p]) for p in passing)
        assert shown(total.pop("mode")) == mode, (source, where)
        numbers = [expr.compile(f"({source}) * 1").evaluate(scopes[p]) for p in passing]
        finite = [n for n in numbers if n is not expr.UNDEFINED and math.isfinite(n)]
        median = pytest.approx(statistics.median(finite)) if finite else None
        assert (len(rows), total) == (40, {"n": len(passing), "m": median}), (source, where)
    assert outcomes.keys() <= {"compared", "null"}
    assert outcomes["compared"] > 135


WORDS = ["", "a", "quiz", "aqua", "B", "10", "é", "\uff5e", "😀"]
LISTS = {"words": WORDS, "runs": NUMBERS, "mixed": [*DEEDS["any"][::3], True, False]}
OF_THE_PLAY = ["$play.hour", "$play.game", "$play.weekday", "$play.date", "$play.archive"]
OF_THE_PLAY += ["$play.secondsSinceOpen", "$play.solved", "$play.imported", "($play.variant ?? 1)"]
OF_THE_PLAY += ["($play.variant === 'mini')", "$move.index", "$move.seconds", "move.n", "move.to.n"]


def a_list(random, depth, items):
    if depth <= 0:
        return random.choice([*LISTS, *LISTS, "move.path", "absent", "w", "['b', 2, 'a', 2]"])
    inner, name = a_list(random, depth - 1, items), f"x{len(items)}"
    return random.choice(
        [
            f"filter({inner}, {name} => {of_lists(random, depth - 1, [*items, name])})",
            f"map({inner}, {name} => {of_lists(random, depth - 1, [*items, name])})",
            f"{random.choice(['unique', 'sort'])}({inner})",
            f"reverse(sort({inner}))",
            f"reverse({random.choice([*LISTS, 'move.path'])})",
            f"letters({of_lists(random, 0, items)})",
            f"[{of_lists(random, 0, items)}, {of_lists(random, 0, items)}]",
        ]
    )


def of_lists(random, depth, items=()):
    """A plain value. `items` are the parameters of the arrows that it is inside."""
    if depth <= 0:
        return random.choice(
            random.choice([[*DEEDS, "'a'", "2"], OF_THE_PLAY, *[items] * 2 * len(items)])
        )

    def part(*more):
        return of_lists(random, depth - 1, [*items, *more])

    listed, name = (
        a_list(random, depth - random.choice([0, 1]) - bool(items), items),
        f"x{len(items)}",
    )
    return random.choice(
        [
            lambda: f"({part()} {random.choice(OPERATORS)} {part()})",
            lambda: f"{random.choice(['any', 'all'])}({listed}, {name} => {part(name)})",
            lambda: f"{random.choice(['min', 'max', 'sum', 'avg', 'count'])}({listed})",
            lambda: f"{random.choice(['min', 'sum', 'avg', 'count'])}({part()}, {listed})",
            lambda: f"join({listed}, {random.choice([part(), repr('-')])})",
            lambda: f"join({listed})",
            lambda: f"includes({listed}, {part()})",
            lambda: f"{listed}.length",
            lambda: f"sort({listed})[{random.choice(['0', '1', 'time', '$move.index'])}]",
            lambda: (
                f"{random.choice(['runs', 'mixed', 'move.path'])}[{random.choice(['0', 'time'])}]"
            ),
            lambda: f"{random.choice(['startsWith', 'endsWith'])}({part()}, {part()})",
            lambda: f"reverse({of_lists(random, 0, items)})",
            lambda: f"({random.choice([*LISTS, 'move.to', 'move.path'])} ? {part()} : {part()})",
        ]
    )()


def test_lists_moves_and_measures_mean_in_sql_what_they_mean_to_the_evaluator(
    start_site, monkeypatch
):
    monkeypatch.setattr(planning, "check", lambda *_: ())
    site, random = start_site({}, files={"variants/demo/mini.json": {}}), Random(22)
    ada, scopes = site.player(), {}
    for number in range(24):
        deeds = {name: random.choice(values) for name, values in DEEDS.items()}
        deeds |= {
            name: random.choices(items, k=random.randrange(5)) for name, items in LISTS.items()
        }
        scope = {name: value for name, value in deeds.items() if random.random() < 0.85}
        date, variant = random.choice([TODAY, "2025-03-08"]), random.choice(["mini", None])
        puzzle = site.puzzle(date=date, **({"variant": {"slug": variant}} if variant else {}))
        site.clock.advance(minutes=25)
        finish(ada, puzzle, solved=number % 2 == 0, **scope)
        [(play_id, at)] = site.sql(
            "select play_id, finished_at from completions where puzzle_id = $1", puzzle
        )
        opened = dt.datetime.fromisoformat(f"{date}T00:00Z")
        play = {"game": "demo", "variant": variant, "date": date, "weekday": f"{opened:%A}"}
        play |= {"hour": at.hour, "secondsSinceOpen": (at - opened).total_seconds()}
        play |= {"solved": number % 2 == 0, "archive": date != TODAY, "imported": False}
        move = {"n": random.choice(DEEDS["any"]), "to": {"n": number}}
        move["path"] = random.choice([random.choices(LISTS["mixed"], k=3), [], 7])
        move = {name: value for name, value in move.items() if random.random() < 0.85}
        made = {"index": number % 3, "seconds": number / 4}
        insert = (
            "insert into moves (play_id, index, seconds, move) values ($1, $2, $3, $4::text::jsonb)"
        )
        site.sql(insert, play_id, *made.values(), json.dumps(move))
        scopes[puzzle] = scope | {"$play": play, "$move": made, "move": move}

    nested = ["words[0].length", "join(map(filter(words, x => x.length != 2), x => x[0]))"]
    nested += ["count(filter([move.to, move.path], x => x))", "count(unique([move.to, move.path]))"]
    drawn = [of_lists(random, random.choice([1, 2])) for _ in range(240)]
    for source in [*nested, *drawn]:
        groups = {"p": "puzzle", "value": source, "text": f"'' + {source}"}
        rows = ask(site, {"n": "count()"}, group_by=groups, of="moves").rows
        value_of, text_of = (expr.compile(groups[name]).evaluate for name in ("value", "text"))
        found = {row["p"]: (shown(row["value"]), row["text"]) for row in rows}
        assert found == {p: (shown(value_of(s)), text_of(s)) for p, s in scopes.items()}, source

    # Small groups have many ties. With intervals, the statement has another shape.
    for place, source in enumerate([*OF_THE_PLAY, "any", "b", *drawn[:40]]):
        measures = {"mode": f"mode({source})", "mean": "avg($move.seconds)"}
        parts = {"group_by": {"i": "$move.index"}, "of": "moves", "intervals": place % 2 == 1}
        value_of = expr.compile(source).evaluate
        assert [shown(row["mode"]) for row in ask(site, measures, **parts).rows] == [
            commonest(value_of(s) for s in scopes.values() if s["$move"]["index"] == index)
            for index in range(3)
        ], source

    for source in (a_list(random, 1, ()) for _ in range(20)):
        rows = ask(site, {"n": "count()"}, group_by={"item": f"each({source})"}, of="moves").rows
        listed = (expr.compile(source).evaluate(scope) for scope in scopes.values())
        items = (
            item for each in listed for item in (each if type(each) is list and each else [None])
        )
        assert {shown(row["item"]): row["n"] for row in rows} == Counter(map(shown, items)), source

    seconds = [scope["$move"]["seconds"] for scope in scopes.values()]
    totals = {"count()": 24, "sum($move.seconds)": sum(seconds), "min($move.seconds)": 0}
    totals |= {"round(stddev($move.seconds), 9)": round(statistics.stdev(seconds), 9)}
    totals |= {"avg(absent)": expr.UNDEFINED, "mode($move.index + 2)": 2, "mode(solved)": False}
    for _ in range(5):
        shapes = {f"m{n}": arithmetic(random, 2) for n in range(10)}
        picks = {name: random.choices(list(totals), k=4) for name in shapes}
        measures = {name: shape.format(*picks[name]) for name, shape in shapes.items()}
        [row] = ask(site, measures, of="moves").rows
        for name, shape in shapes.items():
            scope = dict(zip("abcd", map(totals.get, picks[name]), strict=True))
            expected = expr.compile(f"({shape.format(*scope)}) * 1").evaluate(scope)
            assert shown(row[name]) == shown(expected), measures[name]


def arithmetic(random, depth):
    """With a `{}` for each aggregate."""
    if depth == 0:
        return "{}"
    left, right = arithmetic(random, depth - 1), arithmetic(random, depth - 1)
    joined = f"({left} {random.choice(OPERATORS)} {right})"
    return random.choice([joined, joined, f"-{joined}", f"max({left}, {right})", f"sqrt({joined})"])
