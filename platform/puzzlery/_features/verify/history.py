"""A finished play as it was recorded, and the rules that have applied to it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar, get_args

import msgspec
from asyncpg import Record
from msgspec.structs import replace

from puzzlery._base.calendar import DEFAULT_ZONE, Calendar
from puzzlery._base.errors import NotFoundError, PuzzleryError
from puzzlery._base.games import AnyGame
from puzzlery._base.numbers import is_finite, tidy
from puzzlery._catalog.plays.completions import Receipt, read_receipt
from puzzlery._catalog.plays.packing import unpacked
from puzzlery._features.verify import store
from puzzlery._features.verify.formulas import made_deeds
from puzzlery._features.verify.rulesets import Revision, Rule, Ruleset
from puzzlery._features.verify.store import Snapshot
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.events import Run
from puzzlery._rules.content.sections import Section
from puzzlery._rules.content.structs import FrontMatter, Weekday
from puzzlery._rules.evaluation.deeds import PlayDeeds, text_name
from puzzlery._rules.evaluation.evaluate import start
from puzzlery_games import WordList

V = TypeVar("V")
# Why a puzzle's plays cannot be replayed.
Unopened = Literal["no rules", "damaged words"]

# What a damaged row makes decoding or evaluation raise.
UNREADABLE = (PuzzleryError, msgspec.DecodeError, TypeError)
_WEEKDAYS = get_args(Weekday)


class Recent(Generic[V]):
    """Keeps the values that were used last."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._values: dict[Hashable, V] = {}

    async def get(self, key: Hashable, load: Callable[[], Awaitable[V]]) -> V:
        value = self._values[key] = self._values.pop(key) if key in self._values else await load()
        if len(self._values) > self._most:
            del self._values[next(iter(self._values))]
        return value


class Puzzle(NamedTuple):
    id: int
    game: str
    date: dt.date | None
    # As JSON, so that puzzles with the same can share their rules.
    front_matter: bytes
    voided: bool
    refereed: bool


class Case(msgspec.Struct, frozen=True):
    """A play under one revision's rules, once `persistedDeeds` has run."""

    rules: Ruleset
    runs: list[Run]
    deeds: dict[str, Any]
    # All that an expression sees, and those of its names that are not deeds.
    scope: dict[str, Any]
    given: dict[str, Any]
    # Names that it had, or would have, and that nothing can give back.
    gone: frozenset[str]
    # Persisted deeds that were taken as stored, since what they were made from is gone.
    trusted: frozenset[str]
    # It is a backfill's, by release 0.1, which left whatever read the backfilled stat as it was.
    by_0_1: bool = False


# A rule, the play as that rule saw it, and whether a backfill applied it.
Counted = tuple[Rule, Case, bool]


@dataclass(slots=True)
class Play:
    row: Record
    puzzle: Puzzle
    receipt: Receipt
    # As the game reported them.
    deeds: dict[str, Any]
    event_time: dt.datetime
    hour: int
    seconds_since_open: float
    # The names of its wiped deeds.
    gone: frozenset[str]

    def __str__(self) -> str:
        return f"play {self.row['play_id']}"

    def recover(self, deeds: Mapping[str, Any]) -> None:
        """Gives it back these wiped deeds, unless its transient deeds are still stored."""
        if deeds and not self.row["transient"]:
            found = {n: value for n, value in deeds.items() if n not in self.receipt.overwritten}
            self.deeds = found | self.deeds
            self.gone = self.gone.difference(found)

    @property
    def is_daily(self) -> bool:
        return bool(self.row["kind"] == "daily")


