"""Playing a case on an empty site that exists only in memory."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec.structs import replace

from puzzlery._base.numbers import is_number
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.completions import Deed, PlayKind
from puzzlery._rules.boards.standings import Standings
from puzzlery._rules.cases.budget import UNLIMITED, Budget
from puzzlery._rules.cases.moves import Ending, play_moves
from puzzlery._rules.cases.setting import CaseError, Setting
from puzzlery._rules.content.champions import has_league
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.evaluation.deeds import DeedError, PlayDeeds, read_deeds
from puzzlery._rules.evaluation.effects import Effects
from puzzlery._rules.fold.fold import PlayFacts, Rules, State, fold


class Played(NamedTuple):
    rules: Resolved
    kind: PlayKind
    effects: Effects
    # The names of those that its player had already.
    earlier_badges: frozenset[str]
    # Its player's entry on each board after it: the value, and how it is shown.
    entries: Mapping[str, tuple[Number, str]]


class ImaginedSite:
    def __init__(self, content: Content, budget: Budget = UNLIMITED) -> None:
        self._content = content
        self._budget = budget
        self._state = State(days=defaultdict(list))
        self._boards: dict[str, Standings] = {}
        self._ids: dict[Hashable, int] = {}
        self._badges: defaultdict[int, set[str]] = defaultdict(set)
        self._turns = Counter[Hashable]()

    def play(self, setting: Setting) -> Played:
        """Adds one play to the site, through the fold. Raises CaseError."""
        self._budget.check()
        facts = self._facts(setting)
        effects = fold(self._state, facts, Rules(setting.rules, setting.runs)).effects
        for posting in effects.postings if facts.kind == "daily" else ():
            board = self._boards.setdefault(posting.board.stable_id, Standings(posting.board))
            # A live board also keeps its entry when a sum would not be finite.
            with suppress(OverflowError):
                board.post(posting, facts.player_id, facts.date, setting.finished_at)
        entries = {
            stable_id: entry
            for stable_id, board in self._boards.items()
            if (entry := board.entry_of(facts.player_id, facts.date))
        }
        badges = self._badges[facts.player_id]
        played = Played(setting.rules, facts.kind, effects, frozenset(badges), entries)
        badges.update(badge.name for badge in effects.badges)
        return played

    def _facts(self, setting: Setting) -> PlayFacts:
        play, rules, date = setting.play, setting.rules, setting.date
        player_id = self._id_of(play.player)
        puzzle = play.game, date, rules.variant, rules.subvariant, play.puzzle
        # Nobody finishes a puzzle twice, so a repeat is of another puzzle like it.
        self._turns[player_id, puzzle] += 1
        since_open = setting.finished_at - dt.datetime.combine(date, dt.time.min)
        return PlayFacts(
            deeds=self._deeds(setting),
            kind="archive" if play.archive else "daily",
            player_id=player_id,
            puzzle_id=self._id_of((puzzle, self._turns[player_id, puzzle])),
            date=date,
            seconds_since_open=since_open.total_seconds(),
            hour=setting.finished_at.hour,
            offered=play.offered or len(self._content.games),
            champion_of=() if play.archive else self._leagues_of(player_id, date),
        )

    def _leagues_of(self, player_id: int, date: dt.date) -> set[str]:
        return {
            stable_id
            for stable_id, board in self._boards.items()
            if has_league(board.config) and board.is_champion(player_id, date)
        }

    def _id_of(self, key: Hashable) -> int:
        return self._ids.setdefault(key, len(self._ids))

    def _deeds(self, setting: Setting) -> PlayDeeds:
        given = setting.play.deeds
        if given is None:
            ending = play_moves(setting, self._content, self._budget)
        else:
            listed = listed_deeds(given) if isinstance(given, dict) else given
            ending = Ending(listed, setting.play.solved is not False)
        try:
            deeds = read_deeds(
                ending.deeds, setting.rules.augmentations.deeds, trusted=given is None
            )
        except DeedError as error:
            place = ending.deeds[error.index].id if isinstance(given, dict) else error.index
            raise CaseError((*setting.path, "deeds", place), error.fault) from None
        events = self._content.events.names_in(setting.runs)
        return replace(deeds, solved=ending.solved, events=events)


def listed_deeds(values: Mapping[str, Any]) -> list[Deed]:
    """Deeds that were written as values by id. Each number asks to be persisted."""
    return [Deed(id_, value, persist=is_number(value)) for id_, value in values.items()]
