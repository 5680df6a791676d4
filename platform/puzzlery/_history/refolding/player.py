"""Recomputing one player's stats, personal bests, badges and news."""

import datetime as dt
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.completions import Badge
from puzzlery._catalog.players.store import (
    deleted_among,
    lock_players,
    recomputed_through,
    set_recomputed_through,
)
from puzzlery._catalog.plays.days import games_offered
from puzzlery._history.finished_plays import (
    FinishedPlay,
    completion_ids,
    games_and_dates,
)
from puzzlery._history.queue import SITE, Change, Subject
from puzzlery._history.refolding.receipts import Corrections
from puzzlery._history.refolding.records import RecordsFold, has_lost_its_game
from puzzlery._history.refolding.refold import Kept, Refold
from puzzlery._history.rulebook import Rulebook, entries_of
from puzzlery._results.badges.awarding import Award, awards_of, replace_awards
from puzzlery._results.news.store import KEPT_FOR
from puzzlery._results.news.writing import NewItem, Source, items_of, news_by_id, replace_news
from puzzlery._results.stats import store as stats
from puzzlery._results.stats.streaks import bridged_days
from puzzlery._rules.content.names import best_name, scope_name
from puzzlery._rules.content.reads import context_reads_of, reads_history, reads_of
from puzzlery._rules.content.sections import (
    ACHIEVEMENTS,
    LEADERBOARDS,
    NEWS,
    NOTABLES,
    PLAYER_STATS,
    PUZZLE_STATS,
    SITE_STATS,
)
from puzzlery._rules.evaluation.effects import Effects, Stats
from puzzlery._rules.evaluation.recognition import achievement_badge
from puzzlery._rules.fold.fold import Rules
from puzzlery._rules.fold.records import RecordKey