class History:
    """What is small enough to hold: it grows with days and deploys, not with plays or players."""

    def __init__(self, snapshot: Snapshot, calendar: Calendar) -> None:
        self.snapshot = snapshot
        self.calendar = calendar
        self.boards: dict[int, Record] = {}
        self._voided_days: set[tuple[str, dt.date]] = set()
        self._game_days: dict[str, set[dt.date]] = defaultdict(set)
        self._first_days: dict[str, dt.date] = {}
        # By player and puzzle. The site's stats have neither.
        self._waiting: set[tuple[int | None, int | None]] = set()
        self._is_all_waiting = False
        self._backfills: list[Record] = []
        self._deployed: list[int] = []
        self._revisions: Recent[Revision] = Recent(256)
        self._puzzles: Recent[Puzzle] = Recent(20_000)
        self._rules: Recent[Ruleset] = Recent(5_000)
        # For replays: each puzzle as its game has parsed it, and the word lists of those.
        self.parsed: Recent[tuple[AnyGame, Any] | Unopened] = Recent(128)
        self.word_lists: Recent[WordList | None] = Recent(6)

    @classmethod
    async def load(cls, snapshot: Snapshot, timezone: str | None, now: dt.datetime) -> Self:
        # Time stands still, as the snapshot does.
        calendar = Calendar(timezone or DEFAULT_ZONE, lambda: now)
        if zones := await snapshot.zones():
            calendar.set_zones(zones)
        history = cls(snapshot, calendar)
        history.boards = {row["id"]: row async for row in snapshot.rows(store.BOARDS)}
        history._voided_days = {(r[0], r[1]) async for r in snapshot.rows(store.VOIDED_PUZZLES)}
        history._backfills = [row async for row in snapshot.rows(store.BACKFILLS)]
        history._deployed = [row[0] async for row in snapshot.rows(store.DEPLOYS)]
        async for game, date in snapshot.rows(store.GAME_DAYS):
            history._game_days[game].add(date)
        history._first_days = {game: min(days) for game, days in history._game_days.items()}
        history._is_all_waiting = any(
            job["phase"] == "queueing" or (job["phase"] == "clearing" and job["reads_history"])
            for job in history._backfills
        )
        async for player_id, puzzle_id, guest_id, change in snapshot.rows(store.RECOMPUTATIONS):
            history._waiting |= {(player_id, puzzle_id), (guest_id or player_id, puzzle_id)}
            history._is_all_waiting |= bool(change.get("voids_puzzle"))
        return history

    def is_waiting(self, *, player_id: int | None = None, puzzle_id: int | None = None) -> bool:
        """Whether a player, a puzzle or else the site may be waiting to be recomputed."""
        return self._is_all_waiting or (player_id, puzzle_id) in self._waiting

    def is_bridged(self, game: str, day: dt.date) -> bool:
        """Whether a streak may skip this day."""
        is_empty = day > self._first_days.get(game, day) and day not in self._game_days[game]
        return is_empty or (game, day) in self._voided_days

    async def play(self, row: Record) -> Play:
        parts = row["template"], row["receipt_numbers"], row["receipt_texts"]
        receipt = read_receipt(row["whole_receipt"] or unpacked(*parts))
        stored = {**(row["transient"] or {}), **row["deeds"], **receipt.overwritten}
        deeds = {n: tidy(v) if is_finite(v) else v for n, v in stored.items() if v is not None}
        time = on_the_wall = self.calendar.event_time(row["finished_at"])
        if row["kind"] == "daily" and time.date() != row["date"]:
            time = self.calendar.event_time(row["finished_at"], row["date"])
        since_open = (row["finished_at"] - self.calendar.opens_at(row["date"])).total_seconds()
        puzzle = await self._puzzle(row["puzzle_id"])
        gone = frozenset(receipt.transient).difference(deeds)
        return Play(row, puzzle, receipt, deeds, time, on_the_wall.hour, since_open, gone)

    async def case(self, play: Play) -> Case:
        """Under its own revision, with the event values that it recorded."""
        revision, runs, rules = await self.rules(play, play.row["revision_id"])
        return _case(play, rules, runs, revision.no_events | play.receipt.event_values, rules)

    async def backfilled(self, play: Play, section: str) -> tuple[dict[str, Case], set[str]]:
        """The play as each entry's last backfill saw it, and the entries left part-built."""
        cases: dict[str, Case] = {}
        unsettled: set[str] = set()
        for job in self._backfills:
            names = _built_by(job, section) if job["game"] in (play.puzzle.game, "*") else []
            if not names or not job["first_date"] <= play.row["date"] <= job["last_date"]:
                continue
            if job["error"] or job["phase"] == "reading":
                # Any other such job has changed nothing, or has been undone.
                if section == "leaderboards" or job["also_rebuilds"] is None:
                    unsettled.update(names)
            elif play.row["id"] <= job["through_id"]:
                try:
                    revision, runs, rules = await self.rules(play, job["revision_id"])
                except NotFoundError:
                    continue  # A site-wide backfill, after the play's game had left the site.
                *_, own = await self.rules(play, play.row["revision_id"])
                case = _case(play, rules, runs, revision.content.events.names_in(runs), own)
                cases |= dict.fromkeys(names, replace(case, by_0_1=job["also_rebuilds"] is None))
                unsettled.difference_update(names)
        return cases, unsettled

    async def counted(self, play: Play, case: Case, section: Section) -> list[Counted]:
        newer, _ = await self.backfilled(play, section.name)
        return counted(case, section, newer)

    def deployed_since(self, revision_id: int) -> set[int]:
        first = self._deployed.index(revision_id) if revision_id in self._deployed else 0
        return set(self._deployed[first:])

    async def revision(self, revision_id: int) -> Revision:
        async def load() -> Revision:
            return Revision(Content.load(await self.snapshot.files(revision_id)))

        return await self._revisions.get(revision_id, load)

    async def rules(self, play: Play, revision_id: int) -> tuple[Revision, list[Run], Ruleset]:
        async def resolve() -> Ruleset:
            front_matter = msgspec.json.decode(play.puzzle.front_matter, type=FrontMatter)
            return Ruleset(revision.content.resolve(play.puzzle.game, front_matter, runs))

        revision = await self.revision(revision_id)
        runs = revision.running_at(play.event_time)
        key = revision_id, play.puzzle.game, play.puzzle.front_matter, *[run.slug for run in runs]
        return revision, runs, await self._rules.get(key, resolve)

    async def _puzzle(self, puzzle_id: int) -> Puzzle:
        async def load() -> Puzzle:
            if (row := await self.snapshot.puzzle(puzzle_id)) is None:
                raise NotFoundError(f"There is no puzzle {puzzle_id}.")
            front_matter = msgspec.json.encode(row["front_matter"])
            return Puzzle(
                puzzle_id, row["game"], row["date"], front_matter, row["voided"], row["refereed"]
            )

        return await self._puzzles.get(puzzle_id, load)


