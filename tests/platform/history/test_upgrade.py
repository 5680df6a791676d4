"""What the migration from release 0.1 makes of that release's rows."""

import datetime as dt

from puzzlery._base.db.migrate import apply_migrations, migrate
from puzzlery._base.db.pool import open_database
from support.sites import in_own_thread, sql

# Each is a day of March, the day on which its puzzle was made, and whether a generator made it.
# The site was down on the 12th, and on the 13th it made that day's puzzle first. East of
# Greenwich, that can still be on the 12th in UTC.
PUZZLES = [
    (10, 10, True),
    (11, 1, False),
    (13, 12, True),
    (12, 12, True),
    (9, 13, False),
    (20, 1, False),
]


def upgraded(url, rows):
    async def run():
        async with open_database(url) as database:
            async with database.transaction() as connection:
                await apply_migrations(connection, through=1)
                await connection.execute(
                    f"""
                    insert into revisions (author_id, author_name, message) values (0, '', '');
                    insert into site (staging_id, production_id, filled_until)
                    values (1, 1, '2025-03-13');
                    {rows}
                    """
                )
            await migrate(database)

    in_own_thread(run())


def test_the_days_that_had_something_to_play_are_inferred(database_url):
    upgraded(
        database_url,
        "".join(
            "insert into puzzles (game, date, created_at, generated, front_matter, body) values"
            f" ('demo', '2025-03-{day}', '2025-03-{made} 20:00Z', {generated}, '{{}}', '');"
            for day, made, generated in PUZZLES
        ),
    )
    days = sql(database_url, "select date from game_days order by date")
    assert days == [(dt.date(2025, 3, day),) for day in (10, 11, 13)]


def test_whatever_a_merge_or_a_void_touched_is_queued_to_be_recomputed(database_url):
    upgraded(
        database_url,
        """
        insert into players (name, merged_through)
        values ('Merged', 1), ('Voided', 0), ('Other', 0);
        insert into puzzles (game, date, front_matter, body)
        values ('demo', '2025-03-13', '{}', '');
        insert into plays (started_at, player_id, puzzle_id, kind) values (now(), 2, 1, 'daily');
        insert into completions (play_id, finished_at, player_id, puzzle_id, date, game,
            revision_id, kind, solved, voided, deeds, receipt)
        values (1, now(), 2, 1, '2025-03-13', 'demo', 1, 'daily', true, true, '{}',
            '{"posted": [[7, "board", 1]]}');
        """,
    )
    queued = sql(
        database_url, "select player_id, puzzle_id, board_ids from recomputations order by id"
    )
    assert queued == [(1, None, []), (2, None, [7]), (None, 1, []), (None, None, [])]
