"""Many completions in one transaction: lock, read the priors, evaluate, write.

Locks are always taken in this order, each kind sorted by id: players, moves, boards that are
being opened, puzzle stats, site stats, rank ranges, deed names, skips.
"""

import datetime as dt
import math
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import msgspec

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import Read, nothing_to_read, read, write
from puzzlery._base.errors import ConflictError, PuzzleryError
from puzzlery._base.wire.completions import PlayKind
from puzzlery._catalog.players.store import lock_players, outside_keys_of
from puzzlery._catalog.plays import completions
from puzzlery._catalog.plays.completions import Posted, Receipt
from puzzlery._catalog.plays.retelling import retold
from puzzlery._catalog.plays.skips import skip_writes
from puzzlery._catalog.plays.store import StoredPlay, no_such_play, reading_plays
from puzzlery._catalog.puzzles.store import Puzzle, reading_puzzles_of, refuse_voided
from puzzlery._catalog.referee.store import (
    MoveTakenError,
    move_writes,
    reading_moves,
    refusing_taken_moves,
)
from puzzlery._catalog.revisions.store import POINTERS, Revision, Revisions
from puzzlery._catalog.webhooks.messages import of_completion
from puzzlery._catalog.webhooks.outbox import delivery_writes
from puzzlery._catalog.webhooks.store import ANY_WEBHOOK
from puzzlery._play.commit.announcing import announce
from puzzlery._play.commit.evaluated import Evaluated, Finish
from puzzlery._play.commit.locking import lock_shared
from puzzlery._play.commit.preparing import Stored, Unprepared, prepare
from puzzlery._results.leaderboards.posting import Entries, Post, Targets, post_all
from puzzlery._results.stats.current_streaks import due_mark_writes, forget_marks
from puzzlery._results.stats.site_totals import total_writes
from puzzlery._results.stats.store import (
    reading_records,
    record_writes,
    tally_writes,
)
from puzzlery._results.suspects.store import flag_writes
from puzzlery._rules.content.pause_deeds import with_pauses
from puzzlery._rules.evaluation.deeds import read_deeds
from puzzlery._rules.evaluation.effects import OVERFLOW, Effects, Skip
from puzzlery._rules.fold.fold import PlayFacts, Rules, State, fold
from puzzlery._rules.fold.site_totals import TotalKey, goal_keys
from puzzlery._rules.games.replay import StoredMove

# So few plays' entries take less time to store than a round trip of their own would.
_FEW_PLAYS = 4


class Committed(msgspec.Struct, frozen=True):
    receipt: Receipt
    repeat: bool
    skips: int


Outcome = Committed | PuzzleryError


class _Setting(NamedTuple):
    """The rules for a puzzle at some moment."""

    revision_id: int
    rules: Rules
    event_names: dict[str, Any]
    # On the site's clock.
    hour: int


class _Admitted(msgspec.Struct, frozen=True):
    """A finish that nothing can refuse any more."""

    finish: Finish
    play: StoredPlay
    puzzle: Puzzle
    setting: _Setting
    facts: PlayFacts


class _Begun(msgspec.Struct, frozen=True):
    admitted: _Admitted
    facts: PlayFacts
    effects: Effects
    posted: list[Posted]


async def commit(
    connection: Connection, revisions: Revisions, calendar: Calendar, finishes: Sequence[Finish]
) -> list[Outcome]:
    """One outcome for each finish, in order. A refused one writes nothing and harms no other."""
    hidden = await lock_players(connection, {finish.player_id for finish in finishes})
    play_ids = {finish.play_id for finish in finishes}
    plays, puzzles, records, pointers, has_webhooks, latest_moves = await read(
        connection,
        reading_plays(play_ids),
        reading_puzzles_of(play_ids),
        reading_records(hidden),
        POINTERS,
        ANY_WEBHOOK,
        _reading_latest_moves(finishes),
    )
    production = await revisions.get(connection, pointers.production)
    receipts = {
        play.id: retold(play.receipt, production.content, puzzles[play.puzzle_id])
        for play in plays.values()
        if play.receipt
    }
    any_staged = any(play.kind == "staging" and not play.receipt for play in plays.values())
    staging = await revisions.get(connection, pointers.staging) if any_staged else production
    batch = _Batch(production, staging, calendar, State(records))

    refusals: dict[int, PuzzleryError] = {}
    firsts: set[int] = set()
    for place, finish in enumerate(finishes):
        play = plays.get(finish.play_id)
        try:
            if play is None or play.player_id != finish.player_id:
                raise no_such_play(finish.play_id)
            puzzle = puzzles[play.puzzle_id]
            refuse_voided(puzzle)
            if puzzle.is_refereed and not (finish.last_move or finish.imported):
                raise ConflictError(f"{puzzle.game} is refereed: send its moves, not its deeds.")
            if finish.since and not finish.since.is_current(play, latest_moves[place]):
                raise MoveTakenError
            if play.id not in receipts and play.id not in batch.admitted:
                batch.admit(finish, play, puzzle)
                firsts.add(place)
            elif finish.last_move:
                raise MoveTakenError
        except PuzzleryError as refusal:
            refusals[place] = refusal

    if batch.admitted:
        out_of_view = {player for player, is_hidden in hidden.items() if is_hidden}
        receipts |= await batch.complete(connection, out_of_view, has_webhooks=has_webhooks)
    return [
        refusals.get(place)
        or Committed(
            receipts[finish.play_id], place not in firsts, batch.skips.get(finish.play_id, 0)
        )
        for place, finish in enumerate(finishes)
    ]


