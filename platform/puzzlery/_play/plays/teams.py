"""Starting, joining and leaving a team: up to four people who share one play of a puzzle.

A team plays a copy that has no date, so it reaches no board, stat, streak or badge. Its members see
the answers, so their own unfinished plays of the original become archive plays.
"""

import datetime as dt

from msgspec.structs import asdict

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ConflictError, UnauthorizedError
from puzzlery._base.wire.players import PlayerName
from puzzlery._base.wire.plays import Invitation
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._base.wire.teams import TEAM_SEATS, ListedTeam, Obstacle, TeamInvitation
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.store import deleted_among, has_block, lock_players
from puzzlery._catalog.plays import store
from puzzlery._catalog.plays import teams as stored
from puzzlery._catalog.plays.store import NewPlay, StoredPlay
from puzzlery._catalog.puzzles.described import described
from puzzlery._catalog.puzzles.store import (
    Puzzle,
    insert_copy,
    mark_opened,
    puzzles_by_id,
)
from puzzlery._catalog.referee import store as refereeing
from puzzlery._catalog.referee.referee import game_of
from puzzlery._play.plays import gates
from puzzlery._play.plays.invitations import invitation_to, no_such_invitation, play_of_invitation
from puzzlery._play.plays.matches import MAX_LISTED, puzzle_of
from puzzlery._play.plays.playing import find_puzzle

_OBSTACLES: dict[Obstacle, str] = {
    "full": "All four seats in this team are taken.",
    "over": "This team has finished its puzzle.",
    "blocked": "You cannot join this team.",
}


def can_share(puzzle: Puzzle, play: StoredPlay | None) -> bool:
    """Whether a player, whose play of the puzzle this is, may start a team on it."""
    game = None if puzzle.is_placeholder else game_of(puzzle)
    is_private = play is not None and (play.kind == "staging" or play.is_shared)
    return game is not None and game.has_teams and not is_private


async def costs_ranking(
    connection: Connection, catalog: Catalog, player_id: int | None, puzzle: Puzzle
) -> bool:
    """Whether the player could still finish this puzzle as a ranked daily."""
    if puzzle.date is None:
        return False
    is_daily = puzzle.date >= catalog.calendar.today()
    if player_id is None:
        return is_daily
    if own := (await store.plays_of(connection, player_id, [puzzle.id])).get(puzzle.id):
        kind = own.kind_at(catalog.calendar.now(), catalog.calendar, puzzle.date)
        return kind == "daily" and own.receipt is None
    return is_daily and not await stored.has_shared(connection, player_id, puzzle.id)


async def is_given_up(
    catalog: Catalog, player_id: int, puzzle: Puzzle, own: StoredPlay | None
) -> bool:
    """Whether it is today's puzzle, and a team has cost the player their ranked play of it."""
    if puzzle.date != catalog.calendar.today() or not can_share(puzzle, own):
        return False
    if own:
        return own.kind == "archive"
    async with catalog.database.connection() as connection:
        return await stored.has_shared(connection, player_id, puzzle.id)


async def unfinished_team(
    connection: Connection, player_id: int, puzzle_id: int
) -> StoredPlay | None:
    ids = await stored.teams_of(connection, player_id, 1, puzzle_id, unfinished_only=True)
    return (await store.plays_by_id(connection, ids))[ids[0]] if ids else None


async def start(catalog: Catalog, player_id: int, puzzle_id: int, *, unranked: bool) -> Invitation:
    """A player who is in an unfinished team on this puzzle gets that team."""
    puzzle, own, revision = await find_puzzle(catalog, player_id, puzzle_id)
    revision.content.config(puzzle.game)
    if not can_share(puzzle, own) or (game := game_of(puzzle)) is None:
        raise ConflictError("This puzzle cannot be solved together.", field="id", code="no-teams")
    await catalog.referee.open(game, puzzle)
    async with catalog.database.transaction() as connection:
        await _lock(connection, player_id)
        play: StoredPlay | NewPlay | None = await unfinished_team(connection, player_id, puzzle.id)
        if play is None:
            await admit(connection, catalog, player_id, puzzle)
            await _need_consent(connection, catalog, player_id, puzzle, is_given=unranked)
            play = await _begin(connection, catalog, player_id, puzzle, own)
    copy = await puzzle_of(catalog, play)
    return Invitation(**asdict(copy), invitation=invitation_to(catalog, copy.id))


async def _begin(
    connection: Connection, catalog: Catalog, player_id: int, puzzle: Puzzle, own: StoredPlay | None
) -> NewPlay:
    """The team takes up the player's own unfinished play where it stands, clock and all."""
    await mark_opened(connection, puzzle.id)
    original = await refereeing.frozen(connection, puzzle.id)
    assert original.rules_version is not None
    assert original.words_hash is not None
    copy = await insert_copy(connection, puzzle, puzzle.front_matter, original.body)
    await refereeing.pin(
        connection, copy.id, original.rules_version, original.words_hash, original.settings
    )
    # The copy has none of a personal dictionary's words, so it might refuse those moves.
    is_carried = own is not None and not original.added_words
    moves = await refereeing.moves_of(connection, own.id) if own and is_carried else []
    # Read after the moves, so that a last move is never carried over.
    if own and (await store.own_play(connection, player_id, own.id)).receipt:
        moves = []
    head_start = moves[-1].seconds if moves else 0.0
    new = NewPlay.now(catalog.calendar, player_id, copy.id, "practice")
    new = new._replace(
        started_at=new.started_at - dt.timedelta(seconds=head_start),
        uptime=None if new.uptime is None else new.uptime - head_start,
    )
    play_id = await stored.start_team(connection, new, puzzle.id)
    await stored.take_seat(connection, play_id, player_id, 0)
    await refereeing.insert_moves(
        connection, [m._replace(play_id=play_id, seat=0, seat_index=m.number) for m in moves]
    )
    await stored.unrank_shared(connection, player_id)
    return new


