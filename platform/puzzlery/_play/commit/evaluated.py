"""A play on its way through a commit."""

import datetime as dt
from collections.abc import Collection, Sequence

import msgspec

from puzzlery._base.calendar import Calendar
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.completions import Completion, Deed
from puzzlery._catalog.plays.completions import CompletedPlay, Posted, Receipt
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.evaluation.deeds import PlayDeeds
from puzzlery._rules.evaluation.effects import Effects
from puzzlery._rules.fold.site_totals import Addition
from puzzlery._rules.games.replay import StoredMove


class Finish(msgspec.Struct, frozen=True):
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


class Evaluated(msgspec.Struct):
    finish: Finish
    puzzle: Puzzle
    # The puzzle's, or for a practice puzzle the day of the finish.
    date: dt.date
    revision_id: int
    rules: Resolved
    deeds: PlayDeeds
    effects: Effects
    completion: Completion
    posted: list[Posted]
    added: list[Addition] = []
    site_seen: dict[str, Number] | None = None

    def completed(self, calendar: Calendar) -> CompletedPlay:
        finish, kind, effects = self.finish, self.completion.kind, self.effects
        scope, persisted, events = effects.scope, effects.persisted, effects.event_values
        reported, kept, transient, overwritten = self.deeds.scope, {}, {}, {}
        for name, value in scope.items():
            if name in persisted:
                kept[name] = value
                if reported.get(name) != value:
                    overwritten[name] = reported.get(name)
            elif name not in events:
                transient[name] = value
        return CompletedPlay(
            play_id=finish.play_id,
            finished_at=finish.finished_at,
            player_id=finish.player_id,
            puzzle_id=self.puzzle.id,
            date=self.date,
            game=self.puzzle.game,
            revision_id=self.revision_id,
            kind=kind,
            solved=finish.solved,
            persisted=kept,
            receipt=Receipt(
                self.completion,
                self.posted,
                list(transient),
                overwritten,
                events,
                self.added,
                self.site_seen,
            ),
            transient=transient,
            played_on=self.date if kind == "daily" else calendar.date_of(finish.finished_at),
            imported=finish.imported,
        )
