"""One revision's half of a backtest: what its rules make of each play, in memory."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from puzzlery._completion.effects import Attempt, Effects, Priors, Stats
from puzzlery._completion.evaluation import evaluate
from puzzlery._content.content import Content, Resolved
from puzzlery._content.names import scope_name
from puzzlery._content.offerings import offerings
from puzzlery._content.structs import Leaderboard, Measure
from puzzlery._stats.records import RecordKey
from puzzlery._studio.backtest.examples import example_of
from puzzlery._studio.backtest.standings import Standings
from puzzlery._studio.backtest.wire import ExamplePlay, SkipReason
from puzzlery._studio.past import PastPlay, reads_of

BOARDS = "leaderboards"
_STATS = ("persistedDeeds", "puzzleAggregateStats", "userAggregateStats")
_OVERFLOW = "the player's total would not be a finite number"


def reaches_boards(play: PastPlay) -> bool:
    return play.kind == "daily" and not play.puzzle.voided


@dataclass
class Tally:
    fired: int = 0
    reasons: Counter[str] = field(default_factory=Counter)
    examples: dict[str, ExamplePlay] = field(default_factory=dict)

    def skips(self) -> list[SkipReason]:
        return [SkipReason(why, n, self.examples[why]) for why, n in self.reasons.most_common()]


class Side:
    def __init__(
        self, content: Content, game: str, opens_at: Callable[[dt.date], dt.datetime]
    ) -> None:
        self._content = content if game in content.games else None
        self._opens_at = opens_at
        self._rules: dict[int, Resolved] = {}
        self._reads: dict[int, set[str]] = {}
        self._puzzle_stats: dict[int, Stats] = {}
        self._player_stats: dict[int, dict[str, Stats]] = defaultdict(dict)
        self.boards: dict[str, Standings] = {}
        # Each board's config, in each (variant, subvariant) that has it.
        self.forms: dict[str, dict[tuple[str | None, str | None], Leaderboard]] = defaultdict(dict)
        self.tallies: dict[tuple[str, str], Tally] = defaultdict(Tally)
        # By the name of a deed that is gone, the boards that needed it.
        self.wanting: dict[str, set[str]] = defaultdict(set)
        for rules in offerings(content, game) if self._content else ():
            self._learn(rules)

    def add(self, play: PastPlay) -> None:
        """Plays must come in commit order."""
        puzzle, date = play.puzzle, play.puzzle.date
        if self._content is None or date is None:
            return
        if puzzle.id not in self._rules:
            self._rules[puzzle.id] = self._content.resolve(puzzle.game, puzzle.front_matter)
            self._learn(self._rules[puzzle.id])
        effects = self._evaluate(play, date, self._rules[puzzle.id])
        # A name that cannot be known, and the gone deeds that make it so.
        unknown = {name: {name} for name in play.gone}
        for attempt in effects.attempts:
            section, stable_id = attempt.section, attempt.stable_id
            if section not in _STATS and not (section == BOARDS and reaches_boards(play)):
                continue
            reason = attempt.skip.reason if attempt.skip else None
            if lacking := self._lacking(attempt, unknown):
                reason = f"the play no longer has {', '.join(f'`{n}`' for n in sorted(lacking))}"
            elif reason is None and section == BOARDS:
                reason = self._post(play, date, effects, stable_id)
            tally = self.tallies[section, stable_id]
            if reason is None:
                tally.fired += 1
                continue
            tally.reasons[reason] += 1
            if reason not in tally.examples:
                tally.examples[reason] = example_of(play.play_id, date, effects, section, stable_id)

    def _learn(self, rules: Resolved) -> None:
        for board in sorted(rules.augmentations.leaderboards, key=lambda b: b.sort_value or 0):
            self.boards.setdefault(board.stable_id, Standings(board))
            self.forms[board.stable_id].setdefault((rules.variant, rules.subvariant), board)

    def _evaluate(self, play: PastPlay, date: dt.date, rules: Resolved) -> Effects:
        records, symbol = self._player_stats[play.player_id], RecordKey.of(rules).symbol
        since_open = (play.finished_at - self._opens_at(date)).total_seconds()
        priors = Priors(
            puzzle=self._puzzle_stats.get(play.puzzle.id, {}),
            player=records.setdefault(symbol, {}),
            player_by_symbol=records,
            seconds_since_open=since_open if play.kind == "daily" else None,
        )
        effects = evaluate(rules.augmentations, play.deeds, priors)
        self._puzzle_stats[play.puzzle.id] = effects.puzzle_stats
        records[symbol] = effects.user_stats
        return effects

    def _lacking(self, attempt: Attempt, unknown: dict[str, set[str]]) -> set[str]:
        """The gone deeds that it reads, even through a persisted deed, which joins `unknown`."""
        if not unknown:
            return set()
        reads = self._reads_of(attempt.entry, attempt.section)
        lacking = {deed for name in reads for deed in unknown.get(name, ())}
        if lacking and attempt.section == "persistedDeeds":
            unknown[scope_name(attempt.stable_id)] = lacking
        if attempt.section == BOARDS:
            for deed in lacking:
                self.wanting[deed].add(attempt.stable_id)
        return lacking

    def _reads_of(self, entry: Measure, section: str) -> set[str]:
        # `_rules` keeps every entry alive, so none takes another's id.
        if id(entry) not in self._reads:
            self._reads[id(entry)] = reads_of(entry, section)
        return self._reads[id(entry)]

    def _post(self, play: PastPlay, date: dt.date, effects: Effects, stable_id: str) -> str | None:
        """Why it could not be posted, if so."""
        posting = next(each for each in effects.postings if each.board.stable_id == stable_id)
        try:
            self.boards[stable_id].post(posting, play.player_id, date, play.finished_at)
        except OverflowError:
            return _OVERFLOW
        return None
