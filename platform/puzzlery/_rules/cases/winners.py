"""Who won each day of a case, for boards that have a champions' league."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable

from puzzlery._rules.content.champions import CHAMPION_DAYS, has_league
from puzzlery._rules.evaluation.effects import Posting

# Higher is better. The flag puts a result with no subscore last among equals.
_Merit = tuple[float, bool, float]


class Winners:
    def __init__(self) -> None:
        # By board and date, each player's best result.
        self._results: defaultdict[tuple[str, dt.date], dict[int, _Merit]] = defaultdict(dict)

    def add(self, player_id: int, date: dt.date, postings: Iterable[Posting]) -> None:
        for board, value, subscore, *_ in postings:
            if has_league(board):
                sign = -1 if board.order == "Lower=better" else 1
                merit = sign * value, subscore is not None, sign * (subscore or 0)
                results = self._results[board.stable_id, date]
                results[player_id] = max(merit, results.get(player_id, merit))

    def leagues_of(self, player_id: int, date: dt.date) -> set[str]:
        return {
            stable_id
            for (stable_id, day), results in self._results.items()
            if 0 < (date - day).days <= CHAMPION_DAYS
            and results.get(player_id) == max(results.values())
        }
