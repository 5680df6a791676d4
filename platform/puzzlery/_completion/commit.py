"""Many completions in one transaction: lock, read the priors, evaluate, write.

Locks are always taken in this order, each kind sorted by id: players, puzzle stats, boards, skips.
"""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import msgspec

from puzzlery._completion import store
from puzzlery._completion.deeds import PlayDeeds, read_deeds
from puzzlery._completion.effects import Effects, Priors, Skip, evaluate
from puzzlery._completion.store import CompletedPlay, Posted, Receipt
from puzzlery._content.content import Resolved
from puzzlery._content.store import Revision, Revisions
from puzzlery._dailies.calendar import Calendar
from puzzlery._dailies.store import Puzzle, puzzles_by_id, refuse_voided
from puzzlery._db.pool import Connection
from puzzlery._errors import ConflictError, NotFoundError, PuzzleryError
from puzzlery._leaderboards.posting import Post, post_all
from puzzlery._players.store import lock_players
from puzzlery._plays.store import StoredPlay, plays_by_id
from puzzlery._referee.registry import refereed
from puzzlery._referee.replay import StoredMove
from puzzlery._referee.store import MoveTakenError, insert_moves
from puzzlery._stats.store import Ledger
from puzzlery._wire import Completion, Deed, PlayKind


@dataclass(frozen=True, slots=True)
class Finish:
    """A player's word that their play is over."""

    play_id: int
    player_id: int
    finished_at: dt.datetime
    deeds: Sequence[Deed]
    solved: bool = True
    show_leaderboards: Collection[str] = ()
    # History counts as played on its date, whenever it was finished.
    imported: bool = False
    # The move that ends a refereed play. It is stored with the completion, or not at all.
    last_move: StoredMove | None = None


@dataclass(frozen=True, slots=True)
class Committed:
    receipt: Receipt
    repeat: bool


Outcome = Committed | PuzzleryError


@dataclass(slots=True)
class _Evaluated:
    finish: Finish
    puzzle: Puzzle
    # The puzzle's, or for a practice puzzle the day of the finish.
    date: dt.date
    revision_id: int
    deeds: PlayDeeds
    effects: Effects
    completion: Completion
    posted: list[Posted] = field(default_factory=list)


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
                raise NotFoundError(f"You have no play {finish.play_id}.", field="id")
            puzzle = puzzles[play.puzzle_id]
            refuse_voided(puzzle)
            if refereed(puzzle.game) and not (finish.last_move or finish.imported):
                raise ConflictError(f"{puzzle.game} is refereed: send its moves, not its deeds.")
            if play.id not in receipts and play.id not in batch.evaluated:
                batch.evaluate(finish, play, puzzle)
            elif finish.last_move:
                raise MoveTakenError
        except PuzzleryError as refusal:
            refusals[place] = refusal

    if batch.evaluated:
        await batch.post(connection, {player for player, is_hidden in hidden.items() if is_hidden})
        receipts |= await batch.write(connection)
    firsts = {id(evaluated.finish) for evaluated in batch.evaluated.values()}
    return [
        refusals.get(place) or Committed(receipts[finish.play_id], repeat=id(finish) not in firsts)
        for place, finish in enumerate(finishes)
    ]


def _apart(
    finish: Finish, play: StoredPlay, rules: Resolved, deeds: PlayDeeds
) -> tuple[Effects, Completion]:
    """A practice or staging play, which is evaluated as a first play and counts for nothing."""
    effects = evaluate(rules.augmentations, deeds, Priors(), finish.show_leaderboards)
    effects.skips = []
    if play.kind == "practice":
        effects.user_stats, effects.puzzle_stats = {}, {}
    if play.is_match:  # Its deeds are the first seat's, and both seats read this.
        effects.table, effects.sidebar = [], []
    return effects, effects.completion(play.kind)


