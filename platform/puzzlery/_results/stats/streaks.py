"""Reading streaks. A day with nothing to play, or with a voided puzzle, ends none."""

import datetime as dt
from collections.abc import Collection

from puzzlery._base.calendar import DAY
from puzzlery._base.db.pool import Connection, text_columns
from puzzlery._base.db.statements import Read, Rows, nothing_to_read
from puzzlery._rules.fold.streaks import StreakDays, Streaks, streaks

# A streak mark is this old, since no daily of a date so long ago can still be finished.
MARKED_AGO = dt.timedelta(days=3)

# True or null, for a `player`, a game's `slug` and a `day`. It goes by way of the day's puzzles. A
# plan that was made while the site was small might otherwise read all of that day's completions.
IS_WON = """(
    select true
    from (select id from puzzles where date = day and game = slug offset 0) z,
    lateral (
        select id from plays
        where player_id = player and puzzle_id = z.id and kind in ('daily', 'archive') limit 1
    ) p,
    lateral (select kind, solved, voided from completions where play_id = p.id limit 1) c
    where kind = 'daily' and solved and not voided limit 1
)"""

# A condition on a game's `slug`, a `day` and `today`. It may be null instead of false.
# The days before a game's first are left out, here and in `bridged_days`. There is only imported
# history there, and the site cannot know which of those days had a puzzle.
IS_BRIDGED = """(
    (select true from puzzles where game = slug and date = day and voided limit 1)
    or day < today and day > (select min(date) from game_days where game = slug)
        and (select true from game_days where game = slug and date = day) is null
)"""


async def bridged_days(
    connection: Connection, games: Collection[str], today: dt.date
) -> set[tuple[str, dt.date]]:
    rows = await connection.fetch(
        """
        select game, date from puzzles where game = any($1) and voided
        union (
            select slug, first + days
            from unnest($1::text[]) slug,
                 lateral (select min(date) as first from game_days where game = slug) began,
                 generate_series(1, $2::date - first - 1) days
            except select game, date from game_days where game = any($1)
        )
        """,
        list(games),
        today,
    )
    return {(game, date) for game, date in rows}


async def streaks_of(connection: Connection, player_id: int, game: str, today: dt.date) -> Streaks:
    [(solved, finished_today, puzzles_today)] = await connection.fetch(
        """
        select coalesce(array_agg(date) filter (where solved and not voided), '{}'),
               count(*) filter (where date = $3),
               (select count(*) from puzzles where date = $3 and game = $2)
        from completions where player_id = $1 and game = $2 and kind = 'daily'
        """,
        player_id,
        game,
        today,
    )
    bridged = [date for _, date in await bridged_days(connection, [game], today)]
    lost_today = 0 < puzzles_today <= finished_today
    return streaks(set(solved), today, lost_today=lost_today, bridged=bridged)


def reading_streak_days(
    ends: Collection[tuple[int, str, dt.date]], today: dt.date
) -> Read[StreakDays]:
    """Reads back from each player, game and date as far as its streak goes, or to its mark."""
    if not ends:
        return nothing_to_read(StreakDays())
    query = f"""
        with recursive walk (player, slug, day, was_won, marked_on, marked_length) as (
            select ends.*, null::boolean, date, length
            from (
                select unnest($1::text::integer[]), unnest($2::text::text[]),
                       unnest($3::text::date[])
            ) ends (player, slug, day)
            left join lateral (
                select date, length from streak_marks
                where player_id = player and game = slug and date <= $4::date - {MARKED_AGO.days}
                limit 1
            ) mark on true
            union all
            select player, slug, day - 1, won is not null, marked_on, marked_length
            from (select $4::date as today) asked, walk,
                 lateral (select {IS_WON} as won offset 0) w
            where day is distinct from marked_on and (won or {IS_BRIDGED})
        )
        select player, slug, day, was_won, case when day = marked_on then marked_length end
        from walk where was_won is not null or day = marked_on
    """
    return Read(query, [*text_columns(ends), today], _streak_days)


def _streak_days(rows: Rows) -> StreakDays:
    days = StreakDays()
    for player_id, game, date, was_next_day_won, marked_length in rows:
        if was_next_day_won:
            days.solved.add((player_id, game, date + DAY))
        elif was_next_day_won is not None:
            days.bridged.add((game, date + DAY))
        if marked_length is not None:
            days.marks[player_id, game, date] = marked_length
    return days
