"""Taking plays out of the queue with nothing done to them. Call each in a transaction."""

import datetime as dt

from puzzlery._base.confirmation import Confirmation, Preview
from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ConflictError, NotFoundError
from puzzlery._base.wire.suspects import InspectedPlay
from puzzlery._features.studio.suspects.store import inspected_play
from puzzlery._results.suspects.store import clear_flagged_by, set_status, status_of


async def clear_play(
    connection: Connection, play_id: int, confirmation: Confirmation | None
) -> InspectedPlay:
    """Clearing it again does nothing, and so asks nothing."""
    status = await status_of(connection, play_id)
    if status is None:
        raise NotFoundError(f"Play {play_id} is not among the suspect plays.", field="id")
    if status == "voided":
        raise ConflictError(f"Play {play_id} has been voided, so it cannot be cleared.", field="id")
    await set_status(connection, play_id, "cleared")
    play = await inspected_play(connection, play_id)
    if confirmation and status == "waiting":
        player = f"{play.player.name} (player {play.player.id})"
        question = f"Clear the {play.game} play of {play.date} by {player}?"
        effects = [
            "It leaves the queue, and can still be voided later.",
            "Nothing changes for the player, who is not told.",
        ]
        confirmation.require(Preview(question, "Clear it", effects, state=play_id))
    return play


async def clear_by_rule(
    connection: Connection,
    game: str,
    stable_id: str,
    through: dt.datetime,
    confirmation: Confirmation | None,
) -> int:
    """For a rule that has flagged honest plays in bulk."""
    cleared = await clear_flagged_by(connection, game, stable_id, through)
    if confirmation and cleared:
        plays = "the one play" if cleared == 1 else f"all {cleared:,} plays"
        effects = [
            "A play that another rule flagged too stays in the queue.",
            "The rule goes on flagging new plays until a designer changes it.",
            "Nothing changes for the players, who are not told.",
        ]
        question = f"Clear {plays} of {game} that only {stable_id} flagged?"
        confirmation.require(Preview(question, "Clear them", effects))
    return cleared
