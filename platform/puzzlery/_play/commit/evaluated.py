"""A play on its way through a commit."""

import datetime as dt
from collections.abc import Collection, Sequence

import msgspec

from puzzlery._base.calendar import Calendar
from puzzlery._base.wire.completions import Completion, Deed
from puzzlery._catalog.plays.completions import CompletedPlay, Posted, Receipt
from puzzlery._catalog.plays.retelling import translations_to_keep
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._catalog.referee.snapshots import Snapshot
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.evaluation.effects import Effects
from puzzlery._rules.fold.fold import Folded, PlayFacts
from puzzlery._rules.games.replay import StoredMove


class Finish(msgspec.Struct, frozen=True):
    """A request to complete a play, with the deeds that it ended with."""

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
    # If that move was judged from memory, the commit checks that the play is still as it was.
    since: Snapshot | None = None


class Evaluated(msgspec.Struct):
    finish: Finish
    puzzle: Puzzle
    facts: PlayFacts
    revision_id: int
    rules: Resolved
    folded: Folded
    completion: Completion
    posted: list[Posted]

    @property
    def effects(self) -> Effects:
        return self.folded.effects

    def completed(self, calendar: Calendar) -> CompletedPlay:
        finish, kind, effects = self.finish, self.completion.kind, self.effects
        scope, persisted, facts = effects.scope, effects.persisted, self.facts
        reported, kept, transient, overwritten = facts.deeds.scope, {}, {}, {}
        for name, value in scope.items():
            if name in persisted:
                kept[name] = value
                if reported.get(name) != value:
                    overwritten[name] = reported.get(name)
            elif name not in effects.given:
                transient[name] = value
        rules = self.rules.augmentations
        has_badges = rules.completion_notables or rules.achievements
        return CompletedPlay(
            play_id=finish.play_id,
            finished_at=finish.finished_at,
            player_id=finish.player_id,
            puzzle_id=self.puzzle.id,
            date=facts.date,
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
                facts.deeds.event_values,
                self.folded.added_to_site,
                self.folded.site_seen,
                self.folded.context,
                list(facts.champion_of),
                [badge.name for badge in effects.badges] if transient and has_badges else None,
                translations=translations_to_keep(self.completion),
            ),
            transient=transient,
            played_on=facts.date if kind == "daily" else calendar.date_of(finish.finished_at),
            imported=finish.imported,
        )
