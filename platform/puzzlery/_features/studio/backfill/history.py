"""Past plays' deeds, as today's rules see them."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import InvalidError
from puzzlery._catalog.puzzles.store import puzzles_by_id
from puzzlery._features.site import Site
from puzzlery._features.studio.backfill import store
from puzzlery._features.studio.backfill.jobs import Job
from puzzlery._features.studio.backfill.target import Target
from puzzlery._features.studio.backtest.side import reaches_boards
from puzzlery._history.finished_plays import PastPlay, past_plays
from puzzlery._history.rulebook import Rulebook
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.structs import Augmentations
from puzzlery._rules.evaluation.deeds import PlayDeeds
from puzzlery._rules.fold.records import RecordKey

PLAYS_A_STEP = 200
# A replay can take as long as the game took to think.
_REPLAYS_A_STEP = 25

# By completion id.
Scopes = dict[int, dict[str, Any]]


class GoneError(InvalidError):
    def __init__(self, target: Target, deeds: Collection[str], play: PastPlay) -> None:
        super().__init__(
            f"{target.stable_id} needs deeds that were not kept: {', '.join(sorted(deeds))}. "
            f"A play of {play.puzzle.date} no longer has them.",
            field="stableID",
            code="deeds-gone",
        )


async def next_scopes(site: Site, job: Job, content: Content) -> Scopes:
    """Of the next few plays up to `through_id`. It replays only if it must."""

    async def read(limit: int, *, replay: bool) -> Scopes:
        plays = await past_plays(site, *job.span, after=job.after_id, limit=limit, replay=replay)
        settled = [play for play in plays if play.completion_id <= job.through_id]
        return await scopes_of(site, job.target, content, settled)

    try:
        return await read(PLAYS_A_STEP, replay=False)
    except GoneError:
        return await read(min(PLAYS_A_STEP, _REPLAYS_A_STEP), replay=True)


async def scopes_of(
    site: Site, target: Target, content: Content, plays: Sequence[PastPlay]
) -> Scopes:
    """Raises GoneError if the target needs a deed that one of them has lost."""
    async with site.database.connection() as connection:
        stored = await store.persisted_deeds(connection, [play.completion_id for play in plays])
        earlier = {
            id_: Rulebook((await site.revisions.get(connection, id_)).content)
            for id_ in {play.revision_id for play in plays}
        }
    today = Rulebook(content)
    scopes, gone, examples = {}, set(), []
    for play in plays:
        now, then = (
            each.at(play.puzzle, play.event_time) for each in (today, earlier[play.revision_id])
        )
        id_ = play.completion_id
        scopes[id_], lost = target.scope(play, content, now, then, stored[id_])
        if lost and (reaches_boards(play) or target.section != "leaderboards"):
            gone |= lost
            examples.append(play)
    if gone:
        raise GoneError(target, gone, examples[0])
    return scopes


class Turn(NamedTuple):
    """A play, ready for the target alone to be evaluated, with the events of its time."""

    play: store.Completed
    record: RecordKey
    only: Augmentations
    deeds: PlayDeeds


async def turns_of(
    site: Site,
    connection: Connection,
    target: Target,
    content: Content,
    plays: Sequence[store.Completed],
) -> list[Turn]:
    puzzles = await puzzles_by_id(connection, {play.puzzle_id for play in plays})
    rulebook, turns = Rulebook(content), []
    for play in plays:
        time = site.calendar.event_time(
            play.finished_at, play.date if play.kind == "daily" else None
        )
        rules = rulebook.at(puzzles[play.puzzle_id], time)
        deeds = PlayDeeds(play.scope, frozenset(), (), events=content.events.names_at(time))
        turns.append(Turn(play, RecordKey.of(rules), target.augmentations(rules), deeds))
    return turns
