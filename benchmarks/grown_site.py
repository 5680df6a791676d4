"""A large simulated site, as release 0.1 would have stored it. Nobody played it.

It starts as that release's held backup, whose few plays were made by the release's own code. SQL
then copies one finished play of each game, with its puzzle, moves and receipt, to many players and
days. The copies have scores of their own, so `verify` would not agree with them.

A site of a million plays has a year of days. A smaller one has fewer days and fewer plays a day, in
the same proportion. The regulars have the same history, friends and club at every size.
"""

import datetime as dt
import json
import math
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import asyncpg

from puzzlery._base.db.migrate import migration_files
from puzzlery._base.db.pool import open_database
from puzzlery._features.operations.archive import Backup
from puzzlery._features.operations.restore import load_backup
from puzzlery._results.leaderboards.keys import key_of
from puzzlery._rules.boards.results import NO_SUBSCORE, Result

HELD = Path(__file__).parents[1] / "tests/releases/0.1"
MANIFEST = json.loads((HELD / "manifest.json").read_text())
# The site's last day is the backup's.
NOW = dt.datetime.fromisoformat(MANIFEST["takenAt"])
# They finish every game on each of these last days. A player's token is their id.
REGULARS, REGULAR_DAYS = range(100, 130), 100
REGULARS_CLUB = 2
FEWEST_PLAYS = 80_000

_PLAYS_PER_NEWCOMER = 10
_SCORES = 1000
_FIRST_ID = 1000
_BULK_TABLES = ("plays", "completions", "moves", "entries", "news", "players", "follows", "badges")
_TODAY = f"date '{NOW.date()}'"

_MODELS = f"""
    create temporary table model as
    select distinct on (c.game) c.*, dense_rank() over (order by c.game) as number
    from completions c where c.player_id = {MANIFEST["players"]["Ada"]["id"]} order by c.game, c.id;

    create temporary table model_post as
    select m.game, place, post, b.stable_id, b.rotation, b.id as model_board_id
    from model m, json_array_elements(receipt -> 'posted') with ordinality as t (post, place)
    join boards b on b.id = (post ->> 0)::integer;

    insert into puzzles (
        game, date, front_matter, body, targets, rules_version, words_hash, created_at
    )
    select z.game, z.date - ago, front_matter, body, targets, rules_version, words_hash,
           z.date - ago
    from generate_series({{days}} - 1, 1, -1) ago, model m join puzzles z on z.id = m.puzzle_id
    order by 2, 1;

    create temporary table day_puzzle as
    select z.id, z.game, z.date, m.number from puzzles z join model m using (game)
    where z.id = m.puzzle_id or (z.date < {_TODAY} and z.outside_key is null);

    create temporary table day_post as
    select z.id as puzzle_id, p.*, null::integer as board_id, date_trunc(
        case rotation when 'Daily' then 'day' when 'Weekly' then 'week' else 'month' end, z.date
    )::date as starts
    from day_puzzle z join model_post p using (game);

    insert into boards (
        stable_id, rotation, starts, lower_is_better, score_technique, display_name, format_string
    )
    select distinct b.stable_id, b.rotation, p.starts, lower_is_better, score_technique,
           display_name, format_string
    from day_post p join boards b on b.id = model_board_id order by 3
    on conflict do nothing;

    update day_post p set board_id = b.id from boards b
    where (b.stable_id, b.starts, b.rotation) = (p.stable_id, p.starts, p.rotation);

    create temporary table day_receipt as
    select puzzle_id, jsonb_set(m.receipt::jsonb, '{{{{posted}}}}', posted)::json as receipt
    from (
        select puzzle_id, game,
               jsonb_agg(jsonb_set(post::jsonb, '{{{{0}}}}', to_jsonb(board_id)) order by place)
                   as posted
        from day_post group by 1, 2
    ) posts join (select game, receipt from model) m using (game);

    insert into deed_names (game, date, name, kind, kept_until, wiped)
    select z.game, z.date, name, kind,
           case when isfinite(kept_until) then z.date else kept_until end,
           isfinite(kept_until) and z.date < {_TODAY} - 1
    from day_puzzle z join deed_names n on n.game = z.game and n.date = {_TODAY}
    on conflict do nothing
"""

