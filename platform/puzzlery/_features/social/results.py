"""The dailies that a player's friends have finished. It tells no more than the boards do."""

import datetime as dt
from itertools import groupby

import asyncpg
import msgspec

from puzzlery._base.calendar import DAY
from puzzlery._base.db.pool import Connection
from puzzlery._base.formats import format_value
from puzzlery._base.wire.players import PlayerName
from puzzlery._base.wire.social import FriendDay, FriendResult, FriendResults, FriendScore
from puzzlery._catalog.players.player import Player
from puzzlery._catalog.plays.completions import Posted
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._features.social.store import HEARD
from puzzlery._results.news.puzzles import named
from puzzlery._rules.content.champions import with_champions
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.structs import FrontMatter, Leaderboard
from puzzlery._rules.evaluation.recognition import SPOILER

MAX_DAYS = 7
MAX_LISTED = 100
MAX_RESULTS_A_DAY = 50

# The dates are read from the latest back, and reading stops once the list is full. Only the
# listed plays' receipts are opened. Each game is looked up on its own, because `game = any(...)`
# lets PostgreSQL scan a friend's whole history.
_RESULTS = f"""
    with friends as materialized (
        select friend.* from ({HEARD}) heard, lateral (
            select id, name from players where id = followed_id and not hidden limit 1
        ) friend
    ), listed as (
        select day, latest.* from unnest($2::date[]) with ordinality as t (day, place), lateral (
            select friends.id as friend_id, name, played.* from friends, lateral (
                select max(finished_at) as last_finish,
                       (array_agg(id order by id))[:{MAX_RESULTS_A_DAY}] as completion_ids
                from unnest($3::text[]) as offered, lateral (
                    select id, finished_at, puzzle_id from completions
                    where player_id = friends.id and game = offered and date = day
                      and kind = 'daily' and not voided offset 0
                ) own
                where puzzle_id not in (select id from puzzles where voided)
            ) played
            where last_finish is not null order by last_finish desc, friend_id limit $4
        ) latest
        order by place, last_finish desc, friend_id limit $4
    )
    select day, friend_id, name, last_finish, c.puzzle_id, c.game, c.solved,
           ({RECEIPT}::json -> 'posted')::text as posted,
           (select front_matter from puzzles where id = c.puzzle_id),
           (select true from plays p
            where player_id = $1 and puzzle_id = c.puzzle_id and kind in ('daily', 'archive')
              and (select true from completions where play_id = p.id)) as reader_finished
    from listed, unnest(completion_ids) as completion_id,
        lateral (select * from completions where id = completion_id limit 1) c
    order by day desc, last_finish desc, friend_id, c.id
"""


async def friend_results(
    connection: Connection,
    content: Content,
    reader: Player | None,
    last_date: dt.date,
    *,
    days: int = 1,
    limit: int,
) -> FriendResults:
    """One query, and none for a reader who follows nobody."""
    if reader is None or not reader.follows_anyone:
        return FriendResults([], more=False)
    dates = [last_date - back * DAY for back in range(days)]
    rows = await connection.fetch(_RESULTS, reader.id, dates, list(content.games), limit + 1)
    puzzles = {id_: _puzzle(row) for id_, row in {row["puzzle_id"]: row for row in rows}.items()}
    names = {id_: named(puzzle, content) for id_, puzzle in puzzles.items()}
    boards = {id_: _open_boards(content, puzzle) for id_, puzzle in puzzles.items()}

    def result(row: asyncpg.Record) -> FriendResult:
        puzzle_id = row["puzzle_id"]
        return FriendResult(names[puzzle_id], row["solved"], _score(row, boards[puzzle_id]))

    found = [
        FriendDay(PlayerName(friend_id, name), day, last_finish, list(map(result, own)))
        for (day, friend_id, name, last_finish), own in groupby(rows, lambda row: row[:4])
    ]
    return FriendResults(found[:limit], more=len(found) > limit)


def _puzzle(row: asyncpg.Record) -> Puzzle:
    front_matter = msgspec.convert(row["front_matter"], FrontMatter)
    return Puzzle(row["puzzle_id"], row["game"], row["day"], front_matter, None)


def _open_boards(content: Content, puzzle: Puzzle) -> list[Leaderboard]:
    """The daily boards that anyone can read. Any other number might give the answer away."""
    boards = content.resolve(puzzle.game, puzzle.front_matter).augmentations.leaderboards
    daily = [each for each in boards if not each.hidden and each.rotation in (None, "Daily")]
    return list(with_champions(sorted(daily, key=lambda board: board.sort_value or 0)))


def _score(row: asyncpg.Record, boards: list[Leaderboard]) -> FriendScore | None:
    posts = {post.stable_id: post for post in msgspec.json.decode(row["posted"], type=list[Posted])}
    board = next((each for each in boards if each.stable_id in posts), None)
    if board is None:
        return None
    post = posts[board.stable_id]
    is_kept_back = post.text is not None and not row["reader_finished"]
    formatted = format_value(
        board.format_string, post.value, SPOILER if is_kept_back else post.text
    )
    guarded = is_kept_back and SPOILER in formatted
    return FriendScore(board.stable_id, board.display_name, post.value, formatted, guarded)
