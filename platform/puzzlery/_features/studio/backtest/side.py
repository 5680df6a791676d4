"""One revision's half of a backtest: what its rules make of each play, in memory."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from puzzlery._base.wire.backtest import ExamplePlay, SkipReason
from puzzlery._features.studio.backtest.examples import example_of
from puzzlery._features.studio.backtest.recognitions import NEWS, Recognitions
from puzzlery._features.studio.titles import Key, titles_in
from puzzlery._history.finished_plays import FinishedPlay
from puzzlery._history.past_rules import rules_under
from puzzlery._rules.boards.standings import Standings
from puzzlery._rules.content.champions import has_league, main_id, with_champions
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.offerings import every_form
from puzzlery._rules.content.reads import deeds_read
from puzzlery._rules.content.sections import BY_NAME, SIDEBAR, SITE_STATS, SUSPICIONS
from puzzlery._rules.content.structs import Leaderboard
from puzzlery._rules.evaluation.effects import OVERFLOW, Attempt, Effects
from puzzlery._rules.evaluation.suspicions import can_be_flagged
from puzzlery._rules.fold.context import DayPlay
from puzzlery._rules.fold.fold import State, fold
from puzzlery._rules.fold.site_totals import SiteTotals, TotalKey
from puzzlery._rules.fold.streaks import StreakDays

BOARDS = "leaderboards"


def _meets(play: FinishedPlay, section: str) -> bool:
    if section in (BOARDS, NEWS):
        return play.reaches_boards
    if section == SUSPICIONS.name:
        return can_be_flagged(play.kind, imported=play.imported)
    return not play.puzzle.voided if section == SITE_STATS.name else section != SIDEBAR.name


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
        bridged_days: set[tuple[str, dt.date]],
    ) -> None:
        self._content = content if game in content.games else None
        self._state = State(streak_days=StreakDays(bridged=bridged_days))
        self.titles: dict[Key, str] = {}
        self.recognitions = Recognitions()
        self.boards: dict[str, Standings] = {}
        # Each board's config, in each (variant, subvariant) that has it.
        self.forms: dict[str, dict[tuple[str | None, str | None], Leaderboard]] = defaultdict(dict)
        self.tallies: dict[tuple[str, str], Tally] = defaultdict(Tally)
        # By the name of a deed that is gone, the boards that needed it.
        self.wanting: dict[str, set[str]] = defaultdict(set)
        self.variants = {(None, None), *content.variants_of(game)}
        for rules in every_form(content, game) if self._content else ():
            self._learn(rules)

    def add(self, play: FinishedPlay, earlier_today: Sequence[DayPlay], offered: int) -> None:
        """Plays must come in commit order. `earlier_today` is the player's, in every game."""
        puzzle, date, content, state = play.puzzle, play.date, self._content, self._state
        if content is None:
            return
        if puzzle.id not in state.tallies:
            self._learn(content.resolve(puzzle.game, puzzle.front_matter))
        rules = rules_under(content, play)
        deeds = replace(play.reported_deeds, events=content.events.names_in(rules.runs))
        # These totals leave out what was made of deeds that are gone.
        state.site = SiteTotals({TotalKey(id_): n for id_, n in self.recognitions.site.items()})
        state.days = defaultdict(list, {(play.player_id, date): list(earlier_today)})
        champion_of = [
            board.stable_id
            for board in filter(has_league, rules.resolved.augmentations.leaderboards)
            if (standings := self.boards.get(board.stable_id))
            and standings.is_champion(play.player_id, date)
        ]
        facts = replace(play.facts(deeds), context=None, offered=offered, champion_of=champion_of)
        effects = fold(state, facts, rules).effects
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
        self.recognitions.add(play.player_id, rules.resolved.augmentations, effects, fired)

    def _learn(self, rules: Resolved) -> None:
        for key, title in titles_in(rules.augmentations).items():
            self.titles.setdefault(key, title)
        for board in sorted(
            with_champions(rules.augmentations.leaderboards), key=lambda b: b.sort_value or 0
        ):
            self.boards.setdefault(board.stable_id, Standings(board))
            self.forms[board.stable_id].setdefault((rules.variant, rules.subvariant), board)

    def _lacking(self, attempt: Attempt, unknown: dict[str, set[str]]) -> set[str]:
        """The gone deeds that it reads, even through a persisted deed, which joins `unknown`."""
        if not unknown:
            return set()
        reads = deeds_read(attempt.entry, BY_NAME[attempt.section], unknown)
        lacking = {deed for name in reads for deed in unknown[name]}
        if lacking and attempt.section == "persistedDeeds":
            unknown[scope_name(attempt.stable_id)] = lacking
        if attempt.section == BOARDS:
            for deed in lacking:
                self.wanting[deed].add(attempt.stable_id)
        return lacking

    def _post(
        self, play: FinishedPlay, date: dt.date, effects: Effects, stable_id: str
    ) -> str | None:
        """Why it could not be posted, if so."""
        posting = next(each for each in effects.postings if main_id(each.board) == stable_id)
        try:
            self.boards[posting.board.stable_id].post(
                posting, play.player_id, date, play.finished_at
            )
        except OverflowError:
            return OVERFLOW
        if posting.board.stable_id != stable_id:
            self.tallies[BOARDS, posting.board.stable_id].fired += 1
            return "the player is a champion, and ranks on the champions' board"
        return None
