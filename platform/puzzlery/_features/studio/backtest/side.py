"""One revision's half of a backtest: what its rules make of each play, in memory."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Container
from dataclasses import dataclass, field

from puzzlery._base.calendar import DAY
from puzzlery._base.wire.backtest import ExamplePlay, SkipReason
from puzzlery._features.studio.backtest.examples import example_of
from puzzlery._features.studio.backtest.recognitions import NEWS, Recognitions
from puzzlery._features.studio.backtest.standings import Standings
from puzzlery._features.studio.titles import Key, titles_in
from puzzlery._history.finished_plays import PastPlay, reads_of
from puzzlery._history.rulebook import Rulebook, every_form
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.structs import Leaderboard, Measure
from puzzlery._rules.evaluation.deeds import PlayDeeds
from puzzlery._rules.evaluation.effects import OVERFLOW, Attempt, Effects, Priors, Stats
from puzzlery._rules.evaluation.evaluate import evaluate
from puzzlery._rules.evaluation.recognition import reads_streak
from puzzlery._rules.fold.records import Record, RecordKey

BOARDS = "leaderboards"


def reaches_boards(play: PastPlay) -> bool:
    return play.kind == "daily" and not play.puzzle.voided


def _meets(play: PastPlay, section: str) -> bool:
    if section == BOARDS:
        return reaches_boards(play)
    return play.kind == "daily" if section == NEWS else section != "completionSidebar"


@dataclass
class Tally:
    fired: int = 0
    reasons: Counter[str] = field(default_factory=Counter)
    examples: dict[str, ExamplePlay] = field(default_factory=dict)

    def skips(self) -> list[SkipReason]:
        return [SkipReason(why, n, self.examples[why]) for why, n in self.reasons.most_common()]


class Side:
    def __init__(
        self,
        content: Content,
        game: str,
        opens_at: Callable[[dt.date], dt.datetime],
        voided_days: Container[dt.date],
    ) -> None:
        self._content = content if game in content.games else None
        self._opens_at = opens_at
        self._voided_days = voided_days
        self._rulebook = Rulebook(content)
        self._reads: dict[tuple[Measure, str], set[str]] = {}
        self._puzzle_stats: dict[int, Stats] = {}
        self._records: dict[int, dict[str, Record]] = defaultdict(dict)
        self._solved_days: dict[int, set[dt.date]] = defaultdict(set)
        self.titles: dict[Key, str] = {}
        self.recognitions = Recognitions()
        self.boards: dict[str, Standings] = {}
        # Each board's config, in each (variant, subvariant) that has it.
        self.forms: dict[str, dict[tuple[str | None, str | None], Leaderboard]] = defaultdict(dict)
        self.tallies: dict[tuple[str, str], Tally] = defaultdict(Tally)
        # By the name of a deed that is gone, the boards that needed it.
        self.wanting: dict[str, set[str]] = defaultdict(set)
        for rules in every_form(content, game) if self._content else ():
            self._learn(rules)

    def add(self, play: PastPlay) -> None:
        """Plays must come in commit order."""
        puzzle, date = play.puzzle, play.puzzle.date
        if self._content is None or date is None:
            return
        if puzzle.id not in self._puzzle_stats:
            self._learn(self._content.resolve(puzzle.game, puzzle.front_matter))
        rules = self._rulebook.at(puzzle, play.event_time)
        effects = self._evaluate(play, date, rules, play.deeds_under(self._content))
        fired = set()
        # A name that cannot be known, and the gone deeds that make it so.
        unknown = {name: {name} for name in play.gone}
        for attempt in effects.attempts:
            section, stable_id = attempt.section, attempt.stable_id
            if not _meets(play, section):
                continue
            reason = attempt.skip.reason if attempt.skip else None
            if lacking := self._lacking(attempt, unknown):
                reason = f"the play no longer has {', '.join(f'`{n}`' for n in sorted(lacking))}"
            elif reason is None and section == BOARDS:
                reason = self._post(play, date, effects, stable_id)
            tally = self.tallies[section, stable_id]
            if reason is None:
                tally.fired += 1
                fired.add((section, stable_id))
                continue
            tally.reasons[reason] += 1
            if reason not in tally.examples:
                tally.examples[reason] = example_of(play.play_id, date, effects, section, stable_id)
        self.recognitions.add(play.player_id, rules.augmentations, effects, fired)

    def _learn(self, rules: Resolved) -> None:
        for key, title in titles_in(rules.augmentations).items():
            self.titles.setdefault(key, title)
        for board in sorted(rules.augmentations.leaderboards, key=lambda b: b.sort_value or 0):
            self.boards.setdefault(board.stable_id, Standings(board))
            self.forms[board.stable_id].setdefault((rules.variant, rules.subvariant), board)

    def _evaluate(
        self, play: PastPlay, date: dt.date, rules: Resolved, deeds: PlayDeeds
    ) -> Effects:
        augmentations, records = rules.augmentations, self._records[play.player_id]
        record = records.setdefault(RecordKey.of(rules).symbol, Record())
        since_open = (play.finished_at - self._opens_at(date)).total_seconds()
        streak = 0
        if play.kind == "daily" and play.solved:
            self._solved_days[play.player_id].add(date)
            streak = self._streak(play.player_id, date) if reads_streak(augmentations) else 0
        priors = Priors(
            game=rules.game,
            puzzle=self._puzzle_stats.get(play.puzzle.id, {}),
            player=record.stats,
            player_by_symbol={symbol: each.stats for symbol, each in records.items()},
            seconds_since_open=since_open if play.kind == "daily" else None,
            site=self.recognitions.site,
            played=record.played,
            bests=record.best_values(augmentations.leaderboards) if augmentations.news else {},
            streak=streak,
        )
        effects = evaluate(augmentations, deeds, priors)
        self._puzzle_stats[play.puzzle.id] = effects.puzzle_stats
        record.add(effects, solved=play.solved)
        return effects

    def _streak(self, player_id: int, day: dt.date) -> int:
        solved, length = self._solved_days[player_id], 0
        while day in solved or day in self._voided_days:
            length += day in solved
            day -= DAY
        return length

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
        if (entry, section) not in self._reads:
            self._reads[entry, section] = reads_of(entry, section)
        return self._reads[entry, section]

    def _post(self, play: PastPlay, date: dt.date, effects: Effects, stable_id: str) -> str | None:
        """Why it could not be posted, if so."""
        posting = next(each for each in effects.postings if each.board.stable_id == stable_id)
        try:
            self.boards[stable_id].post(posting, play.player_id, date, play.finished_at)
        except OverflowError:
            return OVERFLOW
        return None
