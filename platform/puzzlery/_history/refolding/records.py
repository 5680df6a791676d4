"""One player's stats and personal bests, folded from plays that may have lost some deeds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Self

import msgspec

from puzzlery._base.games import working
from puzzlery._catalog.plays.receipts import post_to
from puzzlery._history.finished_plays import FinishedPlay
from puzzlery._history.past_rules import entries_of
from puzzlery._history.queue import MergedRecord
from puzzlery._history.refolding.refold import Gaps, Kept
from puzzlery._rules.content.names import best_name, scope_name
from puzzlery._rules.content.reads import Reads, reads_of
from puzzlery._rules.content.sections import LEADERBOARDS, PLAYER_STATS
from puzzlery._rules.content.site import has_bests
from puzzlery._rules.content.structs import Augmentations
from puzzlery._rules.evaluation.effects import Effects, Posting, Stats
from puzzlery._rules.fold.fold import Folded, PlayFacts, Records, Rules, State, begin, fold
from puzzlery._rules.fold.records import Extremes, Mark, Record, RecordKey


def has_lost_its_game(play: FinishedPlay) -> bool:
    """A game's code may declare rules, which go missing when its package is uninstalled."""
    return play.has_moves and working(play.puzzle.game) is None


class RecordsFold:
    def __init__(self, player_id: int) -> None:
        self.state = State(days=defaultdict(list))
        self.records = self.state.records[player_id]
        self.gaps: defaultdict[RecordKey, Gaps] = defaultdict(Gaps)
        # The boards on which a best is not known.
        self.unknown_bests: defaultdict[RecordKey, set[str]] = defaultdict(set)

    @classmethod
    def of_one(cls, play: FinishedPlay, rules: Rules) -> Self:
        """What the play gave when it counted, even if its puzzle has been voided since."""
        alone = cls(play.player_id)
        alone.add(replace(play, puzzle=replace(play.puzzle, voided=False)), rules)
        return alone

    def add(self, play: FinishedPlay, rules: Rules, offered: int = 1) -> Folded:
        key = RecordKey.of(rules.resolved)
        facts = play.facts(play.counted_deeds)
        # Where part of `$player` is not known, the receipt's record of it stands in.
        context = facts.context if self._reads_unknown_context(rules.context_reads, key) else None
        facts = msgspec.structs.replace(
            facts, site_seen=play.receipt.site_seen, offered=offered, context=context
        )
        folded = fold(self.state, facts, rules, self._begin(play, facts, rules, key))
        self.state.tallies.clear()
        stats = [
            (stat, lacks or self._reads_unknown(reads_of(stat, PLAYER_STATS), key))
            for stat, lacks in entries_of(rules, play, PLAYER_STATS)
        ]
        for stat, lacks in stats:
            self.gaps[key].note(stat, PLAYER_STATS, folded.effects, lacks=lacks)
        if has_lost_its_game(play):
            self.gaps[key].unknown.update(play.receipt.completion.user_stats)
            self.gaps[key].formulas.update(play.receipt.completion.user_stats)
            prefix = rules.resolved.bests_prefix
            self.unknown_bests[key].update(prefix + post.stable_id for post in play.receipt.posted)
        return folded

    def adopt(self, key: RecordKey, stats: Stats) -> None:
        """Takes the unknown stats from a record of what they were just after the latest play."""
        record, unknown = self.records[key], self.gaps[key].unknown
        record.stats = {name: v for name, v in record.stats.items() if name not in unknown}
        record.stats |= {name: stats[name] for name in unknown if name in stats}
        unknown.clear()

    def fill_gaps(
        self,
        stored: Records,
        merged: Sequence[MergedRecord],
        removed: Sequence[Self],
        unranked: Sequence[Self],
    ) -> Iterator[Kept]:
        """`removed` are plays that no longer count at all, and `unranked` ones that set no best."""
        for key, record in self.records.items():
            sources: list[Record | MergedRecord] = [stored.get(key, Record())]
            sources += [each for each in merged if each.key == key]
            # Of two values of a formula, the one that was built from more plays loses less.
            sources.sort(key=lambda source: -source.played)
            where = f" in {'/'.join(filter(None, key))}" if merged else ""
            shares = [(e.records[key].stats, e.gaps[key]) for e in removed if key in e.records]
            for name, doubtful in self.gaps[key].fill(
                record.stats, [s.stats for s in sources], shares
            ):
                yield Kept(name, f"the player's stat {name}{where}", doubtful)
            others = [each for each in (*removed, *unranked) if key in each.records]
            for name in sorted(self.unknown_bests[key]):
                marks = [mark for each in sources for mark in _marks(each.extremes, name)]
                lost = [m for each in others for m in _marks(each.records[key].extremes, name)]
                marks = [*(m for m in marks if m not in lost), *_marks(record.extremes, name)]
                if marks:
                    record.extremes[name] = Extremes(min(marks, key=_value), max(marks, key=_value))
                doubtful = any(name in each.unknown_bests[key] for each in others)
                yield Kept(name, f"the player's best for {name}", doubtful)

    def _begin(self, play: FinishedPlay, facts: PlayFacts, rules: Rules, key: RecordKey) -> Effects:
        """Evaluates the boards that have personal bests.

        If a board's deeds are wiped, the value is taken from the play's receipt.
        """
        boards = [
            (board, lacks)
            for board, lacks in entries_of(rules, play, LEADERBOARDS)
            if not board.post_completion and has_bests(board)
        ]
        known = Augmentations(leaderboards=tuple(board for board, lacks in boards if not lacks))
        resolved = msgspec.structs.replace(rules.resolved, augmentations=known)
        effects = begin(self.state, facts, rules._replace(resolved=resolved))
        for board in (board for board, lacks in boards if lacks):
            if post := post_to(board, play.receipt):
                effects.postings.append(Posting(board, post.value, None, post.text, "", False))
            elif play.kind != "daily" and not play.puzzle.voided:
                self.unknown_bests[key].add(resolved.bests_prefix + board.stable_id)
        return effects

    def _reads_unknown_context(self, reads: Reads, key: RecordKey) -> bool:
        stats, bests = self.gaps[key].unknown, map(best_name, self.unknown_bests[key])
        return bool(reads) and bool(
            reads.among([*stats, *map(scope_name, stats)], "$player", "stats")
            or reads.among(bests, "$player", "best")
        )

    def _reads_unknown(self, reads: Reads, own: RecordKey) -> bool:
        """Whether a stat reads another stat that is not known, in this game or any other."""
        return bool(reads.among(self.gaps[own].unknown, "uas")) or any(
            reads.among(gaps.unknown, key.symbol) for key, gaps in self.gaps.items()
        )


def _marks(extremes: Mapping[str, Extremes], name: str) -> list[Mark]:
    return [extremes[name].lowest, extremes[name].highest] if name in extremes else []


def _value(mark: Mark) -> float:
    return mark.value
