"""What goes into the evaluation of a completion, and what comes out."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from puzzlery._base.wire.common import Number
from puzzlery._base.wire.completions import (
    Badge,
    BoardResult,
    Completion,
    PlayKind,
    Row,
    SidebarRow,
)
from puzzlery._rules.content.structs import Leaderboard, Measure, NewsRule, Suspicion
from puzzlery._rules.evaluation.formula import Scope, SkipError

Stats = Mapping[str, Number]

OVERFLOW = "the player's total would not be a finite number"


class Priors(msgspec.Struct, frozen=True):
    """All that earlier plays and the clock bring to this one."""

    puzzle: Stats = {}
    player: Stats = {}
    player_by_symbol: Mapping[str, Stats] = {}
    seconds_since_open: float | None = None
    site: Stats = {}
    # The player's plays of the game, and their bests by `best_name`, before this one.
    played: int = 0
    bests: Stats = {}
    # With this play.
    streak: int = 1
    # Its slug, which an achievement's badge is named by.
    game: str = ""


class Posting(msgspec.Struct, frozen=True):
    board: Leaderboard
    value: Number
    subscore: Number | None
    text: str | None
    formatted: str
    shown: bool


class Story(NamedTuple):
    rule: NewsRule
    value: Number | None
    text: str
    # For a reader who has not finished the puzzle. None keeps back the whole of it.
    guarded_text: str | None


class Flag(NamedTuple):
    rule: Suspicion
    # The rule's expression, with the play's values in it.
    evidence: str


class Skip(NamedTuple):
    section: str
    stable_id: str
    reason: str


class Attempt(msgspec.Struct):
    """One augmentation's turn. As a context it records a SkipError, which then goes no further."""

    section: str
    stable_id: str
    entry: Measure
    scope: Scope
    skips: list[Skip]
    skip: Skip | None = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        if type(error) is not SkipError:
            return False
        self.skip = Skip(self.section, self.stable_id, str(error))
        self.skips.append(self.skip)
        return True


class Effects(msgspec.Struct):
    scope: dict[str, Any]
    persisted: set[str]
    # The names in the scope that are not deeds, such as an event's and `$play`.
    given: dict[str, Any]
    puzzle_stats: dict[str, Number] = {}
    user_stats: dict[str, Number] = {}
    # Only those that this play changed.
    site_stats: dict[str, Number] = {}
    stories: list[Story] = []
    # Whether or not the player has them already.
    badges: list[Badge] = []
    # By checklist, what this play does toward each of its steps.
    steps: dict[str, list[int]] = {}
    postings: list[Posting] = []
    table: list[Row] = []
    sidebar: list[SidebarRow] = []
    # For admins alone, so they are in neither the completion nor the receipt.
    flags: list[Flag] = []
    skips: list[Skip] = []
    attempts: list[Attempt] = []

    def attempt(self, section: str, stable_id: str, entry: Measure, scope: Scope) -> Attempt:
        self.attempts.append(attempt := Attempt(section, stable_id, entry, scope, self.skips))
        return attempt

    def completion(self, kind: PlayKind) -> Completion:
        """What the player is told, before ranks and personal bests are known."""
        leaderboards, sidebar = [], self.sidebar
        if kind in ("daily", "staging"):
            leaderboards = [
                BoardResult(
                    each.board.stable_id, each.board.display_name, each.value, each.formatted
                )
                for each in self.postings
                if each.shown
            ]
        else:
            unearned = {p.board.stable_id for p in self.postings if not is_about_one_play(p.board)}
            sidebar = [row for row in sidebar if row.stable_id not in unearned]
        return Completion(
            leaderboards=leaderboards,
            table=self.table,
            sidebar=sidebar,
            user_stats=self.user_stats,
            puzzle_stats=self.puzzle_stats,
            notables=[] if kind == "practice" else self.badges,
            personal_bests=[],
            kind=kind,
        )


def is_about_one_play(board: Leaderboard) -> bool:
    """Its row, such as "Score 400", is true even of a play that reached no board."""
    return not board.score_technique and board.rotation in (None, "Daily")
