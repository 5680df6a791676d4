import asyncio
import csv
import datetime as dt
import io
import json
from functools import partial

import pyarrow.parquet as pq
import pytest

from puzzlery._base.errors import UnavailableError
from puzzlery._base.spreadsheets import csv_rows
from puzzlery._base.wire.export import warnings_header
from puzzlery._cli.query import _named, _to_terminal
from puzzlery._features.analytics.export import formats, store, streaming
from puzzlery._features.analytics.query import execution
from puzzlery.client import ApiError, Query
from support.served import wait_until
from support.sites import finish

COUNT = Query(game="demo", first="2025-03-01", last="today", measures={"n": "count()"})


@pytest.fixture
def site(start_site):
    site = start_site({})
    puzzle, cheat = site.puzzle(), site.player()
    finish(site.player("Ada"), puzzle, word="=1+1", points=-5, game="x", mixed=1, time=0)
    finish(site.player(), puzzle, word='ёж,\n"\x1b[2J', points=2.5, mixed="1", time=5, solved=False)
    finish(cheat, puzzle, points=999)
    site.admin.void_play(cheat.play(puzzle).id)
    finish(site.admin, site.admin.play_in_staging(puzzle).id, points=777)
    return site


def exported(call, *arguments, format):  # noqa: A002
    file = io.BytesIO()
    call(file, *arguments, format=format)
    if format == "parquet":
        return pq.read_table(file).to_pylist()
    if format == "jsonl":
        return [json.loads(line) for line in file.getvalue().splitlines()]
    assert file.getvalue().startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(file.getvalue().decode("utf-8-sig"), newline="")))


def test_the_completions_that_count_come_in_each_format(site, monkeypatch):
    monkeypatch.setattr(streaming, "BATCH_ROWS", 1)
    monkeypatch.setattr("puzzlery._features.analytics.export.parquet._GROUP_BYTES", 1)
    completions, word = site.admin.export_completions, 'ёж,\n"\x1b[2J'
    names = ("game", "date", "solved", "deed_game", "deed_word", "deed_points", "deed_mixed")
    day, date = "2025-03-12", dt.date(2025, 3, 12)
    for form, *expected in (
        ("csv", [day, "true", "x", "'=1+1", "-5", "1"], [day, "false", "", word, "2.5", "1"]),
        ("jsonl", [day, True, "x", "=1+1", -5, 1], [day, False, None, word, 2.5, "1"]),
        ("parquet", [date, True, "x", "=1+1", -5, "1"], [date, False, None, word, 2.5, '"1"']),
    ):
        rows = exported(completions, "demo", format=form)
        assert [[row[name] for name in names] for row in rows] == [["demo", *e] for e in expected]
        assert exported(completions, "demo", "2025-03-13", format=form) == []
    everything = exported(completions, format="jsonl")
    assert list(everything[0]) == list(exported(completions, format="parquet")[0])
    assert ",".join(everything[0]) == (
        "play_id,player_id,game,puzzle_id,variant,subvariant,date,kind,solved,finished_at,"
        "revision,deeds"
    )
    assert json.loads(exported(completions, format="csv")[0]["deeds"]) == everything[0]["deeds"]
    monkeypatch.setattr(store, "MAX_DEED_COLUMNS", 2)
    assert exported(completions, "demo", format="jsonl") == everything


def test_a_query_has_no_row_limit_and_brings_its_warnings(site, monkeypatch, tmp_path):
    monkeypatch.setattr(execution, "MAX_ROWS", 1)
    site.sql("update deed_names set wiped = true where name = 'time'")
    parts = {"measures": {"pace": "avg(points / time)"}, "group_by": {"@won": "solved"}}
    query = Query(game="demo", first="today", last="today", **parts)
    wiped, endless = site.admin.export_query(tmp_path / "a.csv", query)
    assert "`time` is transient" in wiped
    assert endless.endswith("There are 1.")
    assert (tmp_path / "a.csv").read_text("utf-8-sig") == "'@won,pace\nfalse,0.5\ntrue,\n"
    assert site.admin.export_completions(io.BytesIO()) == [
        "Transient deeds have been wiped from plays of demo dated 2025-03-12 to 2025-03-12: time."
    ]
    assert json.loads(warnings_header(["ё\n" * 300] * 3))[1:] == ["There are 2 more warnings."]