# Most visitors are new, and a few have stayed for months. One play in eight is never finished.
_DRAW = f"""
    create temporary table drawn as
    with visitor as materialized (
        select distinct ago, {_FIRST_ID} + ({{days}} + 300 - ago - age) * {{joining}}
                             + floor(random() * {{joining}})::integer as player_id
        from (
            select ago, floor(300 ^ (random() ^ 1.5))::integer - 1 as age
            from generate_series(0, {{days}} - 1) ago, generate_series(1, {{each_day}})
        ) ages
    ), begun as materialized (
        select ago, player_id, number, random() < 0.88 as finished, random() as turn
        from (select *, random() as whim from visitor, (select number from model) games) offered
        where whim < 0.8 - number * 0.07
        union all
        select ago, player_id, number, true, -1
        from generate_series(0, {REGULAR_DAYS - 1}) ago,
             generate_series({REGULARS[0]}, {REGULARS[-1]}) player_id,
             (select number from model) games
    ), timed as (
        select player_id, z.id as puzzle_id, z.game, z.date, finished,
               turn < 0 or random() < 0.9 as solved,
               30 + floor(random() * 600)::integer as seconds,
               floor({_SCORES} * (random() + random()) / 2)::integer as score,
               z.date + random() * interval '18 hours' as started_at
        from (
            select *, count(*) filter (where finished) over (
                partition by ago order by turn >= 0, hashint4(player_id + ago), number
            ) from begun
        ) counted
        join day_puzzle z on z.date = {_TODAY} - ago and z.number = counted.number
        where count <= {{each_day}}
    )
    select {_FIRST_ID} + row_number() over (order by started_at) as id, *,
           started_at + seconds * interval '1 second' as finished_at
    from timed;
    analyze drawn, model, day_post, day_receipt, day_puzzle
"""

_PLAYS = f"""
    insert into players (id, name, created_at)
    select player_id, 'Simulated ' || player_id, min(started_at) from drawn group by 1;
    update players set handle = 'p' || id, folded_handle = 'p' || id,
                       password_hash = (select password_hash from players where handle = 'ada')
    where id >= {REGULARS[0]} and (id % 4 = 0 or id <= {REGULARS[-1]});
    insert into tokens (hash, player_id)
    select sha256(id::text::bytea), id from players where id >= {REGULARS[0]};

    insert into plays (id, started_at, player_id, puzzle_id, kind) overriding system value
    select id, started_at, player_id, puzzle_id, 'daily' from drawn;

    insert into moves (play_id, seconds, index, move, reply)
    select d.id, d.seconds * (index + 1) / 5.0, index, move, reply
    from drawn d join (select game, moves.* from model join moves using (play_id)) m using (game)
    where finished or index = 0;

    insert into completions (
        id, play_id, finished_at, player_id, puzzle_id, date, game, revision_id, kind, solved,
        deeds, receipt
    ) overriding system value
    select d.id, d.id, d.finished_at, d.player_id, d.puzzle_id, d.date, d.game, revision_id, kind,
           d.solved, deeds || jsonb_build_object('time', seconds, 'points', score), r.receipt
    from drawn d join model m using (game) join day_receipt r on r.puzzle_id = d.puzzle_id
    where finished;

    insert into transient_deeds
    select d.id, d.date, t.deeds
    from drawn d join model m using (game) join transient_deeds t using (play_id)
    where finished and d.date >= {_TODAY} - 1
"""

_RESULTS = f"""
    create temporary table post as
    select player_id, board_id, d.date, d.finished_at, score, lower_is_better, score_technique
    from drawn d join day_post using (puzzle_id) join boards b on b.id = board_id where finished;
    analyze post;

    insert into entries (finished_at, player_id, board_id, result)
    select finished_at, player_id, board_id, result from (
        select player_id, board_id, lower_is_better, max(finished_at) as finished_at,
               max(score) as score
        from post group by 1, 2, 3
    ) best join keyed using (score, lower_is_better) order by finished_at;

    insert into day_bests
    select player_id, board_id, date, result from post join keyed using (score, lower_is_better)
    where score_technique = 'AggregateOfBest';

    delete from rank_ranges;
    insert into rank_ranges (board_id, size, starts, ahead)
    select board_id, size,
           array_agg(case when ahead = 0 then '' else result end order by ahead),
           array_agg(ahead order by ahead) || size
    from (
        select distinct on (board_id, ahead / 150) * from (
            select board_id, result, (sum(count(*)) over (partition by board_id))::integer as size,
                   (sum(count(*)) over (partition by board_id order by result) - count(*))::integer
                       as ahead
            from entries where hidden_at is null group by 1, 2
        ) ties order by board_id, ahead / 150, ahead
    ) ranges group by 1, 2;
    insert into rank_ranges (board_id) select id from boards on conflict do nothing;

    insert into puzzle_stats
    select d.puzzle_id, count, s.stats
    from (select puzzle_id, game, count(*) from drawn where finished group by 1, 2) d
    join model m using (game) join puzzle_stats s on s.puzzle_id = m.puzzle_id
    on conflict (puzzle_id) do update
    set completions = puzzle_stats.completions + excluded.completions;

    create temporary table record as
    select player_id, game, count(*) as played, sum(seconds) as seconds, min(id) as first_id,
           min(finished_at) as first_at
    from drawn where finished group by 1, 2;

    insert into player_stats
    select r.player_id, r.game, '', r.played, r.seconds, stats, extremes
    from record r join model m using (game)
    join player_stats s on (s.player_id, s.game) = (m.player_id, m.game);

    insert into checklist_progress
    select r.player_id, step, banked, dismissed, r.game, stable_id
    from record r join model m using (game)
    join checklist_progress p on (p.player_id, p.game) = (m.player_id, m.game);

    insert into badges
    select first_id, first_at, r.player_id, name, title, icon
    from record r join (
        select distinct on (name) game, badges.* from badges join completions using (play_id)
    ) b using (game)
    where played > 2 or first_id % 3 = 0;

    -- A site keeps news for 30 days.
    insert into news (
        play_id, created_at, value, player_id, puzzle_id, kind, stable_id, title, text, guarded_text
    )
    select d.id, finished_at, value, d.player_id, d.puzzle_id, kind, stable_id, title, text,
           guarded_text
    from drawn d, (select * from news where kind = 'play' limit 1) item
    where finished and date > {_TODAY} - 29 and (d.player_id + extract(day from date)) % 5 = 0
    order by finished_at
"""

