"""The rows that belong to a player, as a merge or a deletion moves them. The caller holds locks."""

from collections.abc import Collection
from typing import NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._features.social import player_data as social
from puzzlery._results.badges.store import inherit_badges

_NO_NAME = "Deleted player"
_INHERIT_CHECKLISTS = """
    insert into checklist_progress as own (player_id, game, stable_id, step, banked, dismissed)
    select $2, game, stable_id, step, banked, dismissed from checklist_progress where player_id = $1
    on conflict (player_id, game, stable_id) do update
    set step = greatest(own.step, excluded.step),
        banked = case when (excluded.step, excluded.banked) > (own.step, own.banked)
                      then excluded.banked else own.banked end,
        dismissed = own.dismissed or excluded.dismissed
"""
_INHERIT_SETTINGS = """
    insert into game_settings select $2, game, settings from game_settings where player_id = $1
    on conflict do nothing
"""


class Start(NamedTuple):
    id: int
    player_id: int
    puzzle_id: int
    is_ranked: bool


async def starts_of(connection: Connection, player_ids: Collection[int]) -> list[Start]:
    """The earliest first."""
    rows = await connection.fetch(
        """
        select id, player_id, puzzle_id, kind in ('daily', 'archive') from plays
        where player_id = any($1) order by started_at, id
        """,
        list(player_ids),
    )
    return [Start(*row) for row in rows]


async def note_merge(connection: Connection, guest_id: int, player_id: int) -> None:
    """Without this trace, stats that a merge joined would look like a lost update."""
    await connection.execute(
        """
        update players set merged_through = (
            select coalesce(max(id), 0)
            from unnest(array(select id from completions where player_id = any($2))) id
        )
        where id = $1
        """,
        player_id,
        [guest_id, player_id],
    )


async def give_plays(connection: Connection, play_ids: Collection[int], player_id: int) -> None:
    await social.give_news(connection, play_ids, player_id)
    await connection.execute(
        """
        with moved as (update plays set player_id = $2 where id = any($1))
        update completions set player_id = $2 where play_id = any($1)
        """,
        list(play_ids),
        player_id,
    )


async def disown_plays(connection: Connection, play_ids: Collection[int]) -> None:
    """They go to a new, nameless player, whose id was never shown beside a name.

    A completion that is waiting for the lock then finds that the play is not its player's.
    """
    if play_ids:
        nobody = await connection.fetchval(
            "insert into players (name, hidden, deleted) values ($1, true, true) returning id",
            _NO_NAME,
        )
        await social.drop_news(connection, play_ids)
        await give_plays(connection, play_ids, nobody)
        await connection.execute(
            """
            with saves as (delete from saved_states where play_id = any($1))
            update puzzles set added_words = '{}' where added_words <> '{}'
                and id = any(array(select puzzle_id from plays where id = any($1)))
            """,
            list(play_ids),
        )


async def is_guest(connection: Connection, player_id: int) -> bool:
    query = "select handle is null and not deleted from players where id = $1"
    return bool(await connection.fetchval(query, player_id))


async def inherit(connection: Connection, guest_id: int, player_id: int, *, scores: bool) -> None:
    """Follows, seats, roles, any outside key. With a hidden guest's `scores` comes its hiding."""
    await connection.execute(
        """
        with reports as (
            insert into word_reports select list, word, $2 from word_reports where player_id = $1
            on conflict do nothing
        )
        insert into personal_words select $2, list, word from personal_words where player_id = $1
        on conflict do nothing
        """,
        guest_id,
        player_id,
    )
    await social.inherit(connection, guest_id, player_id)
    await inherit_badges(connection, guest_id, player_id)
    await connection.execute(_INHERIT_CHECKLISTS, guest_id, player_id)
    await connection.execute(_INHERIT_SETTINGS, guest_id, player_id)
    await connection.execute(
        "update plays set opponent_id = $2 where opponent_id = $1", guest_id, player_id
    )
    [guest] = await connection.fetch(
        "select roles, hidden, outside_key from players where id = $1", guest_id
    )
    await connection.execute("update players set outside_key = null where id = $1", guest_id)
    await connection.execute(
        """
        update players set roles = array(select distinct unnest(roles || $2::text[]) order by 1),
            hidden = hidden or $3, outside_key = coalesce(outside_key, $4)
        where id = $1
        """,
        player_id,
        guest["roles"],
        guest["hidden"] and scores,
        guest["outside_key"],
    )


async def erase(connection: Connection, player_id: int) -> None:
    """The empty row stays, for revisions that name it and for requests that are under way."""
    await social.erase(connection, player_id)
    await connection.execute(
        """
        with tokens as (delete from tokens where player_id = $1),
             codes as (delete from device_codes where player_id = $1),
             words as (delete from personal_words where player_id = $1),
             reports as (delete from word_reports where player_id = $1),
             badges as (delete from badges where player_id = $1),
             checklists as (delete from checklist_progress where player_id = $1),
             settings as (delete from game_settings where player_id = $1),
             stats as (delete from player_stats where player_id = $1)
        update players set name = $2, outside_key = null, roles = '{}', hidden = true,
            deleted = true, handle = null, folded_handle = null, password_hash = null
        where id = $1
        """,
        player_id,
        _NO_NAME,
    )
