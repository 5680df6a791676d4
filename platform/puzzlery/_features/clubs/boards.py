"""Writing a club's boards, and reading them for a day. A completion does nothing for a club."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from puzzlery._base.errors import InvalidError, NotFoundError
from puzzlery._base.wire.clubs import Club, ClubBoard, ClubBoardRules, ClubStandings, SavedClubBoard
from puzzlery._catalog.plays.finished import finished_puzzles
from puzzlery._features.clubs import store
from puzzlery._features.clubs.checking import Remark, check_board
from puzzlery._features.clubs.limits import MAX_BOARDS
from puzzlery._features.clubs.membership import owned_club
from puzzlery._features.clubs.standings import Plays, Scorer
from puzzlery._features.site import Site
from puzzlery._rules.content.content import Content

_RECENTLY = dt.timedelta(days=30)


class Day(NamedTuple):
    boards: list[ClubStandings]
    # Of every game, by member.
    plays: dict[int, Plays]


async def read_day(
    site: Site, club: Club, boards: Sequence[ClubBoard], date: dt.date, reader_id: int
) -> Day:
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
    scorers = await site.workers.clubs(_scorers, boards, content)
    names = {name for scorer in scorers for deeds in scorer.deeds.values() for name in deeds}
    plays: dict[int, dict[str, store.CountedPlay]] = {member.id: {} for member in club.members}
    async with site.database.snapshot() as connection:
        counted = await store.counted_plays(connection, plays, content.games, date, names)
        finished = await finished_puzzles(connection, reader_id, {p.puzzle_id for p in counted})
    for play in counted:
        plays[play.player_id][play.game] = play
    # A board at a time, so that other clubs get their turns.
    standings = [
        await site.workers.clubs(each.standings, club.members, plays, finished) for each in scorers
    ]
    return Day(standings, {**plays})


def _scorers(boards: Sequence[ClubBoard], content: Content) -> list[Scorer]:
    return [Scorer(board, content) for board in boards]


async def check(
    site: Site, club_id: int, player_id: int, typed: ClubBoardRules
) -> tuple[ClubBoardRules, list[Remark]]:
    async with site.database.snapshot() as connection:
        await owned_club(connection, club_id, player_id, lock=False)
        content = (await site.revisions.production(connection)).content
        seen = await store.deeds_seen(connection, content.games, site.calendar.today() - _RECENTLY)
    return await site.workers.clubs(check_board, typed, content, seen)


async def save(
    site: Site, club_id: int, player_id: int, board_id: int | None, typed: ClubBoardRules
) -> SavedClubBoard:
    rules, remarks = await check(site, club_id, player_id, typed)
    if error := next((remark for remark in remarks if remark.severity == "error"), None):
        raise InvalidError(f"{error.field}: {error.message}", field=error.field)
    async with site.database.transaction() as connection:
        await owned_club(connection, club_id, player_id)
        boards = await store.boards_of(connection, club_id)
        if board_id is not None:
            board_among(boards, board_id)
        elif len(boards) >= MAX_BOARDS:
            raise InvalidError(f"A club can have at most {MAX_BOARDS} boards. Delete one first.")
        saved_id = await store.save_board(connection, club_id, board_id, rules)
    warnings = [f"{remark.field}: {remark.message}" for remark in remarks]
    return SavedClubBoard(saved_id, **msgspec.structs.asdict(rules), warnings=warnings)


def board_among(boards: Sequence[ClubBoard], board_id: int) -> ClubBoard:
    if board := next((board for board in boards if board.id == board_id), None):
        return board
    raise NotFoundError(f"This club has no board {board_id}.", field="boardID")
