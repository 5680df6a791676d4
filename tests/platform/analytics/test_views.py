import re
from pathlib import Path

import asyncpg
import pytest

from support.history import merge
from support.puzzles import slidefive
from support.sites import board, finish, sql

MANUAL = (Path(__file__).parents[3] / "docs/analysts/exports.md").read_text()
PLAY = "play_id int8, player_id int4, game text, puzzle_id int4"
VARIED = f"{PLAY}, variant text, subvariant text, date date, kind text"
VIEWS = {
    "completions": f"{VARIED}, solved bool, finished_at timestamptz, revision int4, deeds jsonb, "
    "imported bool",
    "deeds": f"{PLAY}, date date, name text, number_value float8, text_value text, "
    "boolean_value bool, json_value jsonb",
    "plays": f"{VARIED}, started_at timestamptz, finished_at timestamptz, solved bool",
    "moves": f"{PLAY}, date date, index int4, seconds float8, move jsonb, reply jsonb",
    "puzzles": "puzzle_id int4, game text, date date, variant text, subvariant text, "
    "generated bool, voided bool",
    "players": "player_id int4, joined_at timestamptz, kind text",
    "board_entries": "stable_id text, display_name text, rotation text, starts date, "
    "lower_is_better bool, player_id int4, value float8, subscore float8, finished_at timestamptz",
}


def test_the_views_keep_their_documented_columns_and_cannot_be_written(start_site):
    site = start_site({})
    found = site.sql(
        """
        select table_name,
               string_agg(column_name || ' ' || udt_name, ', ' order by ordinal_position)
        from information_schema.columns where table_schema = 'analytics' group by 1
        """
    )
    assert dict(found) == VIEWS
    for view, columns in VIEWS.items():
        listed = ", ".join(f"`{each.split()[0]}`" for each in columns.split(", "))
        assert re.search(rf"\| `{view}` \|.*\| {listed} \|", MANUAL)
        assert site.sql(f"select pg_relation_is_updatable('analytics.{view}', true)") == [(0,)]


def test_the_manuals_login_reads_what_counts_and_nothing_else(start_site):
    site = start_site({"leaderboards": [board(order="Higher=better")]})
    puzzle, ada, idle, cheat = site.puzzle(), site.player(), site.player(), site.player()
    site.sql(
        "insert into puzzles (game, date, front_matter, body) values ('x', '2999-1-1', '{}', '')"
    )
    finish(ada, puzzle, points=7, word="ёж")
    finish(cheat, puzzle, points=999)
    idle.play(puzzle)
    site.admin.void_play(cheat.play(puzzle).id)
    finish(site.admin, site.admin.play_in_staging(puzzle).id, points=777)
    for statement in re.search(r"```sql\n(create role.*?)```", MANUAL, re.DOTALL)[1].splitlines():
        site.sql(statement)
    url = site.settings.database_url.replace("//puzzlery@", "//puzzlery_reader@")
    try:
        for query, rows in {
            "player_id from completions": [(ada.id,)],
            "name, number_value, text_value from deeds": [
                ("points", 7, None),
                ("word", None, "ёж"),
            ],
            "player_id, solved from plays": [(ada.id, True), (idle.id, None)],
            "puzzle_id from puzzles": [(puzzle,)],
            "count(*) from players": [(3,)],
            "player_id, value, subscore from board_entries": [(ada.id, 7, None)],
        }.items():
            assert sql(url, f"select {query} order by 1") == rows
        for table in ("players", "tokens", "puzzles", "site"):
            with pytest.raises(asyncpg.InsufficientPrivilegeError):
                sql(url, f"select * from public.{table}")
    finally:
        site.sql("drop owned by puzzlery_reader")
        site.sql("drop role puzzlery_reader")


def test_the_views_have_players_kinds_and_the_moves_of_closed_puzzles(start_site):
    site = start_site(files={"augmentations/slidefive.json": {}})
    ada, guest, merged, reader, old = (site.player() for _ in range(5))
    ada.create_account("ada", "correct horse")
    merge(merged, ada)
    site.sql("update players set outside_key = id, linked = id = $1 where id >= $1", reader.id)
    assert site.sql("select player_id, kind from analytics.players order by joined_at, 1") == [
        (ada.id, "account"),
        (guest.id, "guest"),
        (merged.id, "deleted"),
        (reader.id, "account"),
        (old.id, "imported"),
    ]
    guest.move(guest.play(slidefive(site)).id, 0, {"word": "sloth"})
    moves = "select player_id, index, move from analytics.moves"
    assert site.sql(moves) == [(guest.id, 0, {"word": "sloth"})]
    # This view goes by the database's clock.
    site.sql("update puzzles set date = current_date + 1 where id in (select puzzle_id from plays)")
    assert site.sql(moves) == []
