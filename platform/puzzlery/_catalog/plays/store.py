"""Plays in the database."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection, array_text, columns
from puzzlery._base.db.statements import Read, Rows, nothing_to_read
from puzzlery._base.errors import ConflictError, NotFoundError
from puzzlery._base.wire.completions import PlayKind
from puzzlery._base.wire.plays import Status
from puzzlery._catalog.plays.clocks import StoredClock
from puzzlery._catalog.plays.completions import Receipt, read_receipt
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._catalog.puzzles.store import voided_puzzle


class NewPlay(NamedTuple):
    player_id: int
    puzzle_id: int
    started_at: dt.datetime
    kind: PlayKind
    # From `Calendar.uptime`, as it began.
    boot: int | None = None
    uptime: float | None = None

    @classmethod
    def now(cls, calendar: Calendar, player_id: int, puzzle_id: int, kind: PlayKind) -> "NewPlay":
        return cls(player_id, puzzle_id, calendar.now(), kind, *(calendar.uptime() or ()))


class StoredPlay(NamedTuple):
    id: int
    player_id: int
    puzzle_id: int
    started_at: dt.datetime
    kind: PlayKind
    is_match: bool
    opponent_id: int | None
    # Both None until it is complete.
    finished_at: dt.datetime | None
    receipt: Receipt | None
    # A match that ended unfinished, because one of its players was deleted.
    is_abandoned: bool
    # From `Calendar.uptime`, as it began.
    boot: int | None
    uptime: float | None
    resigned_seat: int | None
    # The id of the match that this one follows.
    rematch_of: int | None
    # Of a team: the puzzle that it plays a copy of, and the players who have a seat.
    original_id: int | None
    is_original_voided: bool
    members: list[int]
    # PostgreSQL's `xmin`, which changes whenever the play's row does.
    version: str
    clock: StoredClock

    @property
    def is_team(self) -> bool:
        return self.original_id is not None

    @property
    def is_shared(self) -> bool:
        return self.is_match or self.is_team

    @property
    def status(self) -> Status:
        is_over = self.receipt or self.is_abandoned or self.resigned_seat is not None
        return "complete" if is_over else "playing"

    @property
    def is_paused(self) -> bool:
        return self.clock.pause is not None and self.receipt is None

    @property
    def was_left_paused(self) -> bool:
        """Unlike a practice play whose clock has yet to start."""
        return self.is_paused and (self.clock.stopped_at > 0 or self.clock.pause == "counted")

    @property
    def has_open_seat(self) -> bool:
        """Whether anyone who has the invitation may join."""
        is_empty = self.is_match and self.opponent_id is None
        return is_empty and self.rematch_of is None and self.status == "playing"

    @property
    def seats(self) -> tuple[int, int | None]:
        """Of a match."""
        return self.player_id, self.opponent_id

    def has_seat_for(self, player_id: int) -> bool:
        """Whether they may see it and move in it. The player who began a team may have left."""
        return player_id in (self.members if self.is_team else self.seats)

    def seconds_at(self, moment: dt.datetime) -> float:
        """What the play's clock reads."""
        return self.clock.reading(self.elapsed_at(moment))

    def elapsed_at(self, moment: dt.datetime) -> float:
        """Seconds since it started, pauses included."""
        return (moment - self.started_at).total_seconds()

    def refuse_if_called_off(self) -> None:
        """For a match or a team that is over although its game is not."""
        if self.is_original_voided and self.receipt is None:
            raise voided_puzzle(self.puzzle_id)
        if self.is_abandoned:
            message = "This match is over, because the other player has left the site."
            raise ConflictError(message, field="id", code="abandoned")
        if self.resigned_seat is not None:
            message = "This match is over, because a player has resigned."
            raise ConflictError(message, field="id", code="resigned")

    def kind_at(self, moment: dt.datetime, calendar: Calendar, date: dt.date | None) -> PlayKind:
        """What the play counts as if it is finished at that moment."""
        late = self.kind == "daily" and date is not None and moment > calendar.closes_at(date)
        return "archive" if late else self.kind