def counted(case: Case, section: Section, newer: Mapping[str, Case]) -> list[Counted]:
    """The rules of a section that count for the play now, each as it was last applied."""
    rules = [(rule, case, False) for rule in case.rules.by_section[section] if rule.id not in newer]
    for name, under in newer.items():
        rules += [
            (rule, under, True) for rule in under.rules.by_section[section] if rule.id == name
        ]
    return rules


def _about(play: Play, rules: Resolved) -> dict[str, Any]:
    row = play.row
    return {
        "game": row["game"],
        "variant": rules.variant,
        "date": str(row["date"]),
        "weekday": _WEEKDAYS[row["date"].weekday()],
        "hour": play.hour,
        "solved": row["solved"],
        "archive": row["kind"] == "archive",
        "imported": row["imported"],
        "secondsSinceOpen": play.seconds_since_open,
    }


def _built_by(job: Record, section: str) -> list[str]:
    also = job["also_rebuilds"] or [] if section == "userAggregateStats" else []
    return [job["stable_id"], *also] if section == job["section"] else also


def _case(
    play: Play, rules: Ruleset, runs: list[Run], events: Mapping[str, Any], own: Ruleset
) -> Case:
    scope, gone, stored = dict(play.deeds), play.gone, play.row["deeds"]
    trusted: frozenset[str] = frozenset()
    # `Contexts` checks the receipt's `$player` and `$today`, and everything else relies on them.
    about = _about(play, rules.resolved)
    given = {**rules.resolved.names, "$play": about, **(play.receipt.context or {})}
    deeds = PlayDeeds(scope, frozenset(), (), play.row["solved"], events, given)
    for name, entry, reads in rules.deed_makers:
        names = {name, text_name(name)}
        if not reads.among(gone) and not reads.has_history:
            made = made_deeds(entry, name, start(deeds).scope)
            scope |= made
            gone = gone.difference(made)
        elif entry in own.resolved.augmentations.persisted_deeds:
            scope |= {each: stored[each] for each in names & stored.keys()}
            trusted |= {name}
        else:
            gone |= names
    seen = start(deeds)
    return Case(rules, runs, scope, seen.scope, seen.given, gone, trusted)