class PlayerRefold(Refold):
    sections = (LEADERBOARDS, PLAYER_STATS, NOTABLES, ACHIEVEMENTS, NEWS)

    def __init__(
        self, player_id: int, change: Change, rulebook: Rulebook, calendar: Calendar
    ) -> None:
        super().__init__(change, rulebook)
        self._player_id = player_id
        self._calendar = calendar
        self._fold = RecordsFold(player_id)
        self._removed: list[RecordsFold] = []
        self._unranked: list[RecordsFold] = []
        self._last_ids: dict[RecordKey, int] = {}
        self._awards: dict[str, Award] = {}
        self._kept: list[Kept] = []
        self._news: list[NewItem] = []
        self._corrections = Corrections()
        self._offered: dict[dt.date, int] = {}
        # As they were stored, for where a rule cannot be run again.
        self._recomputed_through = 0
        self._checkpoints: Mapping[int, Stats] = {}
        self._stored_awards: dict[int, list[Award]] = defaultdict(list)
        self._stored_news: dict[int, list[NewItem]] = defaultdict(list)

    async def begin(self, connection: Connection) -> None:
        player_id = self._player_id
        self._recomputed_through = await recomputed_through(connection, player_id)
        self._checkpoints = await stats.checkpoints_of(connection, player_id)
        for award in await awards_of(connection, player_id):
            self._stored_awards[award.play_id].append(award)
        for item in (await news_by_id(connection, player_id)).values():
            self._stored_news[item.play_id].append(item)
        games, dates = await games_and_dates(connection, player_id)
        today = self._calendar.today()
        if self.rulebook.reads_history:
            self._offered = await games_offered(connection, dates)
        self._fold.state.streak_days.bridged = await bridged_days(connection, games, today)

    async def ids_after(self, connection: Connection, after: int) -> list[int]:
        return await completion_ids(connection, player_id=self._player_id, after=after)

    def needs_replay(self, play: FinishedPlay, rules: Rules) -> bool:
        rules = self._without_old_news(play, rules)
        later = [*rules.later, *self.rulebook.history_boards(play)]
        return super().needs_replay(play, rules._replace(later=later))

    def add_removed(self, play: FinishedPlay, rules: Rules) -> None:
        self._removed.append(RecordsFold.of_one(play, rules))

    def add(self, play: FinishedPlay, rules: Rules) -> None:
        rules, key = self._without_old_news(play, rules), RecordKey.of(rules.resolved)
        unknown_news = set(self._unknown_news(play, rules, key))
        # How many games there were is a fact of the play's own time, if its receipt has it.
        recorded = (play.receipt.context or {}).get("$today", {})
        offered = recorded.get("offered", self._offered.get(play.date, 1))
        folded = self._fold.add(play, rules, offered)
        effects = folded.effects
        badges = self._award(play, effects, dict(self._unknown_badges(play, rules, key)))
        self._corrections.note(play, folded, badges, self.rulebook.history_boards(play))
        if folded.context != play.receipt.context:
            self.follow_ups += self._shared_readers(play)
        if self._has_news(play):
            stories = [s for s in effects.stories if s.rule.stable_id not in unknown_news]
            source = Source(play.play_id, play.finished_at, play.player_id, play.puzzle)
            self._news += items_of(source, play.kind, stories, badges)
            stored = self._stored_news.get(play.play_id, ())
            self._news += [i for i in stored if i.kind == "play" and i.stable_id in unknown_news]
        if play.puzzle.voided:
            self._unranked.append(RecordsFold.of_one(play, rules))
        if (
            self._fold.gaps[key].unknown
            and (known := self._recorded_stats(play, rules)) is not None
        ):
            self._fold.adopt(key, known)
        self._last_ids[key] = play.completion_id

    async def lock(self, connection: Connection) -> None:
        await lock_players(connection, [self._player_id])

    async def write(self, connection: Connection) -> list[Kept]:
        player_id, merged = self._player_id, self.change.merged
        if await deleted_among(connection, [player_id]):
            return []  # A nameless player's plays count only for their puzzles and the site.
        stored = (await stats.records_of(connection, [player_id]))[player_id]
        kept = list(self._fold.fill_gaps(stored, merged, self._removed, self._unranked))
        await stats.replace_records(connection, player_id, self._fold.records, self._last_ids)
        await replace_awards(connection, player_id, list(self._awards.values()))
        await replace_news(connection, player_id, self._news)
        if board_ids := await self._corrections.write(connection, self._calendar):
            self.follow_ups.append((Subject(player_id), Change(first_changed={}), board_ids))
        if self.change.first_changed != {}:
            through = max([self._recomputed_through, *self._last_ids.values()])
            await set_recomputed_through(connection, player_id, through)
        return kept + self._kept

    def _recorded_stats(self, play: FinishedPlay, rules: Rules) -> Stats | None:
        """The player's stats just after this play, if a record of them still holds."""
        if not self._is_before_the_change(play):
            return None
        if play.completion_id > self._recomputed_through and not rules.later:
            return play.receipt.completion.user_stats
        return self._checkpoints.get(play.completion_id)

    def _is_before_the_change(self, play: FinishedPlay) -> bool:
        first_changed = self.change.first_changed
        if first_changed is None:
            return False
        return play.completion_id < first_changed.get(play.puzzle.game, sys.maxsize)

    def _has_news(self, play: FinishedPlay) -> bool:
        is_recent = play.finished_at >= self._calendar.now() - KEPT_FOR
        return not play.puzzle.voided and (is_recent or play.play_id in self._stored_news)

    def _without_old_news(self, play: FinishedPlay, rules: Rules) -> Rules:
        if self._has_news(play) and play.kind == "daily":
            return rules
        augmentations = replace(rules.resolved.augmentations, news=())
        return rules._replace(resolved=replace(rules.resolved, augmentations=augmentations))

    def _unknown_news(self, play: FinishedPlay, rules: Rules, key: RecordKey) -> Iterator[str]:
        bests = [best_name(name) for name in self._fold.unknown_bests[key]]
        for rule, lacks in entries_of(rules, play, NEWS):
            if lacks or reads_of(rule, NEWS).among(bests, "previousBest"):
                yield rule.stable_id
        if has_lost_its_game(play):
            yield from (item.stable_id for item in self._stored_news.get(play.play_id, ()))

    def _unknown_badges(
        self, play: FinishedPlay, rules: Rules, key: RecordKey
    ) -> Iterator[tuple[str, bool]]:
        """Each that the play may or may not earn, and whether the change could have decided it."""
        for notable, lacks in entries_of(rules, play, NOTABLES):
            if lacks:
                yield notable.notable_name, False
        unknown_stats = [scope_name(name) for name in self._fold.gaps[key].unknown]
        for each, lacks in entries_of(rules, play, ACHIEVEMENTS):
            reads = reads_of(each, ACHIEVEMENTS)
            lacks_site = play.receipt.site_seen is None and reads.reaches("game", "everyone")
            if lacks or lacks_site or reads.among(unknown_stats, "game", "player"):
                is_affected = reads.reaches("game", "player")
                is_affected &= bool(self._removed) or self.change.corrects
                is_affected &= not self._is_before_the_change(play)
                yield achievement_badge(play.puzzle.game, each).name, is_affected
        if has_lost_its_game(play):
            yield from ((each.name, False) for each in self._stored_awards.get(play.play_id, ()))

    def _award(self, play: FinishedPlay, effects: Effects, unknown: dict[str, bool]) -> list[Badge]:
        """The badges that this play earns first. Where that is not known, a stored one stays."""
        told = {badge.name: badge for badge in play.receipt.completion.notables}
        earned = {badge.name: badge for badge in effects.badges if badge.name not in unknown}
        for each in self._stored_awards.get(play.play_id, ()):
            if each.name in unknown and each.name not in self._awards:
                earned[each.name] = Badge(each.name, each.title, each.icon)
                self._kept.append(Kept("", f"the badge {each.name}", unknown[each.name]))
        badges = [
            told.get(name, badge) for name, badge in earned.items() if name not in self._awards
        ]
        for badge in badges:
            source = play.play_id, play.finished_at, play.player_id
            self._awards[badge.name] = Award(*source, badge.name, badge.title, badge.icon)
        return badges

    def _shared_readers(self, play: FinishedPlay) -> Iterator[tuple[Subject, Change, list[int]]]:
        """The puzzle's and the site's stats, if they read the context that has changed."""
        rules = self.rulebook.rules_for(play, [PUZZLE_STATS, SITE_STATS])
        for section, subject in ((PUZZLE_STATS, Subject(None, play.puzzle.id)), (SITE_STATS, SITE)):
            if stats := [
                stat.stable_id
                for stat, _ in entries_of(rules, play, section)
                if reads_history(context_reads_of(stat, section))
            ]:
                yield subject, Change({play.puzzle.game: play.completion_id}, stats=stats), []
