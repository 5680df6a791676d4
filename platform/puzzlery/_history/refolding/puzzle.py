"""Recomputing one puzzle's stats."""

from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import write
from puzzlery._history.finished_plays import FinishedPlay, completion_ids
from puzzlery._history.past_rules import entries_of
from puzzlery._history.queue import Change
from puzzlery._history.refolding.refold import Gaps, Kept, Refold
from puzzlery._history.rulebook import Rulebook
from puzzlery._results.stats.store import lock_tallies, tally_writes
from puzzlery._rules.content.sections import PUZZLE_STATS
from puzzlery._rules.evaluation.effects import Stats
from puzzlery._rules.fold.fold import Rules, State, fold


class PuzzleRefold(Refold):
    sections = (PUZZLE_STATS,)

    def __init__(self, puzzle_id: int, change: Change, rulebook: Rulebook) -> None:
        super().__init__(change, rulebook)
        self._puzzle_id = puzzle_id
        self._state, self._gaps = State(), Gaps()
        self._removed: list[tuple[Stats, Gaps]] = []
        self._stored: Stats = {}

    async def ids_after(self, connection: Connection, after: int) -> list[int]:
        return await completion_ids(connection, puzzle_id=self._puzzle_id, after=after)

    def add(self, play: FinishedPlay, rules: Rules) -> None:
        _fold(self._state, self._gaps, play, rules)

    def add_removed(self, play: FinishedPlay, rules: Rules) -> None:
        gaps = Gaps()
        self._removed.append((_fold(State(), gaps, play, rules), gaps))

    async def lock(self, connection: Connection) -> None:
        self._stored = (await lock_tallies(connection, [self._puzzle_id]))[self._puzzle_id].stats

    async def write(self, connection: Connection) -> list[Kept]:
        tally = self._state.tallies[self._puzzle_id]
        filled = list(self._gaps.fill(tally.stats, [self._stored], self._removed))
        tally.changed = True
        await write(connection, tally_writes({self._puzzle_id: tally}))
        return [Kept(name, f"the puzzle's stat {name}", doubtful) for name, doubtful in filled]


def _fold(state: State, gaps: Gaps, play: FinishedPlay, rules: Rules) -> Stats:
    effects = fold(state, play.facts(play.counted_deeds), rules).effects
    # Only the puzzle's tally is wanted, and a puzzle may have very many players.
    state.records.clear()
    state.streak_days.solved.clear()
    for stat, lacks in entries_of(rules, play, PUZZLE_STATS):
        gaps.note(stat, PUZZLE_STATS, effects, lacks=lacks)
    return effects.puzzle_stats
