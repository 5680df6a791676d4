"""A finished play as it was recorded, and the rules that have applied to it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Self, TypeVar, get_args

import msgspec
from asyncpg import Record

import puzzlery_expr as expr
from puzzlery._base.calendar import Calendar
from puzzlery._base.errors import NotFoundError
from puzzlery._base.numbers import is_finite, tidy
from puzzlery._catalog.plays.completions import Receipt, read_receipt
from puzzlery._features.verify import store
from puzzlery._features.verify.dependencies import HISTORY_NAMES, reads_of
from puzzlery._features.verify.store import Snapshot
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.events import Run
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.sections import Section
from puzzlery._rules.content.structs import Augmentations, FrontMatter, Weekday
from puzzlery._rules.evaluation.deeds import PlayDeeds, text_name
from puzzlery._rules.evaluation.effects import Effects, Priors
from puzzlery._rules.evaluation.evaluate import evaluate

V = TypeVar("V")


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
    front_matter: FrontMatter
    voided: bool
    refereed: bool


class Case(NamedTuple):
    """A play under one revision's rules, once `persistedDeeds` has run."""

    rules: Resolved
    runs: list[Run]
    deeds: PlayDeeds
    # Names that it had, or would have, and that nothing can give back.
    gone: frozenset[str]
    # Persisted deeds that were taken as stored, since what they were made from is gone.
    trusted: frozenset[str]
    # It is a backfill's, by release 0.1, which left whatever read the backfilled stat as it was.
    by_0_1: bool = False

    def evaluate(self, priors: Priors | None = None, **sections: Any) -> Effects:
        return evaluate(Augmentations(**sections), self.deeds, priors or Priors())


class Counted(NamedTuple):
    entry: Any
    case: Case
    backfilled: bool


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

    def __str__(self) -> str:
        return f"play {self.row['play_id']}"

    @property
    def gone(self) -> set[str]:
        return set(self.receipt.transient) - self.deeds.keys()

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
        self._contents: Recent[Content] = Recent(256)
        self._puzzles: Recent[Puzzle] = Recent(20_000)
        self._rules: Recent[Resolved] = Recent(5_000)

    @classmethod
    async def load(cls, snapshot: Snapshot, calendar: Calendar) -> Self:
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

    async def play(self, row: Record, recovered: Mapping[str, Any] | None = None) -> Play:
        receipt = read_receipt(row["receipt_json"])
        stored = {**(row["transient"] or recovered or {}), **row["deeds"], **receipt.overwritten}
        deeds = {n: tidy(v) if is_finite(v) else v for n, v in stored.items() if v is not None}
        daily_of = row["date"] if row["kind"] == "daily" else None
        time = self.calendar.event_time(row["finished_at"], daily_of)
        hour = self.calendar.event_time(row["finished_at"]).hour
        since_open = (row["finished_at"] - self.calendar.opens_at(row["date"])).total_seconds()
        puzzle = await self._puzzle(row["puzzle_id"])
        return Play(row, puzzle, receipt, deeds, time, hour, since_open)

    async def case(self, play: Play) -> Case:
        """Under its own revision, with the event values that it recorded."""
        content, runs, rules = await self.rules(play, play.row["revision_id"])
        events = dict.fromkeys(content.events.name_types, expr.UNDEFINED)
        return _case(play, rules, runs, events | play.receipt.event_values, rules)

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
                    content, runs, rules = await self.rules(play, job["revision_id"])
                except NotFoundError:
                    continue  # A site-wide backfill, after the play's game had left the site.
                *_, own = await self.rules(play, play.row["revision_id"])
                case = _case(play, rules, runs, content.events.names_in(runs), own)
                cases |= dict.fromkeys(names, case._replace(by_0_1=job["also_rebuilds"] is None))
                unsettled.difference_update(names)
        return cases, unsettled

    async def counted(self, play: Play, case: Case, section: Section) -> list[Counted]:
        """The rules of a section that count for the play now, each as it was last applied."""
        newer, _ = await self.backfilled(play, section.name)
        own = section.rules(case.rules.augmentations)
        return [
            *(Counted(rule.shape, case, False) for rule in own if rule.id not in newer),
            *(
                Counted(rule.shape, under, True)
                for name, under in newer.items()
                for rule in section.rules(under.rules.augmentations)
                if rule.id == name
            ),
        ]

    def deployed_since(self, revision_id: int) -> set[int]:
        first = self._deployed.index(revision_id) if revision_id in self._deployed else 0
        return set(self._deployed[first:])

    async def rules(self, play: Play, revision_id: int) -> tuple[Content, list[Run], Resolved]:
        async def load() -> Content:
            return Content.load(await self.snapshot.files(revision_id))

        async def resolve() -> Resolved:
            return content.resolve(play.puzzle.game, play.puzzle.front_matter, runs)

        content = await self._contents.get(revision_id, load)
        runs = content.events.running_at(play.event_time)
        key = revision_id, play.puzzle.id, *(run.slug for run in runs)
        return content, runs, await self._rules.get(key, resolve)

    async def _puzzle(self, puzzle_id: int) -> Puzzle:
        async def load() -> Puzzle:
            if (row := await self.snapshot.puzzle(puzzle_id)) is None:
                raise NotFoundError(f"There is no puzzle {puzzle_id}.")
            front_matter = msgspec.convert(row["front_matter"], FrontMatter)
            return Puzzle(
                puzzle_id, row["game"], row["date"], front_matter, row["voided"], row["refereed"]
            )

        return await self._puzzles.get(puzzle_id, load)


def _about(play: Play, rules: Resolved) -> dict[str, Any]:
    row = play.row
    return {
        "game": row["game"],
        "variant": rules.variant,
        "date": str(row["date"]),
        "weekday": get_args(Weekday)[row["date"].isoweekday() - 1],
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
    play: Play, rules: Resolved, runs: list[Run], events: Mapping[str, Any], own: Resolved
) -> Case:
    scope, gone, stored = dict(play.deeds), play.gone, play.row["deeds"]
    trusted: set[str] = set()

    # `Contexts` checks the receipt's `$player` and `$today`, and everything else relies on them.
    given = {**rules.names, "$play": _about(play, rules), **(play.receipt.context or {})}

    def deeds() -> PlayDeeds:
        return PlayDeeds(scope, frozenset(), (), play.row["solved"], events, given)

    for entry in rules.augmentations.persisted_deeds:
        name = scope_name(entry.key or "")
        made = {name, text_name(name)}
        if not reads_of(entry).among(gone) and not reads_of(entry).among(HISTORY_NAMES):
            effects = evaluate(Augmentations(persisted_deeds=(entry,)), deeds(), Priors())
            scope |= {each: effects.scope[each] for each in effects.persisted}
            gone -= effects.persisted
        elif entry in own.augmentations.persisted_deeds:
            scope |= {each: stored[each] for each in made & stored.keys()}
            trusted.add(name)
        else:
            gone |= made
    return Case(rules, runs, deeds(), frozenset(gone), frozenset(trusted))
