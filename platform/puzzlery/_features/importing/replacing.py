"""Putting corrected plays in the place of imported ones.

A play keeps its place in commit order, and only its facts change. The history engine then works out
the boards, stats, badges and news again.
"""

from collections.abc import AsyncIterator, Sequence

from msgspec.structs import replace

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ConflictError
from puzzlery._catalog.players.store import lock_players
from puzzlery._catalog.plays.completions import CompletedPlay, Posted
from puzzlery._catalog.revisions.store import Revision
from puzzlery._features.importing.already_there import Correction
from puzzlery._features.importing.game_deeds import GameDeeds
from puzzlery._features.importing.importer import PLAYS_A_BATCH
from puzzlery._features.importing.plays_file import Line
from puzzlery._features.site import Site
from puzzlery._history import kept_values
from puzzlery._history.backfill.jobs import is_any_running
from puzzlery._history.correcting import correct_plays
from puzzlery._history.finished_plays import FinishedPlay, load_plays
from puzzlery._history.past_rules import rules_under
from puzzlery._history.queue import Subject
from puzzlery._history.recomputing import work_through
from puzzlery._play.commit.evaluated import Evaluated, Finish
from puzzlery._results.leaderboards.board import board_key
from puzzlery._results.leaderboards.store import open_boards
from puzzlery._rules.evaluation.deeds import read_deeds
from puzzlery._rules.fold.fold import State, fold


class Replacement:
    def __init__(self, site: Site, deeds: GameDeeds) -> None:
        self._site = site
        self._deeds = deeds
        self.replaced = 0
        # For each player and puzzle, and the site, the last recomputation that was queued.
        self.queued: dict[Subject, int] = {}

    async def replace(self, corrections: Sequence[Correction]) -> AsyncIterator[int]:
        """Yields how many each batch held. If it stops, a server finishes what it queued."""
        # By player, so that few are recomputed while only some of their plays are corrected.
        ordered = sorted(corrections)
        for start in range(0, len(ordered), PLAYS_A_BATCH):
            batch = ordered[start : start + PLAYS_A_BATCH]
            async with self._site.database.transaction() as connection:
                await self._replace_batch(connection, batch)
            yield len(batch)

    async def recompute(self) -> AsyncIterator[list[str]]:
        """Yields, for each subject, the stored values that wiped deeds left in doubt."""
        for subject, id_ in self.queued.items():
            await work_through(self._site, [id_])
            async with self._site.database.connection() as connection:
                kept = await kept_values.kept_by(connection, [id_])
            yield [f"{value}{_of(subject)}" for value in kept]

    async def _replace_batch(self, connection: Connection, batch: Sequence[Correction]) -> None:
        site, by_id = self._site, {each.completion_id: each for each in batch}
        await lock_players(connection, {each.player_id for each in batch})
        # A backfill would swap in a board that was built from the plays as they were.
        if await is_any_running(connection):
            raise ConflictError("A backfill is running. Run this again when it has ended.")
        revision = await site.revisions.production(connection)
        plays = [
            play
            for play in await load_plays(connection, site.calendar, by_id)
            # It may have been voided, or its player deleted, since the file was compared.
            if play.reaches_boards and play.player_id == by_id[play.completion_id].player_id
        ]
        evaluated = [
            self._evaluate(play, by_id[play.completion_id].line, revision) for play in plays
        ]
        await _name_boards(connection, evaluated)
        corrected = [self._completed(*pair) for pair in zip(evaluated, plays, strict=True)]
        self.queued |= await correct_plays(connection, site, plays, corrected)
        self.replaced += len(plays)

    def _evaluate(self, earlier: FinishedPlay, line: Line, revision: Revision) -> Evaluated:
        """As a first play, since whatever depends on other plays is recomputed afterwards."""
        given, calendar = line.play(), self._site.calendar
        # A line's number settles ties only among the lines of the file that first gave it.
        at = line.finished_at if given.finished_at else earlier.finished_at
        play = earlier.with_finish_at(at, calendar)
        rules = rules_under(revision.content, play)
        reported = self._deeds.as_reported(given.game, given.deeds)
        deeds = read_deeds(reported, rules.resolved.augmentations.deeds)
        events = revision.content.events.names_in(rules.runs)
        deeds = replace(deeds, solved=given.solved, events=events)
        facts = play.facts(deeds)
        folded = fold(State(), facts, rules)
        return Evaluated(
            Finish(play.play_id, play.player_id, at, reported, given.solved, imported=True),
            play.puzzle,
            facts,
            revision.id,
            rules.resolved,
            replace(folded, site_seen=earlier.receipt.site_seen),
            folded.effects.completion("daily"),
            posted=[],
        )

    def _completed(self, play: Evaluated, earlier: FinishedPlay) -> CompletedPlay:
        # The player may have gone on playing after the finish, which no import knows of.
        later = {b.stable_id for b in play.rules.augmentations.leaderboards if b.post_completion}
        play.posted += [post for post in earlier.receipt.posted if post.stable_id in later]
        # Its transient deeds last until today closes, so that the recomputation can read them.
        calendar = self._site.calendar
        return play.completed(calendar)._replace(played_on=calendar.today())


async def _name_boards(connection: Connection, plays: Sequence[Evaluated]) -> None:
    """Notes the board that each result belongs on. The recomputation writes the entries."""
    results = [
        (play, posting, board_key(posting.board, play.facts.date))
        for play in plays
        for posting in play.effects.postings
    ]
    configs = {key: posting.board for _, posting, key in results}
    boards = await open_boards(connection, configs)
    for play, posting, key in results:
        result = posting.value, posting.subscore, posting.text
        play.posted.append(Posted(boards[key].id, key[0], *result))


def _of(subject: Subject) -> str:
    if subject.player_id is not None:
        return f" (player {subject.player_id})"
    return "" if subject.puzzle_id is None else f" (puzzle {subject.puzzle_id})"
