"""One player's badges, awarded again from plays that may have lost some deeds."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from puzzlery._base.wire.completions import Badge
from puzzlery._history.finished_plays import FinishedPlay
from puzzlery._history.past_rules import entries_of
from puzzlery._history.refolding.records import has_lost_its_game
from puzzlery._history.refolding.refold import Kept
from puzzlery._results.badges.awarding import Award
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import context_reads_of, reads_history, reads_of
from puzzlery._rules.content.sections import ACHIEVEMENTS, NOTABLES
from puzzlery._rules.evaluation.recognition import achievement_badge, notable_badge
from puzzlery._rules.fold.fold import Rules


class _Unrun(NamedTuple):
    """A badge whose rule cannot be run on a play."""

    badge: Badge
    # Whether the rule reads more than the play, so that what it gave then may not hold now.
    reads_others: bool


class BadgesFold:
    def __init__(self, stored: Sequence[Award]) -> None:
        self._stored = {award.name: award for award in stored}
        self.awards: dict[str, Award] = {}
        self.kept: list[Kept] = []
        # For each stored badge, the latest play that may have earned it.
        self._candidates: dict[str, FinishedPlay] = {}

    def add(
        self,
        play: FinishedPlay,
        rules: Rules,
        met: Sequence[Badge],
        unknown_stats: Collection[str],
        *,
        stats_changed: bool,
    ) -> list[Badge]:
        """The badges that this play earns first. Where that is not known, a stored one stays.

        `met` is what the fold gave, which means nothing for a rule that could not be run.
        """
        unrun = {each.badge.name: each for each in self._unrun(play, rules, unknown_stats)}
        earned = {badge.name: badge for badge in met if badge.name not in unrun}
        recorded = _recorded(play, rules)
        for name, (badge, reads_others) in unrun.items():
            if recorded is not None and not reads_others:
                earned |= {name: badge} if name in recorded else {}
            elif name not in self.awards and (stored := self._stored.get(name)):
                self._candidates[name] = play
                has_moved = stored.play_id != play.play_id
                if not has_moved or play.finished_at >= stored.awarded_at:
                    earned[name] = Badge(name, stored.title, stored.icon)
                    self._note_kept(name, has_moved or (reads_others and stats_changed))
        told = {badge.name: badge for badge in play.receipt.completion.notables}
        badges = [told.get(name, each) for name, each in earned.items() if name not in self.awards]
        for badge in badges:
            source = play.play_id, play.finished_at, play.player_id
            self.awards[badge.name] = Award(*source, badge.name, badge.title, badge.icon)
        return badges

    def keep_what_may_be_earned(self) -> None:
        """A merge voids no play, so a stored badge stays even if it cannot be worked out again."""
        for name, play in self._candidates.items():
            if name not in self.awards:
                self.awards[name] = self._stored[name]._replace(play_id=play.play_id)
                self._note_kept(name, True)

    def _note_kept(self, name: str, is_doubtful: bool) -> None:
        self.kept.append(Kept("", f"the badge {name}", is_doubtful))

    def _unrun(
        self, play: FinishedPlay, rules: Rules, unknown_stats: Collection[str]
    ) -> Iterator[_Unrun]:
        if has_lost_its_game(play):
            for each in self._stored.values():
                if each.play_id == play.play_id:
                    yield _Unrun(Badge(each.name, each.title, each.icon), False)
        for notable, lacks in entries_of(rules, play, NOTABLES):
            if lacks:
                reads_others = reads_history(context_reads_of(notable, NOTABLES))
                yield _Unrun(notable_badge(notable), reads_others)
        unknown = [scope_name(name) for name in unknown_stats]
        for rule, lacks in entries_of(rules, play, ACHIEVEMENTS):
            reads = reads_of(rule, ACHIEVEMENTS)
            lacks_site = play.receipt.site_seen is None and reads.reaches("game", "everyone")
            if lacks or lacks_site or reads.among(unknown, "game", "player"):
                reads_others = reads.reaches("game", "player")
                reads_others |= reads_history(context_reads_of(rule, ACHIEVEMENTS))
                yield _Unrun(achievement_badge(play.puzzle.game, rule), reads_others)


def _recorded(play: FinishedPlay, rules: Rules) -> Collection[str] | None:
    """The badges whose rules the play met at its finish, unless a backfill has changed those."""
    later = (stage.augmentations for stage in rules.later)
    is_backfilled = any(each.completion_notables or each.achievements for each in later)
    return None if is_backfilled else play.receipt.qualified
