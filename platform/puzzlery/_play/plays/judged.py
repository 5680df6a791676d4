"""A move that its game has accepted, and that has yet to be stored."""

import datetime as dt
from collections.abc import Mapping

import msgspec

from puzzlery._base.games import GameCode
from puzzlery._catalog.plays.store import StoredPlay
from puzzlery._catalog.referee.snapshots import Snapshot
from puzzlery._play.commit.evaluated import Finish
from puzzlery._rules.games.replay import Position, StoredMove, deeds_of
from puzzlery_games import Outcome


class Judged(msgspec.Struct, frozen=True):
    position: Position
    reply: Mapping[str, object] | None
    outcome: Outcome | None
    view: dict[str, object]

    @classmethod
    def of(cls, position: Position, reply: Mapping[str, object] | None = None) -> "Judged":
        position = position.after_reply(reply)
        return cls(position, reply, position.outcome(), position.view())

    @classmethod
    def answered(cls, position: Position) -> "Judged":
        """With the computer's reply, if the play has a computer."""
        return cls.of(position, position.think() if position.has_computer else None)

    def finish(
        self, play: StoredPlay, move: StoredMove, now: dt.datetime, since: Snapshot | None = None
    ) -> Finish | None:
        """None unless the move ends the game."""
        if self.outcome is None:
            return None
        with GameCode(self.position.game, "outcome"):
            deeds = deeds_of(self.outcome)
        solved = self.outcome.solved
        return Finish(play.id, play.player_id, now, deeds, solved, last_move=move, since=since)
