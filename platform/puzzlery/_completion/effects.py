"""What goes into the evaluation of a completion, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzlery._completion.deeds import PlayDeeds
from puzzlery._completion.formula import Scope, SkipError
from puzzlery._content.structs import Leaderboard, Measure, NewsRule
from puzzlery._wire import Badge, BoardResult, Completion, Number, PlayKind, Row, SidebarRow

Stats = Mapping[str, Number]


@dataclass(frozen=True, slots=True)
class Priors:
    """All that earlier plays and the clock bring to this one."""

    puzzle: Stats = field(default_factory=dict)
    player: Stats = field(default_factory=dict)
    player_by_symbol: Mapping[str, Stats] = field(default_factory=dict)
    seconds_since_open: float | None = None
    site: Stats = field(default_factory=dict)
    # The player's plays of the game, and their bests by `best_name`, before this one.
    played: int = 0
    bests: Stats = field(default_factory=dict)
    # With this play.
    streak: int = 1
    # Its slug, which an achievement's badge is named by.
    game: str = ""

    @classmethod
    def of_first_play(cls, game: str, deeds: PlayDeeds) -> "Priors":
        """For a trial: a newcomer's daily, begun as the day opened."""
        since_open = deeds.scope.get("time", 0)
        return cls(seconds_since_open=since_open, streak=int(deeds.solved), game=game)


class Posting(NamedTuple):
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


class Skip(NamedTuple):
    section: str
    stable_id: str
    reason: str


@dataclass(slots=True)
class Attempt:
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
        if isinstance(error, SkipError):
            self.skip = Skip(self.section, self.stable_id, str(error))
            self.skips.append(self.skip)
        return self.skip is not None


@dataclass(slots=True)
class Effects:
    scope: dict[str, Any]
    persisted: set[str]
    puzzle_stats: dict[str, Number]
    user_stats: dict[str, Number]
    # Those that events give. They are in the scope, but are not deeds.
    event_values: dict[str, Any] = field(default_factory=dict)
    # Only those that this play changed.
    site_stats: dict[str, Number] = field(default_factory=dict)
    stories: list[Story] = field(default_factory=list)
    # Whether or not the player has them already.
    badges: list[Badge] = field(default_factory=list)
    # By checklist, what this play does toward each of its steps.
    steps: dict[str, list[int]] = field(default_factory=dict)
    postings: list[Posting] = field(default_factory=list)
    table: list[Row] = field(default_factory=list)
    sidebar: list[SidebarRow] = field(default_factory=list)
    skips: list[Skip] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)

    def attempt(self, section: str, stable_id: str, entry: Measure, scope: Scope) -> Attempt:
        self.attempts.append(Attempt(section, stable_id, entry, scope, self.skips))
        return self.attempts[-1]

    def completion(self, kind: PlayKind) -> Completion:
        """What the player is told, before ranks and personal bests are known."""
        return Completion(
            leaderboards=[
                BoardResult(board.stable_id, board.display_name, value, formatted)
                for board, value, _, _, formatted, shown in self.postings
                if shown and kind in ("daily", "staging")
            ],
            table=self.table,
            sidebar=self.sidebar,
            user_stats=self.user_stats,
            puzzle_stats=self.puzzle_stats,
            notables=[] if kind == "practice" else self.badges,
            personal_bests=[],
            kind=kind,
        )