class _Batch:
    def __init__(
        self, production: Revision, staging: Revision, calendar: Calendar, ledger: Ledger
    ) -> None:
        self._production = production
        self._staging = staging
        self._calendar = calendar
        self._ledger = ledger
        self._rules: dict[int, Resolved] = {}
        self.evaluated: dict[int, _Evaluated] = {}

    def evaluate(self, finish: Finish, play: StoredPlay, puzzle: Puzzle) -> None:
        """The ledger carries each play's stats to the next, so priors are serial in a batch."""
        kind = self._kind(finish, play, puzzle)
        revision = self._staging if kind == "staging" else self._production
        if puzzle.id not in self._rules:
            self._rules[puzzle.id] = revision.content.resolve(puzzle.game, puzzle.front_matter)
        rules = self._rules[puzzle.id]
        trusted = finish.last_move is not None
        deeds = read_deeds(finish.deeds, rules.augmentations.deeds, trusted=trusted)
        if puzzle.date is None:
            date = self._calendar.date_of(finish.finished_at)
            effects, completion = _apart(finish, play, rules, deeds)
        else:
            date = puzzle.date
            since_open = (finish.finished_at - self._calendar.opens_at(date)).total_seconds()
            record = self._ledger.record(finish.player_id, rules)
            tally = self._ledger.tallies[puzzle.id]
            priors = Priors(
                puzzle=tally.stats,
                player=record.stats,
                player_by_symbol=self._ledger.stats_by_symbol(finish.player_id),
                seconds_since_open=since_open if kind == "daily" else None,
            )
            effects = evaluate(rules.augmentations, deeds, priors, finish.show_leaderboards)
            tally.add(effects)
            bests = record.add(effects, solved=finish.solved)
            completion = msgspec.structs.replace(effects.completion(kind), personal_bests=bests)
        self.evaluated[play.id] = _Evaluated(
            finish, puzzle, date, revision.id, deeds, effects, completion
        )

    def _kind(self, finish: Finish, play: StoredPlay, puzzle: Puzzle) -> PlayKind:
        if finish.imported:
            return "daily"
        return play.kind_at(finish.finished_at, self._calendar, puzzle.date)

    async def post(self, connection: Connection, hidden: Collection[int]) -> None:
        postings = [
            (play, posting)
            for play in self.evaluated.values()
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
                play.posted.append(
                    Posted(board_id, stable_id, post.value, post.subscore, post.text)
                )

    async def write(self, connection: Connection) -> dict[int, Receipt]:
        completed = [
            (self._completed(play), play.effects.skips) for play in self.evaluated.values()
        ]
        moves = [move for play in self.evaluated.values() if (move := play.finish.last_move)]
        await insert_moves(connection, moves)
        await store.insert_completions(connection, [play for play, _ in completed])
        await store.note_deed_names(connection, [play for play, _ in completed])
        await self._ledger.write(connection)
        await store.count_skips(
            connection, [(play, skip) for play, skips in completed for skip in skips]
        )
        return {play.play_id: play.receipt for play, _ in completed}

    def _completed(self, play: _Evaluated) -> CompletedPlay:
        finish, puzzle, kind = play.finish, play.puzzle, play.completion.kind
        scope, persisted = play.effects.scope, play.effects.persisted
        transient = {name: value for name, value in scope.items() if name not in persisted}
        reported = play.deeds.scope
        overwritten = {n: reported.get(n) for n in persisted if reported.get(n) != scope[n]}
        return CompletedPlay(
            play_id=finish.play_id,
            finished_at=finish.finished_at,
            player_id=finish.player_id,
            puzzle_id=puzzle.id,
            date=play.date,
            game=puzzle.game,
            revision_id=play.revision_id,
            kind=kind,
            solved=finish.solved,
            persisted={name: value for name, value in scope.items() if name in persisted},
            receipt=Receipt(play.completion, play.posted, list(transient), overwritten),
            transient=transient,
            played_on=play.date if kind == "daily" else self._calendar.date_of(finish.finished_at),
        )