def test_a_refusal_comes_before_the_file(site, monkeypatch):
    monkeypatch.setattr(formats, "has_parquet", lambda: False)
    for asked, words in (
        ("game=dmeo", "demo"),
        ("game=%00", "game:"),
        ("from=soon", "from:"),
        ("from=today&to=2025-01-01", "is before"),
        ("format=xlsx", "format:"),
        ("format=parquet", "puzzlery[parquet]"),
    ):
        reply = site.api("GET", f"/analytics/completions?{asked}", site.admin)
        assert reply.is_client_error
        assert words in reply.json()["detail"]
    for call in (
        site.player().export_completions,
        partial(site.player().export_query, query=COUNT),
    ):
        with pytest.raises(ApiError, match="403"):
            call(io.BytesIO())


def test_a_failure_in_mid_stream_leaves_no_half_file(site, monkeypatch, tmp_path):
    def write(_self, rows):
        if not rows[0][8]:
            raise RuntimeError("The second row fails.")
        return b"x" * 100_000

    monkeypatch.setattr(streaming, "BATCH_ROWS", 1)
    monkeypatch.setattr(formats._Csv, "write", write)
    path, file = tmp_path / "out" / "plays.csv", io.BytesIO()
    path.parent.mkdir()
    path.write_text("older")
    for destination in (path, file):
        with pytest.raises(ApiError, match="cut short"):
            site.admin.export_completions(destination)
    assert [each.read_text() for each in path.parent.iterdir()] == ["older"]
    assert file.getvalue() == b""


def test_readers_that_vanish_or_stall_free_the_pool_and_leave_room_for_queries(site, monkeypatch):
    endless = "select generate_series(1, 1e9::int), repeat('x', 1000)"

    async def source(*_, **__):
        return store.Table({"n": "integer", "x": "text"}, endless, (), tuple, lambda _: [])

    async def count(live):
        return len(streaming._running[live])

    monkeypatch.setattr("puzzlery._features.analytics.export.routes.completions_table", source)
    headers = {"Authorization": f"Bearer {site.admin.token}"}
    stream = partial(site.http.stream, "GET", "/api/v1/analytics/completions", headers=headers)
    with stream(), stream(), stream() as third:
        assert third.status_code == 503
        assert site.admin.query("demo", "today", "today", {"n": "count()"}).rows == [{"n": 2}]
    monkeypatch.setattr("support.served.PATIENCE_SECONDS", streaming.STALL_SECONDS / 2)
    wait_until(lambda: site.run(count) == 0)

    async def stall(live):
        export = streaming.Export(live, source, "csv")
        await export.start()
        await asyncio.wait(streaming._running[live])
        return [chunk async for chunk in export.chunks()]

    monkeypatch.setattr(streaming, "STALL_SECONDS", 0.05)
    with pytest.raises(UnavailableError, match="nothing read it"):
        site.run(stall)
    assert exported(site.admin.export_query, COUNT, format="jsonl") == [{"n": 2}]


def test_the_commands_print_tables_and_write_files(site, puzzlery, tmp_path):
    def run(*words):
        return puzzlery(*words, "--database-url", site.settings.database_url)

    ask = ("query", "demo", "--to", "2025-03-20")
    table = run(*ask, "--group", "w=word", "--group", "time == 0").stdout
    assert table.splitlines() == [
        "w          time == 0  count()",
        "=1+1       true             1",
        'ёж, "\ufffd[2J  false            1',
    ]
    paced = run(*ask, "--measure", "p=avg(points / time)", "--format", "jsonl")
    assert paced.stdout == '{"p":0.5}\n'
    assert paced.stderr.startswith("Warning: measures.p")
    site.admin.save_query("all", COUNT)
    saved = run("query", "--saved", "all", "--filter", "solved", "--format", "json")
    assert json.loads(saved.stdout)["rows"] == [{"n": 1}]
    assert "Saved: all." in run("query", "--saved", "al").stderr
    assert run("export", "demo", "--out", "plays.parquet").exit_code == 0
    assert run("export", "dmeo", "--out", "plays.parquet").exit_code == 1
    assert pq.read_table(tmp_path / "plays.parquet")["deed_points"].to_pylist() == [-5, 2.5]
    assert "Cannot write nowhere/a.csv" in run("export", "--out", "nowhere/a.csv").stderr


def test_users_text_stays_text():
    cells = ["=a", " +1", "-1", "@a", "\tb", "＝a", "a=b", -1, None, [1]]
    assert csv_rows([cells]).decode() == "'=a,' +1,'-1,'@a,'\tb,'＝a,a=b,-1,,[1]\r\n"
    terminal = io.BytesIO()
    _to_terminal(terminal, "\ufeffa\x1b[2J\x9b\r\n".encode())
    assert terminal.getvalue().decode() == "a\ufffd[2J\ufffd\n"
    bare = ["a == 1", "a>=1", "a!=1", "a + '=b'"]
    assert _named("--group", [*bare, "n=a==1"]) == {each: each for each in bare} | {"n": "a==1"}
