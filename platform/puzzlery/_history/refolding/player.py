"""Recomputing one player's stats, personal bests, badges and news."""

import datetime as dt
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players.store import (
    deleted_among,
    lock_players,
    recomputed_through,
    set_recomputed_through,
)
from puzzlery._catalog.plays.days import reading_games_offered
from puzzlery._history.finished_plays import (
    FinishedPlay,
    completion_ids,
    games_and_dates,
)
from puzzlery._history.past_rules import entries_of
from puzzlery._history.queue import SITE, Change, Subject
from puzzlery._history.refolding.badges import BadgesFold
from puzzlery._history.refolding.receipts import Corrections
from puzzlery._history.refolding.records import RecordsFold, has_lost_its_game
from puzzlery._history.refolding.refold import Kept, Refold, combined
from puzzlery._history.rulebook import Rulebook
from puzzlery._results.badges.awarding import awards_of, replace_awards
from puzzlery._results.news.store import KEPT_FOR
from puzzlery._results.news.writing import NewItem, NewsSource, items_of, news_by_id, replace_news
from puzzlery._results.stats import store as stats
from puzzlery._results.stats.streaks import bridged_days
from puzzlery._rules.content.names import best_name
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
from puzzlery._rules.evaluation.effects import Stats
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
        self._has_voided_play = False
        self._unranked: list[RecordsFold] = []
        self._last_ids: dict[RecordKey, int] = {}
        # For each record, its stats just after the last play that has lost deeds, if known.
        self._settled: dict[RecordKey, tuple[int, Stats]] = {}
        self._badges = BadgesFold(())
        self._news: list[NewItem] = []
        self._corrections = Corrections()
        self._shared_changes: dict[Subject, list[Change]] = defaultdict(list)
        self._offered: dict[dt.date, int] = {}
        # As they were stored, for where a rule cannot be run again.
        self._recomputed_through = 0
        self._checkpoints: Mapping[int, Stats] = {}
        self._stored_news: dict[int, list[NewItem]] = defaultdict(list)

    async def begin(self, connection: Connection) -> None:
        player_id = self._player_id
        self._recomputed_through = await recomputed_through(connection, player_id)
        self._checkpoints = await stats.checkpoints_of(connection, player_id)
        self._badges = BadgesFold(await awards_of(connection, player_id))
        for item in (await news_by_id(connection, player_id)).values():
            self._stored_news[item.play_id].append(item)
        games, dates = await games_and_dates(connection, player_id)
        today = self._calendar.today()
        if self.rulebook.reads_history:
            self._offered = await reading_games_offered(dates).on(connection)
        self._fold.state.streak_days.bridged = await bridged_days(connection, games, today)

    async def ids_after(self, connection: Connection, after: int) -> list[int]:
        return await completion_ids(connection, player_id=self._player_id, after=after)

    def needs_replay(self, play: FinishedPlay, rules: Rules) -> bool:
        rules = self._without_old_news(play, rules)
        later = [*rules.later, *self.rulebook.history_boards(play)]
        return super().needs_replay(play, rules._replace(later=later))

    def add_removed(self, play: FinishedPlay, rules: Rules) -> None:
        self._removed.append(RecordsFold.of_one(play, rules))
        self._has_voided_play |= play.voided

    def add(self, play: FinishedPlay, rules: Rules) -> None:
        rules, key = self._without_old_news(play, rules), RecordKey.of(rules.resolved)
        unknown_news = set(self._unknown_news(play, rules, key))
        # How many games there were is a fact of the play's own time, if its receipt has it.
        recorded = (play.receipt.context or {}).get("$today", {})
        offered = recorded.get("offered", self._offered.get(play.date, 1))
        folded = self._fold.add(play, rules, offered)
        effects, unknown_stats = folded.effects, self._fold.gaps[key].unknown
        has_lost_plays = bool(self._removed) or self.change.corrects
        stats_changed = has_lost_plays and not self._is_before_the_change(play)
        badges = self._badges.add(
            play, rules, effects.badges, unknown_stats, stats_changed=stats_changed
        )
        self._corrections.note(play, folded, badges, self.rulebook.history_boards(play))
        if folded.context != play.receipt.context:
            for subject, change in self._shared_readers(play):
                self._shared_changes[subject].append(change)
        if self._has_news(play):
            stories = [s for s in effects.stories if s.rule.stable_id not in unknown_news]
            source = NewsSource(play.play_id, play.finished_at, play.player_id, play.puzzle)
            self._news += items_of(source, play.kind, stories, badges)
            stored = self._stored_news.get(play.play_id, ())
            self._news += [i for i in stored if i.kind == "play" and i.stable_id in unknown_news]
        if play.puzzle.voided:
            self._unranked.append(RecordsFold.of_one(play, rules))
        if unknown_stats and (known := self._recorded_stats(play, rules)) is not None:
            self._fold.adopt(key, known)
        if play.gone and not unknown_stats:
            self._settled[key] = play.completion_id, dict(self._fold.records[key].stats)
        self._last_ids[key] = play.completion_id

    async def lock(self, connection: Connection) -> None:
        await lock_players(connection, [self._player_id])

    async def write(self, connection: Connection) -> list[Kept]:
        player_id, merged = self._player_id, self.change.merged
        if await deleted_among(connection, [player_id]):
            return []  # A nameless player's plays count only for their puzzles and the site.
        stored = (await stats.records_of(connection, [player_id]))[player_id]
        kept = list(self._fold.fill_gaps(stored, merged, self._removed, self._unranked))
        await stats.replace_records(
            connection, player_id, self._fold.records, self._new_checkpoints()
        )
        if not self._has_voided_play:
            self._badges.keep_what_may_be_earned()
        await replace_awards(connection, player_id, list(self._badges.awards.values()))
        await replace_news(connection, player_id, self._news)
        for subject, changes in self._shared_changes.items():
            self.follow_ups.append((subject, combined(changes), ()))
        if board_ids := await self._corrections.write(connection, self._calendar):
            self.follow_ups.append((Subject(player_id), Change(first_changed={}), board_ids))
        if self.change.first_changed != {}:
            through = max([self._recomputed_through, *self._last_ids.values()])
            await set_recomputed_through(connection, player_id, through)
        return kept + self._badges.kept

    def _new_checkpoints(self) -> dict[RecordKey, list[tuple[int, Stats]]]:
        """Each record's stats after its last play, and after the last that has lost deeds.

        The next recomputation can go on from the second now, and from the first after a wipe.
        """
        checkpoints: dict[RecordKey, list[tuple[int, Stats]]] = {
            key: [(id_, self._fold.records[key].stats)] for key, id_ in self._last_ids.items()
        }
        for key, settled in self._settled.items():
            checkpoints[key].append(settled)
        return checkpoints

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

    def _shared_readers(self, play: FinishedPlay) -> Iterator[tuple[Subject, Change]]:
        """The puzzle's and the site's stats, if they read the context that has changed."""
        rules = self.rulebook.rules_for(play, [PUZZLE_STATS, SITE_STATS])
        for section, subject in ((PUZZLE_STATS, Subject(None, play.puzzle.id)), (SITE_STATS, SITE)):
            if stats := [
                stat.stable_id
                for stat, _ in entries_of(rules, play, section)
                if reads_history(context_reads_of(stat, section))
            ]:
                yield subject, Change({play.puzzle.game: play.completion_id}, stats=stats)
