"""A play's clock, which pauses stop."""

from typing import Literal, NamedTuple

from puzzlery._base.db.pool import Connection

# A pause is uncounted until a practice play is first opened, and while a newcomer reads the help.
Pause = Literal["counted", "uncounted"]


class StoredClock(NamedTuple):
    """Each method takes `elapsed`, the seconds since the play started, pauses included."""

    # None while it runs.
    pause: Pause | None = None
    # What it read when it last stopped.
    stopped_at: float = 0.0
    pauses: int = 0
    # Of the pauses that have ended.
    paused_seconds: float = 0.0
    uncounted_seconds: float = 0.0

    @property
    def left_out(self) -> float:
        return self.paused_seconds + self.uncounted_seconds

    def reading(self, elapsed: float) -> float:
        if self.pause:
            return self.stopped_at
        return max(self.stopped_at, round(elapsed - self.left_out, 3))

    def stopped(self, reading: float, pause: Pause) -> "StoredClock":
        pauses = self.pauses + (pause == "counted")
        return self._replace(pause=pause, stopped_at=reading, pauses=pauses)

    def resumed(self, elapsed: float) -> "StoredClock":
        length = max(0.0, elapsed - self.left_out - self.stopped_at)
        if self.pause == "counted":
            return self._replace(pause=None, paused_seconds=round(self.paused_seconds + length, 3))
        if self.pause == "uncounted":
            return self._replace(pause=None, uncounted_seconds=self.uncounted_seconds + length)
        return self


async def set_clock(connection: Connection, play_id: int, clock: StoredClock) -> None:
    await connection.execute(
        """
        update plays
        set (pause, stopped_at, pauses, paused_seconds, uncounted_seconds) = ($2, $3, $4, $5, $6)
        where id = $1
        """,
        play_id,
        *clock,
    )


async def is_new_to_game(connection: Connection, player_id: int, game: str) -> bool:
    """Whether the player has yet to finish a daily or archive play of it."""
    return not await connection.fetchval(
        """
        select true from completions
        where player_id = $1 and game = $2 and kind in ('daily', 'archive') limit 1
        """,
        player_id,
        game,
    )