async def preview(catalog: Catalog, player_id: int | None, invitation: str) -> TeamInvitation:
    """What anyone who could accept the invitation may know before taking a seat."""
    play, original = await _invited_to(catalog, invitation)
    async with catalog.database.connection() as connection:
        roster = await stored.roster_of(connection, play.id, None, catalog.calendar.now())
        obstacle = await _obstacle(connection, play, player_id)
        is_seated = player_id is not None and play.has_seat_for(player_id)
        if not (is_seated or obstacle):
            await admit(connection, catalog, player_id, original)
        costs = not obstacle and await costs_ranking(connection, catalog, player_id, original)
    return TeamInvitation(
        await puzzle_of(catalog, play),
        original.date,
        [] if obstacle == "blocked" else [PlayerName(m.id, m.name) for m in roster.members],
        seated=is_seated,
        obstacle=obstacle,
        ranked_puzzle_id=original.id if costs else None,
    )


async def join(catalog: Catalog, player_id: int, invitation: str, *, unranked: bool) -> DailyPuzzle:
    play, original = await _invited_to(catalog, invitation)
    async with catalog.database.transaction() as connection:
        # The play's owner is locked by its commit and by everyone who joins, so they take turns.
        await _lock(connection, player_id, play.player_id)
        if (latest := await store.practice_play(connection, play.puzzle_id)) is None:
            raise no_such_invitation()
        play = latest
        if obstacle := await _obstacle(connection, play, player_id):
            raise ConflictError(_OBSTACLES[obstacle], field="invitation", code=obstacle)
        if not play.has_seat_for(player_id):
            await admit(connection, catalog, player_id, original)
            await _need_consent(connection, catalog, player_id, original, is_given=unranked)
            roster = await stored.roster_of(connection, play.id, None, catalog.calendar.now())
            free = set(range(TEAM_SEATS)) - {member.seat for member in roster.members}
            await stored.take_seat(connection, play.id, player_id, min(free))
            await stored.unrank_shared(connection, player_id)
    return await puzzle_of(catalog, play)


async def leave(catalog: Catalog, player_id: int, play_id: int) -> None:
    async with catalog.database.connection() as connection:
        if not await stored.leave_seat(connection, play_id, player_id):
            raise store.no_such_play(play_id)


async def listed(
    catalog: Catalog, player_id: int, limit: int = MAX_LISTED, *, unfinished_only: bool = False
) -> list[ListedTeam]:
    """A team whose game the site no longer offers is left out."""
    found = []
    async with catalog.database.connection() as connection:
        ids = await stored.teams_of(connection, player_id, limit, unfinished_only=unfinished_only)
        if not ids:
            return []
        content = (await catalog.revisions.production(connection)).content
        plays = await store.plays_by_id(connection, ids)
        pairs = {play.id: (play.puzzle_id, play.original_id or 0) for play in plays.values()}
        puzzles = await puzzles_by_id(connection, [id_ for pair in pairs.values() for id_ in pair])
        for play_id in ids:
            copy, original = (puzzles[id_] for id_ in pairs[play_id])
            if copy.game in content.games:
                roster = await stored.roster_of(connection, play_id, None, catalog.calendar.now())
                found.append(
                    ListedTeam(
                        **asdict(described(copy, content)),
                        play_id=play_id,
                        date=original.date,
                        status=plays[play_id].status,
                        members=[PlayerName(m.id, m.name) for m in roster.members],
                    )
                )
    return found


async def _invited_to(catalog: Catalog, invitation: str) -> tuple[StoredPlay, Puzzle]:
    """The team's play, and the puzzle that it is a copy of."""
    play = await play_of_invitation(catalog, invitation)
    if play.original_id is None:
        raise no_such_invitation()
    play.refuse_if_called_off()
    async with catalog.database.connection() as connection:
        return play, (await puzzles_by_id(connection, [play.original_id]))[play.original_id]


async def _obstacle(
    connection: Connection, play: StoredPlay, player_id: int | None
) -> Obstacle | None:
    if player_id is not None and play.has_seat_for(player_id):
        return None
    if player_id is not None and await has_block(connection, player_id, play.members):
        return "blocked"
    if play.status == "complete":
        return "over"
    return "full" if len(play.members) >= TEAM_SEATS else None


async def admit(
    connection: Connection, catalog: Catalog, player_id: int | None, original: Puzzle
) -> None:
    """A seat in a team needs what a play of the original needs, unless the player has begun one."""
    content = (await catalog.revisions.production(connection)).content
    if gates.missing_entitlement(catalog, content, None, original.game, original.date) and not (
        player_id is not None and await store.plays_of(connection, player_id, [original.id])
    ):
        await gates.admit(connection, catalog, content, player_id, original.game, original.date)


async def _need_consent(
    connection: Connection, catalog: Catalog, player_id: int, puzzle: Puzzle, *, is_given: bool
) -> None:
    if not is_given and await costs_ranking(connection, catalog, player_id, puzzle):
        message = (
            "In a team you would see this daily's answers, so your own play of it would not be "
            'ranked. Finish that play first, or send {"unranked": true}.'
        )
        raise ConflictError(message, field="unranked", code="ranked")


async def _lock(connection: Connection, player_id: int, *others: int) -> None:
    await lock_players(connection, [player_id, *others])
    if await deleted_among(connection, [player_id]):
        raise UnauthorizedError("You have just been signed out.")