_COLUMNS = f"""
    select p.id, p.player_id, p.puzzle_id, p.started_at, p.kind, p.is_match, p.opponent_id,
           c.finished_at, case when c.id is not null then {RECEIPT} end,
           -- After a merge, one player may hold both seats. Until a rematch is accepted, its
           -- players are those of the match before.
           case when p.is_match and c.id is null and p.resigned_seat is null then (
               select m.player_id is not distinct from m.opponent_id or exists (
                   select from players where id in (m.player_id, m.opponent_id) and deleted
               )
               from plays m
               where m.id = coalesce(case when p.opponent_id is null then p.rematch_of end, p.id)
           ) else false end as is_abandoned,
           p.boot, p.uptime, p.resigned_seat, p.rematch_of, p.original_id,
           p.original_id is not null and (select voided from puzzles where id = p.original_id),
           -- As JSON, since asyncpg cannot decode an array inside a batched read's record.
           case when p.original_id is null then '[]' else to_json(array(
               select player_id from team_members where play_id = p.id and seat is not null
           )) end,
           p.xmin::text, p.pause, p.stopped_at, p.pauses, p.paused_seconds, p.uncounted_seconds
"""
_COMPLETION = "left join lateral (select * from completions where play_id = p.id limit 1) c on true"
_SELECT = f"{_COLUMNS} from plays p {_COMPLETION}"


def _play(row: Iterable[Any]) -> StoredPlay:
    values, split = list(row), -len(StoredClock._fields)
    play = StoredPlay._make([*values[:split], StoredClock._make(values[split:])])
    stored: Any = play.receipt
    return play._replace(receipt=read_receipt(stored)) if stored else play


async def start_or_resume(
    connection: Connection, plays: Collection[NewPlay]
) -> dict[tuple[int, int], StoredPlay]:
    """Each player's one daily or archive play of a puzzle, by player and puzzle."""
    new = columns(sorted(plays))
    await connection.execute(
        """
        insert into plays (player_id, puzzle_id, started_at, kind, boot, uptime)
        select * from unnest(
            $1::integer[], $2::integer[], $3::timestamptz[], $4::text[], $5::integer[], $6::float8[]
        )
        on conflict do nothing
        """,
        *new,
    )
    rows = await connection.fetch(
        f"""
        select play.* from unnest($1::integer[], $2::integer[]) as t (player, puzzle), lateral (
            {_SELECT}
            where p.player_id = player and p.puzzle_id = puzzle and p.kind in ('daily', 'archive')
            limit 1
        ) play
        """,
        *new[:2],
    )
    return {(row["player_id"], row["puzzle_id"]): _play(row) for row in rows}


async def start(connection: Connection, play: NewPlay) -> StoredPlay | None:
    """A daily or archive play. None if the player has one of that puzzle already."""
    row = await connection.fetchrow(
        f"""
        with started as (
            insert into plays (player_id, puzzle_id, started_at, kind, boot, uptime)
            values ($1, $2, $3, $4, $5, $6) on conflict do nothing returning *, xmin
        )
        {_COLUMNS} from started p {_COMPLETION}
        """,
        *play,
    )
    return None if row is None else _play(row)


async def start_practice(connection: Connection, play: NewPlay) -> None:
    """Its clock waits until the play is opened, since a page may show the help first."""
    await connection.execute(
        """
        insert into plays (player_id, puzzle_id, started_at, kind, boot, uptime, pause)
        values ($1, $2, $3, $4, $5, $6, 'uncounted')
        """,
        *play,
    )


async def set_start(connection: Connection, play_id: int, started_at: dt.datetime) -> None:
    await connection.execute("update plays set started_at = $2 where id = $1", play_id, started_at)


async def matches_of(connection: Connection, player_id: int, limit: int) -> list[StoredPlay]:
    """The unfinished ones first, and of those the latest."""
    rows = await connection.fetch(
        f"""
        {_SELECT} where p.id = any(array(
            select id from plays where player_id = $1 and is_match
            union all select id from plays where opponent_id = $1
        ))
        order by c.id is not null or p.resigned_seat is not null, is_abandoned, p.id desc limit $2
        """,
        player_id,
        limit,
    )
    return [_play(row) for row in rows]


async def practice_play(connection: Connection, puzzle_id: int) -> StoredPlay | None:
    row = await connection.fetchrow(
        f"{_SELECT} where p.puzzle_id = $1::bigint and p.kind in ('practice', 'staging')", puzzle_id
    )
    return None if row is None else _play(row)


