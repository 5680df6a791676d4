"""Opening a day's puzzles, to find which of them can be offered."""

import asyncio
from collections.abc import Sequence
from functools import partial

from puzzlery._base.calendar import Clock
from puzzlery._base.games import BrokenGameError
from puzzlery._catalog.dailies.attempt import Attempt
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._catalog.referee.faults import GameFaults
from puzzlery._catalog.referee.referee import Referee, game_of


class Opener:
    def __init__(self, referee: Referee, faults: GameFaults, clock: Clock) -> None:
        self._referee = referee
        self._faults = faults
        self._clock = clock
        # By puzzle, until it has opened.
        self._attempts: dict[int, Attempt] = {}

    async def faults_in(self, puzzles: Sequence[Puzzle]) -> dict[int, BrokenGameError]:
        """By puzzle: why it cannot be played now."""
        attempts = {
            puzzle.id: self._attempt(puzzle)
            for puzzle in puzzles
            if puzzle.is_refereed and not (puzzle.is_placeholder or self._referee.is_open(puzzle))
        }
        return {id_: fault for id_, each in attempts.items() if (fault := await each.wait())}

    async def stop(self) -> None:
        tasks = [attempt.task for attempt in self._attempts.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _attempt(self, puzzle: Puzzle) -> Attempt:
        if puzzle.id not in self._attempts:
            work = partial(self._open, puzzle)
            self._attempts[puzzle.id] = Attempt(puzzle.game, work, self._clock, self._faults.note)
        return self._attempts[puzzle.id]

    async def _open(self, puzzle: Puzzle) -> None:
        if game := game_of(puzzle):
            await self._referee.open(game, puzzle)
        self._attempts.pop(puzzle.id, None)
