"""Sorting a file's plays by what the site has already, without writing anything."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from puzzlery._base.db.pool import Connection, columns
from puzzlery._base.files.limits import MAX_PROBLEMS
from puzzlery._base.wire.problems import Problem
from puzzlery._features.importing.game_deeds import GameDeeds
from puzzlery._features.importing.importer import (
    PLAYS_A_BATCH,
    NamedPuzzles,
    PuzzleKey,
    find_puzzles,
)
from puzzlery._features.importing.plays_file import Line
from puzzlery._features.site import Site
from puzzlery._history.finished_plays import FinishedPlay, load_plays

_DIFFERS = "An earlier import gave this play differently. To correct it, add --replace."
_WAS_LIVE = "This player finished this puzzle on this site, and no import replaces such a play."
_VOIDED = "This play's puzzle has been voided, so the line is left out."


class Correction(NamedTuple):
    """A line, and the imported play that it would replace."""

    player_id: int
    completion_id: int
    line: Line


@dataclass
class Comparison:
    new: list[Line] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    # The numbers of the lines that are known to differ from the imported play.
    differing: list[int] = field(default_factory=list)
    # The numbers of the lines that are left out, for a live play or for a voided puzzle.
    live: list[int] = field(default_factory=list)
    voided: list[int] = field(default_factory=list)

    def warnings(self, file: str, *, replacing: bool) -> list[Problem]:
        kinds = (
            (self.live, _WAS_LIVE),
            (self.voided, _VOIDED),
            ([] if replacing else self.differing, _DIFFERS),
        )
        return [
            Problem(file, min(numbers), 1, "warning", f"{message} Such lines: {_listed(numbers)}.")
            for numbers, message in kinds
            if numbers
        ]


async def compare(site: Site, lines: Iterable[Line], deeds: GameDeeds) -> Comparison:
    comparison, unread = Comparison(), iter(lines)
    named: dict[PuzzleKey, NamedPuzzles] = {}
    taken: set[tuple[str, int | PuzzleKey]] = set()
    while batch := list(islice(unread, PLAYS_A_BATCH)):
        seats = [(str(play.player), play.puzzle_key) for play in map(Line.play, batch)]
        async with site.database.connection() as connection:
            for key in {key for _, key in seats} - named.keys():
                named[key] = await find_puzzles(connection, *key)
            wanted = {
                (player, puzzle.id)
                for player, key in seats
                for puzzle in (named[key].current, *named[key].voided)
                if puzzle
            }
            stored = await _finished(site, connection, wanted)
        for line, (player, key) in zip(batch, seats, strict=True):
            current, voided = named[key]
            if (seat := (player, current.id if current else key)) in taken:
                continue
            taken.add(seat)
            earlier = stored.get((player, current.id)) if current else None
            on_voided = (stored.get((player, puzzle.id)) for puzzle in voided)
            if earlier:
                _compare_with(earlier, line, deeds, comparison)
            elif named[key].is_closed or any(play and play.imported for play in on_voided):
                comparison.voided.append(line.number)
            else:
                comparison.new.append(line)
    return comparison


def _compare_with(
    earlier: FinishedPlay, line: Line, deeds: GameDeeds, comparison: Comparison
) -> None:
    if earlier.voided:
        return
    if not earlier.imported:
        comparison.live.append(line.number)
        return
    comparison.corrections.append(Correction(earlier.player_id, earlier.completion_id, line))
    if _differs(line, earlier, deeds):
        comparison.differing.append(line.number)


async def _finished(
    site: Site, connection: Connection, seats: Collection[tuple[str, int]]
) -> dict[tuple[str, int], FinishedPlay]:
    """By the player's outside key and the puzzle's id."""
    if not seats:
        return {}
    rows = await connection.fetch(
        """
        select key, found.id from unnest($1::text[], $2::integer[]) as t (key, puzzle), lateral (
            select c.id from plays p join completions c on c.play_id = p.id
            where p.player_id = (select id from players where outside_key = key)
              and p.puzzle_id = puzzle and p.kind in ('daily', 'archive')
            limit 1
        ) found
        """,
        *columns(seats),
    )
    keys = {row["id"]: row["key"] for row in rows}
    plays = await load_plays(connection, site.calendar, keys)
    return {(keys[play.completion_id], play.puzzle.id): play for play in plays}


def _differs(line: Line, earlier: FinishedPlay, deeds: GameDeeds) -> bool:
    """A wiped deed is known only by its name, so a change to its value goes unseen."""
    play = line.play()
    given, stored = deeds.read(play.game, play.deeds).scope, earlier.reported_deeds.scope
    return (
        play.solved != earlier.solved
        or (play.finished_at is not None and line.finished_at != earlier.finished_at)
        or given.keys() != stored.keys() | earlier.gone
        or any(given[name] != value for name, value in stored.items())
    )


def _listed(numbers: Sequence[int]) -> str:
    first = sorted(numbers)[: MAX_PROBLEMS // 10]
    more = len(numbers) - len(first)
    return ", ".join(map(str, first)) + (f" and {more:,} more" if more else "")
