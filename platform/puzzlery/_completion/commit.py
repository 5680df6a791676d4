"""Many completions in one transaction: lock, read the priors, evaluate, write.

Locks are always taken in this order, each kind sorted by id: players, puzzle stats, site stats,
boards, deed names, skips.
"""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import msgspec

from puzzlery._completion import store
from puzzlery._completion.announcing import announce
from puzzlery._completion.deeds import PlayDeeds, read_deeds
from puzzlery._completion.effects import Effects, Priors, Skip
from puzzlery._completion.evaluated import Evaluated, Finish
from puzzlery._completion.evaluation import evaluate
from puzzlery._completion.recognition import reads_streak
from puzzlery._completion.store import Posted, Receipt
from puzzlery._content.content import Resolved
from puzzlery._content.events import Run
from puzzlery._content.store import Revision, Revisions
from puzzlery._dailies.calendar import DAY, Calendar
from puzzlery._dailies.store import Puzzle, puzzles_by_id, refuse_voided
from puzzlery._db.pool import Connection
from puzzlery._errors import ConflictError, PuzzleryError
from puzzlery._leaderboards.posting import Post, post_all
from puzzlery._players.store import lock_players
from puzzlery._plays.store import StoredPlay, no_such_play, plays_by_id
from puzzlery._referee.registry import refereed
from puzzlery._referee.store import MoveTakenError, insert_moves
from puzzlery._stats.site_totals import SiteTotals, TotalKey, goal_keys
from puzzlery._stats.store import Ledger, StreakKey, streaks_ending
from puzzlery._wire import PlayKind


@dataclass(frozen=True, slots=True)
class Committed:
    receipt: Receipt
    repeat: bool
    skips: int


Outcome = Committed | PuzzleryError


class _Admitted(NamedTuple):
    """A finish that nothing can refuse any more."""

    finish: Finish
    is_match: bool
    puzzle: Puzzle
    kind: PlayKind
    revision_id: int
    runs: list[Run]
    rules: Resolved
    deeds: PlayDeeds

    def streak_key(self, date: dt.date) -> StreakKey:
        return StreakKey(self.finish.player_id, self.puzzle.game, date)


async def commit(
    connection: Connection, revisions: Revisions, calendar: Calendar, finishes: Sequence[Finish]
) -> list[Outcome]:
    """One outcome for each finish, in order. A refused one writes nothing and harms no other."""
    hidden = await lock_players(connection, {finish.player_id for finish in finishes})
    plays = await plays_by_id(connection, {finish.play_id for finish in finishes})
    receipts = {play.id: play.receipt for play in plays.values() if play.receipt}
    unfinished = [play for play in plays.values() if play.id not in receipts]
    production = await revisions.production(connection)
    any_staged = any(play.kind == "staging" for play in unfinished)
    staging = await revisions.staging(connection) if any_staged else production
    ledger = await Ledger.lock(connection, {play.puzzle_id for play in unfinished}, hidden.keys())
    # After the ledger's lock, which the voiding of a puzzle takes too.
    puzzles = await puzzles_by_id(connection, {play.puzzle_id for play in plays.values()})
    batch = _Batch(production, staging, calendar, ledger)

    refusals: dict[int, PuzzleryError] = {}
    for place, finish in enumerate(finishes):
        play = plays.get(finish.play_id)
        try:
            if play is None or play.player_id != finish.player_id:
                raise no_such_play(finish.play_id)
            puzzle = puzzles[play.puzzle_id]
            refuse_voided(puzzle)
            if refereed(puzzle.game) and not (finish.last_move or finish.imported):
                raise ConflictError(f"{puzzle.game} is refereed: send its moves, not its deeds.")
            if play.id not in receipts and play.id not in batch.admitted:
                batch.admit(finish, play, puzzle)
            elif finish.last_move:
                raise MoveTakenError
        except PuzzleryError as refusal:
            refusals[place] = refusal

    if batch.admitted:
        out_of_view = {player for player, is_hidden in hidden.items() if is_hidden}
        receipts |= await batch.complete(connection, out_of_view)
    firsts = {id(admitted.finish) for admitted in batch.admitted.values()}
    return [
        refusals.get(place)
        or Committed(
            receipts[finish.play_id], id(finish) not in firsts, batch.skips.get(finish.play_id, 0)
        )
        for place, finish in enumerate(finishes)
    ]