def reading_play_of(player_id: int | None, puzzle_id: int) -> Read[StoredPlay | None]:
    """The player's daily or archive play. A practice puzzle has one play, whoever is asking."""
    if player_id is None:
        return nothing_to_read(None)
    query = f"""
        {_SELECT} where p.id = coalesce(
            (select id from plays
             where player_id = $1 and puzzle_id = $2::bigint and kind in ('daily', 'archive')),
            (select id from plays where puzzle_id = $2::bigint and kind in ('practice', 'staging'))
        )
    """
    return Read(query, [player_id, puzzle_id], lambda rows: _play(rows[0]) if rows else None)


async def plays_by_id(connection: Connection, ids: Collection[int]) -> dict[int, StoredPlay]:
    return await reading_plays(ids).on(connection)


def reading_plays(ids: Collection[int]) -> Read[dict[int, StoredPlay]]:
    query = f"{_SELECT} where p.id = any($1::text::bigint[])"
    return Read(query, [array_text(ids)], lambda rows: {row[0]: _play(row) for row in rows})


async def own_play(connection: Connection, player_id: int, play_id: int) -> StoredPlay:
    play = (await plays_by_id(connection, [play_id])).get(play_id)
    if play is None or not play.has_seat_for(player_id):
        raise no_such_play(play_id)
    return play


def no_such_play(play_id: int) -> NotFoundError:
    return NotFoundError(f"You have no play {play_id}.", field="id")


async def plays_of(
    connection: Connection, player_id: int, puzzle_ids: Collection[int]
) -> dict[int, StoredPlay]:
    """By puzzle."""
    return (await reading_plays_of([player_id], puzzle_ids).on(connection))[player_id].plays


class OwnPlays(NamedTuple):
    # By puzzle.
    plays: dict[int, StoredPlay]
    # The puzzles whose play an admin has voided.
    voided: set[int]


def reading_plays_of(
    player_ids: Collection[int], puzzle_ids: Collection[int]
) -> Read[defaultdict[int, OwnPlays]]:
    """By player."""

    def by_player(rows: Rows) -> defaultdict[int, OwnPlays]:
        own: defaultdict[int, OwnPlays] = defaultdict(lambda: OwnPlays({}, set()))
        for *row, is_voided in rows:
            play = _play(row)
            own[play.player_id].plays[play.puzzle_id] = play
            if is_voided:
                own[play.player_id].voided.add(play.puzzle_id)
        return own

    query = f"""
        select play.*
        from unnest($1::text::integer[]) player, unnest($2::text::integer[]) puzzle, lateral (
            {_COLUMNS}, c.voided from plays p {_COMPLETION}
            where p.player_id = player and p.puzzle_id = puzzle and p.kind in ('daily', 'archive')
            limit 1
        ) play
    """
    return Read(query, [array_text(player_ids), array_text(puzzle_ids)], by_player)


def reading_sharers(player_ids: Collection[int]) -> Read[set[int]]:
    """Those who have ever been in a match or a team."""
    query = """
        select player from unnest($1::text::integer[]) player
        where (select true from plays where player_id = player and is_match limit 1)
           or (select true from plays where opponent_id = player limit 1)
           or (select true from team_members where player_id = player limit 1)
    """
    return Read(query, [array_text(player_ids)], lambda rows: {row[0] for row in rows})


async def statuses_of(
    connection: Connection, pairs: Collection[tuple[int, int]]
) -> dict[tuple[int, int], tuple[int, Status]]:
    """By player and puzzle: the id and status of their play, if they have begun one."""
    rows = await connection.fetch(
        """
        select player, puzzle, p.id, (select true from completions where play_id = p.id)
        from unnest($1::text::integer[], $2::text::integer[]) as t (player, puzzle), lateral (
            select id from plays
            where player_id = player and puzzle_id = puzzle and kind in ('daily', 'archive') limit 1
        ) p
        """,
        *map(array_text, columns(pairs)),
    )
    return {
        (player_id, puzzle_id): (play_id, "complete" if is_complete else "playing")
        for player_id, puzzle_id, play_id, is_complete in rows
    }


async def has_played(connection: Connection, player_id: int, game: str) -> bool:
    """Whether they have begun any play of it, practice included."""
    found = await connection.fetchval(
        """select 1 from plays join puzzles on puzzles.id = plays.puzzle_id
           where plays.player_id = $1 and puzzles.game = $2 limit 1""",
        player_id,
        game,
    )
    return found is not None