_COMMUNITY = f"""
    insert into follows
    select a, b from generate_series({REGULARS[0]}, {REGULARS[-1]}) a,
                     generate_series({REGULARS[0]}, {REGULARS[-1]}) b where a <> b
    union all
    select a.id, b.id from players a, generate_series(1, 6) step, players b
    where a.id >= {_FIRST_ID} and a.id % 4 = 0 and b.id = a.id + step;

    create temporary table member as
    select id as player_id,
           case when id < {_FIRST_ID} then {REGULARS_CLUB} else id / 100 end as club_id
    from players
    where id between {REGULARS[0]} and {REGULARS[-1]} or (id >= {_FIRST_ID} and id % 12 = 0);
    insert into clubs overriding system value
    select distinct club_id, 'Simulated club ' || club_id, left(md5(club_id::text), 24) from member;
    insert into club_members (club_id, player_id, owns)
    select club_id, player_id, player_id = min(player_id) over (partition by club_id) from member;
    insert into club_boards (club_id, name, value_exp, "order", format_string, needs)
    select c.id, b.name, value_exp, "order", format_string, needs from clubs c, club_boards b
    where c.id <> b.club_id;

    -- One puzzle was broken, and one play in two thousand was cheated.
    update puzzles set voided = true where game = 'typeshift' and date = {_TODAY} - 40;
    update completions set voided = true where id % 2000 = 0 and player_id >= {_FIRST_ID}
"""

# The statements that drop each index that no constraint needs, and that make it again.
_INDEXES = """
    select format('drop index %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    from pg_index where indrelid = any($1::text[]::regclass[])
      and indexrelid not in (select conindid from pg_constraint)
"""


def url_of(server_url: str, database: str) -> str:
    return server_url.replace("/postgres?", f"/{database}?")


@asynccontextmanager
async def connected(url: str) -> AsyncIterator["asyncpg.Connection[asyncpg.Record]"]:
    connection = await asyncpg.connect(url, server_settings={"timezone": "UTC"})
    try:
        yield connection
    finally:
        await connection.close()


async def copy_of_old_site(server_url: str, plays: int, name: str) -> str:
    """A new database of that name, with about so many finished plays. Returns its URL."""
    original = f"release_{plays}"
    async with connected(server_url) as server:
        if not await server.fetchval("select true from pg_database where datname = $1", original):
            # It gets its name only once it is whole, since a later run may find it.
            await server.execute("drop database if exists loading with (force)")
            await server.execute("create database loading")
            await _build(url_of(server_url, "loading"), plays)
            await server.execute(f"alter database loading rename to {original}")
        await server.execute(f"drop database if exists {name} with (force)")
        await server.execute(f"create database {name} template {original} strategy file_copy")
    return url_of(server_url, name)


async def _build(url: str, plays: int) -> None:
    days = round(365 * math.sqrt(plays / 1e6))
    each_day = math.ceil(plays / days)
    shape = {"days": days, "each_day": each_day, "joining": each_day // _PLAYS_PER_NEWCOMER}
    with ExitStack() as stack:
        backup = Backup(HELD / "backup.zip", stack, sorted(migration_files()))
        async with open_database(url) as database, database.transaction() as loading:
            await load_backup(loading, backup)
    async with connected(url) as connection:
        # Keys are right by construction, and checking them would take most of the time.
        await connection.execute(
            """
            set session_replication_role = replica; set work_mem = '256MB';
            set maintenance_work_mem = '512MB'; set temp_buffers = '512MB'; select setseed(0.5);
            create temporary table keyed (score integer, lower_is_better boolean, result bytea)
            """
        )
        await connection.executemany(
            "insert into keyed values ($1, $2, $3)",
            [
                (score, sign > 0, key_of(Result(sign * (score + 1), NO_SUBSCORE)))
                for score in range(_SCORES)
                for sign in (1, -1)
            ],
        )
        indexes = await connection.fetch(_INDEXES, _BULK_TABLES)
        for drop, _ in indexes:
            await connection.execute(drop)
        for script in _MODELS.format(**shape), _DRAW.format(**shape), _PLAYS, _RESULTS, _COMMUNITY:
            await connection.execute(script)
        for _, create in indexes:
            await connection.execute(create)
        for table in "players", "plays", "completions", "clubs":
            sequence = f"pg_get_serial_sequence('{table}', 'id')"
            await connection.execute(f"select setval({sequence}, max(id)) from {table}")
        await connection.execute("vacuum analyze")
