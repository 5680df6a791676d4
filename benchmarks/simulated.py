"""Simulated completions, made in bulk inside PostgreSQL. Nobody played them."""

import datetime as dt
import json

import asyncpg

GAME = "slidefive"
LAST_DAY = dt.date(2025, 3, 12)
PLAYERS = 20_000
PLAYS_A_DAY = 5_000

# A receipt is most of a row's width, and every scan has to step over it.
_RECEIPT = json.dumps(
    {
        "leaderboards": [
            {
                "stableID": f"game-{GAME}:{name}",
                "displayName": name.title(),
                "value": 187,
                "formatted": "3:07",
                "rank": 1234,
                "total": PLAYS_A_DAY,
            }
            for name in ("time", "moves", "weekly")
        ],
        "table": [{"title": name, "formatted": "187"} for name in ("Time", "Moves", "Hints")],
        "sidebar": [],
        "userStats": {"played": 120, "bestTime": 95},
        "puzzleStats": {"averageTime": 201.5},
        "notables": [],
        "personalBests": [],
        "kind": "daily",
    }
)

_PLAYS = f"""
    with puzzle as (
        insert into puzzles (game, date, front_matter, body)
        select '{GAME}', $1::date + day,
               case day % 4 when 0 then '{{"variant": {{"slug": "mini"}}}}' else '{{}}' end::jsonb,
               'simulated'
        from generate_series(0, $2::date - $1::date) day
        returning id, date
    ), play as (
        insert into plays (started_at, player_id, puzzle_id, kind)
        select date + seat * interval '15 seconds', 1 + (id * 7919 + seat) % {PLAYERS}, id, 'daily'
        from puzzle, generate_series(1, {PLAYS_A_DAY}) seat order by id, seat
        returning id, started_at, player_id, puzzle_id,
                  round(exp(5 + 0.6 * sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random()))) + 1
                      as seconds
    )
    insert into completions (
        play_id, finished_at, player_id, puzzle_id, date, game, revision_id, kind, solved, deeds,
        receipt
    )
    select id, started_at + seconds * interval '1 second', player_id, puzzle_id, started_at::date,
           '{GAME}', 1, 'daily', random() < 0.9,
           jsonb_build_object(
               'time', seconds, 'moves', floor(20 + random() * 60),
               'hints', floor(random() ^ 4 * 4), 'points', floor(random() * 1000),
               'perfect', random() < 0.1,
               'medal', (array['gold', 'silver', 'bronze'])[1 + floor(random() * 3)]
           ),
           $3::json
    from play
"""

_DEED_NAMES = f"""
    insert into deed_names (game, date, name, kind, kept_until)
    select '{GAME}', $1::date + day, name, kind, 'infinity'
    from generate_series(0, $2::date - $1::date) day,
         (values ('time', 'number'), ('moves', 'number'), ('hints', 'number'), ('points', 'number'),
                 ('perfect', 'boolean'), ('medal', 'text')) deed (name, kind)
"""


def first_day(completions: int) -> dt.date:
    return LAST_DAY - dt.timedelta(days=completions // PLAYS_A_DAY - 1)


async def simulate(url: str, completions: int) -> None:
    """Give a new site this many, over the days that end on LAST_DAY."""
    # Keys are right by construction, and checking them would take most of the time.
    settings = {"timezone": "UTC", "session_replication_role": "replica", "work_mem": "256MB"}
    connection = await asyncpg.connect(url, server_settings=settings)
    try:
        await connection.execute(
            f"""
            select setseed(0.5);
            insert into players (name) select 'Simulated ' || n from generate_series(1, {PLAYERS}) n
            """
        )
        await connection.execute(_PLAYS, first_day(completions), LAST_DAY, _RECEIPT)
        await connection.execute(_DEED_NAMES, first_day(completions), LAST_DAY)
        await connection.execute("vacuum analyze")
    finally:
        await connection.close()