class _Batch:
    def __init__(
        self, production: Revision, staging: Revision, calendar: Calendar, ledger: Ledger
    ) -> None:
        self._production = production
        self._staging = staging
        self._calendar = calendar
        self._ledger = ledger
        self._totals = SiteTotals({})
        self._streaks: dict[StreakKey, int] = {}
        self._solved: set[StreakKey] = set()
        self._rules: dict[tuple[int, tuple[str, ...]], Resolved] = {}
        self.admitted: dict[int, _Admitted] = {}
        self.skips: dict[int, int] = {}

    def admit(self, finish: Finish, play: StoredPlay, puzzle: Puzzle) -> None:
        calendar, at = self._calendar, finish.finished_at
        kind = "daily" if finish.imported else play.kind_at(at, calendar, puzzle.date)
        revision = self._staging if kind == "staging" else self._production
        events = revision.content.events
        runs = events.running_at(calendar.event_time(at, puzzle.date if kind == "daily" else None))
        key = puzzle.id, tuple(run.slug for run in runs)
        if key not in self._rules:
            self._rules[key] = revision.content.resolve(puzzle.game, puzzle.front_matter, runs)
        rules = self._rules[key]
        trusted = finish.last_move is not None
        deeds = read_deeds(finish.deeds, rules.augmentations.deeds, trusted=trusted)
        deeds = replace(deeds, solved=finish.solved, events=events.names_in(runs))
        self.admitted[play.id] = _Admitted(
            finish, play.is_match, puzzle, kind, revision.id, runs, rules, deeds
        )

    async def complete(self, connection: Connection, hidden: Collection[int]) -> dict[int, Receipt]:
        await self._read_wider_priors(connection)
        plays = [
            self._counted(play, play.puzzle.date) if play.puzzle.date else self._apart(play)
            for play in self.admitted.values()
        ]
        await _post(connection, plays, hidden)
        await announce(connection, plays)
        completed = [play.completed(self._calendar) for play in plays]
        await insert_moves(connection, [move for play in plays if (move := play.finish.last_move)])
        await store.insert_completions(connection, completed)
        await store.note_deed_names(connection, completed)
        await self._ledger.write(connection)
        await self._totals.write(connection)
        pairs = zip(completed, plays, strict=True)
        await store.count_skips(
            connection, [(done, skip) for done, play in pairs for skip in play.effects.skips]
        )
        self.skips = {play.finish.play_id: len(play.effects.skips) for play in plays}
        return {play.play_id: play.receipt for play in completed}

    async def _read_wider_priors(self, connection: Connection) -> None:
        totals: set[TotalKey] = set()
        eves, readers = set(), set()
        for play in self.admitted.values():
            rules, date = play.rules.augmentations, play.puzzle.date
            if date and rules.site_stats:
                totals.update(TotalKey(stat.stable_id) for stat in rules.site_stats)
                totals.update(goal_keys(play.runs))
            if date and play.kind == "daily":
                eves.add(play.streak_key(date - DAY))
                if reads_streak(rules):
                    readers.add(play.finish.player_id)
        # A streak may run back through a play whose own rules do not read it.
        streaks = [key for key in eves if key.player_id in readers]
        self._totals = await SiteTotals.lock(connection, totals)
        self._streaks = await streaks_ending(connection, streaks)

    def _counted(self, play: _Admitted, date: dt.date) -> Evaluated:
        """Each play's stats are handed to the next, so priors are serial in a batch."""
        finish, rules = play.finish, play.rules.augmentations
        since_open = (finish.finished_at - self._calendar.opens_at(date)).total_seconds()
        record = self._ledger.record(finish.player_id, play.rules)
        tally = self._ledger.tallies[play.puzzle.id]
        streak = 0
        if play.kind == "daily" and finish.solved:
            # Imported days come in any order.
            self._solved.add(key := play.streak_key(date))
            while key in self._solved:
                streak += 1
                key = play.streak_key(key.date - DAY)
            streak += self._streaks.get(key, 0)
        priors = Priors(
            game=play.puzzle.game,
            puzzle=tally.stats,
            player=record.stats,
            player_by_symbol=self._ledger.stats_by_symbol(finish.player_id),
            seconds_since_open=since_open if play.kind == "daily" else None,
            site=self._totals.all_time,
            played=record.played,
            bests=record.best_values(rules.leaderboards) if rules.news else {},
            streak=streak,
        )
        effects = evaluate(rules, play.deeds, priors, finish.show_leaderboards)
        tally.add(effects)
        bests = record.add(effects, solved=finish.solved)
        evaluated = _evaluated(play, date, effects)
        evaluated.completion = msgspec.structs.replace(evaluated.completion, personal_bests=bests)
        evaluated.added = self._totals.update(effects.site_stats, play.runs)
        return evaluated

    def _apart(self, play: _Admitted) -> Evaluated:
        """A practice or staging play, which is evaluated as a first play and counts for nothing."""
        finish, priors = play.finish, Priors(game=play.puzzle.game)
        effects = evaluate(play.rules.augmentations, play.deeds, priors, finish.show_leaderboards)
        effects.skips = []
        if play.kind == "practice":
            effects.user_stats, effects.puzzle_stats = {}, {}
        if play.is_match:  # Its deeds are the first seat's, and both seats read this.
            effects.table, effects.sidebar, effects.steps = [], [], {}
        return _evaluated(play, self._calendar.date_of(finish.finished_at), effects)


def _evaluated(play: _Admitted, date: dt.date, effects: Effects) -> Evaluated:
    completion = effects.completion(play.kind)
    return Evaluated(
        play.finish,
        play.puzzle,
        date,
        play.revision_id,
        play.rules,
        play.deeds,
        effects,
        completion,
    )


async def _post(
    connection: Connection, plays: Sequence[Evaluated], hidden: Collection[int]
) -> None:
    postings = [
        (play, posting)
        for play in plays
        if play.completion.kind == "daily"
        for posting in play.effects.postings
    ]
    posts = [
        Post(
            posting.board,
            posting.value,
            posting.subscore,
            posting.text,
            play.finish.player_id,
            play.puzzle.id,
            play.date,
            play.finish.finished_at,
        )
        for play, posting in postings
    ]
    board_ids = await post_all(connection, posts, hidden)
    for (play, _), post, board_id in zip(postings, posts, board_ids, strict=True):
        stable_id = post.config.stable_id
        if board_id is None:
            reason = "the player's total would not be a finite number"
            play.effects.skips.append(Skip("leaderboards", stable_id, reason))
            boards = play.completion.leaderboards
            boards[:] = [board for board in boards if board.stable_id != stable_id]
        else:
            play.posted.append(Posted(board_id, stable_id, post.value, post.subscore, post.text))