def _reading_latest_moves(finishes: Sequence[Finish]) -> Read[dict[int, list[StoredMove]]]:
    """By a finish's place in the batch: the moves from its snapshot's last onward."""
    lasts = {place: finish.since.last for place, finish in enumerate(finishes) if finish.since}
    if not lasts:
        return nothing_to_read({})
    moves = reading_moves([m.play_id for m in lasts.values()], [m.number for m in lasts.values()])
    return Read(*moves[:2], lambda rows: dict(zip(lasts, moves.parse(rows), strict=True)))


class _Batch:
    def __init__(
        self, production: Revision, staging: Revision, calendar: Calendar, state: State
    ) -> None:
        self._production = production
        self._staging = staging
        self._calendar = calendar
        self._today = calendar.today()
        self._state = state
        self._settings: dict[tuple[int, PlayKind, int], _Setting] = {}
        self.admitted: dict[int, _Admitted] = {}
        self.skips: dict[int, int] = {}

    def admit(self, finish: Finish, play: StoredPlay, puzzle: Puzzle) -> None:
        if finish.last_move:
            play.refuse_if_called_off()
            # Added here, where the player's lock keeps a pause from arriving in between.
            reported = with_pauses(finish.deeds, play.clock.pauses, play.clock.paused_seconds)
            finish = msgspec.structs.replace(finish, deeds=reported)
        opened_at = self._calendar.opens_at(puzzle.date) if puzzle.date else finish.finished_at
        if finish.finished_at < opened_at and not finish.imported:
            # The clock has gone back since the puzzle opened.
            finish = msgspec.structs.replace(finish, finished_at=opened_at)
        at = finish.finished_at
        kind = "daily" if finish.imported else play.kind_at(at, self._calendar, puzzle.date)
        # Finishes in one second have the same rules, since events start and end on the minute.
        key = puzzle.id, kind, math.floor(at.timestamp())
        if not (setting := self._settings.get(key)):
            setting = self._settings[key] = self._setting(puzzle, kind, at)
        rules = setting.rules.resolved.augmentations
        deeds = read_deeds(finish.deeds, rules.deeds, trusted=finish.last_move is not None)
        deeds = msgspec.structs.replace(deeds, solved=finish.solved, events=setting.event_names)
        date = puzzle.date or self._calendar.date_of(at)
        day_opened_at = opened_at if puzzle.date else self._calendar.opens_at(date)
        facts = PlayFacts(
            deeds,
            kind,
            finish.player_id,
            puzzle.id,
            date,
            (at - day_opened_at).total_seconds(),
            hour=setting.hour,
            imported=finish.imported,
        )
        self.admitted[play.id] = _Admitted(finish, play, puzzle, setting, facts)

    def _setting(self, puzzle: Puzzle, kind: PlayKind, at: dt.datetime) -> _Setting:
        revision = self._staging if kind == "staging" else self._production
        time = self._calendar.event_time(at, puzzle.date if kind == "daily" else None)
        runs = revision.content.events.running_at(time)
        rules = revision.content.resolve(puzzle.game, puzzle.front_matter, runs)
        names = revision.content.events.names_in(runs)
        hour = self._calendar.event_time(at).hour
        return _Setting(revision.id, Rules(rules, runs), names, hour)

    async def complete(
        self, connection: Connection, hidden: Collection[int], *, has_webhooks: bool
    ) -> dict[int, Receipt]:
        admitted = self.admitted.values()
        players = {play.finish.player_id for play in admitted}
        outside_keys = await outside_keys_of(connection, players) if has_webhooks else {}
        importing = {play.finish.player_id for play in admitted if play.finish.imported}
        await forget_marks(connection, importing)
        begun, stored = await self._begin(connection)
        entries = await _post(connection, begun, hidden, stored.targets)
        entry_writes = list(entries.writes())
        if len(begun) > _FEW_PLAYS:
            await write(connection, entry_writes)
            entry_writes = []
        # Other batches of these puzzles wait from here until the commit, so the work that needs
        # only the players' locks was done first.
        state, dated = self._state, {play.puzzle.id for play in admitted if play.puzzle.date}
        tallies, state.site = await lock_shared(
            connection, dated, self._total_keys(), entries.board_ids, also=entry_writes
        )
        state.tallies.update(tallies)
        plays = [self._fold(play) for play in begun]
        announcements = announce(plays, stored)
        completed = [play.completed(self._calendar) for play in plays]
        pairs = zip(completed, plays, strict=True)
        skips = [(done, skip) for done, play in pairs for skip in play.effects.skips]
        told = completed if has_webhooks else []
        messages = [m for play in told for m in of_completion(play, outside_keys[play.player_id])]
        # Each of these may wait for a lock, so only the first can share the others' statement.
        waiting = [*completions.deed_name_writes(completed, stored.deed_names), *skip_writes(skips)]
        await write(
            connection,
            [
                *await entries.counting(connection),
                *total_writes(state.site),
                *tally_writes(state.tallies),
                *record_writes(state.records),
                *due_mark_writes(state.streak_days, self._streaks_read(importing), self._today),
                *announcements,
                *delivery_writes(messages),
                *flag_writes(zip(completed, (play.effects.flags for play in plays), strict=True)),
                *completions.completion_writes(completed),
                *waiting[:1],
            ],
        )
        await write(connection, waiting[1:])
        self.skips = {play.finish.play_id: len(play.effects.skips) for play in plays}
        return {play.play_id: play.receipt for play in completed}

    def _streaks_read(self, importing: Collection[int]) -> set[tuple[int, str]]:
        """By player and game. An import may yet change any day, so its players are left out."""
        return {
            (play.finish.player_id, play.puzzle.game)
            for play in self.admitted.values()
            if play.setting.rules.resolved.reads_streak
            and play.facts.kind == "daily"
            and play.facts.date == self._today
            and play.finish.player_id not in importing
        }

    def _total_keys(self) -> set[TotalKey]:
        totals: set[TotalKey] = set()
        for (_, kind, _), setting in self._settings.items():
            if kind in ("daily", "archive") and (
                stats := setting.rules.resolved.augmentations.site_stats
            ):
                totals.update(TotalKey(stat.stable_id) for stat in stats)
                totals.update(goal_keys(setting.rules.runs))
        return totals

    async def _begin(self, connection: Connection) -> tuple[list[_Begun], Stored]:
        admitted = list(self.admitted.values())
        plays = [Unprepared(p.facts, p.setting.rules, p.finish.show_leaderboards) for p in admitted]
        last_moves = move_writes([move for play in admitted if (move := play.finish.last_move)])
        with refusing_taken_moves():
            prepared, stored = await prepare(
                connection, self._state, plays, self._today, last_moves
            )
        begun = [_Begun(play, *each, []) for play, each in zip(admitted, prepared, strict=True)]
        return begun, stored

    def _fold(self, play: _Begun) -> Evaluated:
        admitted, facts, effects, posted = msgspec.structs.astuple(play)
        counts, rules = admitted.puzzle.date is not None, admitted.setting.rules
        folded = fold(self._state if counts else State(), facts, rules, effects)
        if not counts:
            effects.skips = []
        if facts.kind == "practice":
            effects.user_stats, effects.puzzle_stats = {}, {}
        if admitted.play.is_team:  # A tutorial follows one player's own deeds.
            effects.steps = {}
        if admitted.play.is_match:  # Its deeds are the first seat's, and both seats read this.
            effects.table, effects.sidebar, effects.steps = [], [], {}
        completion = effects.completion(facts.kind)
        completion.personal_bests.extend(folded.personal_bests)
        if facts.kind == "daily" and len(posted) < len(effects.postings):
            entered = {post.stable_id for post in posted}
            shown = completion.leaderboards
            shown[:] = [board for board in shown if board.stable_id in entered]
        return Evaluated(
            admitted.finish,
            admitted.puzzle,
            facts,
            admitted.setting.revision_id,
            rules.resolved,
            folded if counts else msgspec.structs.replace(folded, added_to_site=[], site_seen=None),
            completion,
            posted,
        )


async def _post(
    connection: Connection, plays: Iterable[_Begun], hidden: Collection[int], targets: Targets
) -> Entries:
    posts, posters = [], []
    for play in plays:
        facts, postings = play.facts, play.effects.postings
        if facts.kind == "daily":
            source = facts.player_id, facts.puzzle_id, facts.date, play.admitted.finish.finished_at
            posts += [Post(p.board, p.value, p.subscore, p.text, *source) for p in postings]
            posters += [play] * len(postings)
    board_ids, entries = await post_all(connection, posts, hidden, targets)
    for play, post, board_id in zip(posters, posts, board_ids, strict=True):
        stable_id = post.config.stable_id
        if board_id is None:
            play.effects.skips.append(Skip("leaderboards", stable_id, OVERFLOW))
        else:
            play.posted.append(Posted(board_id, stable_id, post.value, post.subscore, post.text))
    return entries
