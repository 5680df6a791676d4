"""Sorting a file's plays by what the site has already, without writing anything."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from puzzlery._base.db.pool import Connection, columns
from puzzlery._base.files.limits import MAX_PROBLEMS
from puzzlery._base.wire.problems import Problem
from puzzlery._features.importing.game_deeds import GameDeeds
from puzzlery._features.importing.importer import PLAYS_A_BATCH, PuzzleKey, find_puzzle
from puzzlery._features.importing.plays_file import Line
from puzzlery._features.site import Site
from puzzlery._history.finished_plays import FinishedPlay, load_plays

_DIFFERS = "An earlier import gave this play differently. To correct it, add --replace."
_WAS_LIVE = "This player finished this puzzle on this site, and no import replaces such a play."


class Correction(NamedTuple):
    """A line, and the imported play that it would replace."""

    player_id: int
    completion_id: int
    line: Line


@dataclass
class Comparison:
    new: list[Line] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    # The lines whose play was live or is voided, or that repeat another line's player and puzzle.
    skipped: int = 0
    # The numbers of the lines that are known to differ from the imported play.
    differing: list[int] = field(default_factory=list)
    live: list[int] = field(default_factory=list)

    def warnings(self, file: str, *, replacing: bool) -> list[Problem]:
        kinds = ((self.live, _WAS_LIVE), ([] if replacing else self.differing, _DIFFERS))
        return [
            Problem(file, min(numbers), 1, "warning", f"{message} Such lines: {_listed(numbers)}.")
            for numbers, message in kinds
            if numbers
        ]


async def compare(site: Site, lines: Iterable[Line], deeds: GameDeeds) -> Comparison:
    comparison, unread = Comparison(), iter(lines)
    puzzle_ids: dict[PuzzleKey, int | None] = {}
    taken: set[tuple[str, int | PuzzleKey]] = set()
    while batch := list(islice(unread, PLAYS_A_BATCH)):
        past = [line.play() for line in batch]
        async with site.database.connection() as connection:
            for key in {play.puzzle_key for play in past} - puzzle_ids.keys():
                puzzle_ids[key] = await find_puzzle(connection, *key)
            seats = [(str(p.player), puzzle_ids[p.puzzle_key] or p.puzzle_key) for p in past]
            stored = await _finished(site, connection, seats)
        for line, seat in zip(batch, seats, strict=True):
            earlier = stored.get(seat)
            if seat in taken or (earlier and (earlier.voided or earlier.puzzle.voided)):
                comparison.skipped += 1
            elif earlier is None:
                comparison.new.append(line)
            elif not earlier.imported:
                comparison.skipped += 1
                comparison.live.append(line.number)
            else:
                correction = Correction(earlier.player_id, earlier.completion_id, line)
                comparison.corrections.append(correction)
                if _differs(line, earlier, deeds):
                    comparison.differing.append(line.number)
            taken.add(seat)
    return comparison


async def _finished(
    site: Site, connection: Connection, seats: Sequence[tuple[str, int | PuzzleKey]]
) -> dict[tuple[str, int | PuzzleKey], FinishedPlay]:
    """By the player's outside key and the puzzle's id."""
    if not (wanted := columns({seat for seat in seats if isinstance(seat[1], int)})):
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
        *wanted,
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
