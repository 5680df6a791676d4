"""Past plays' deeds as a backfill's rules see them, or a refusal that names those that are gone."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import InvalidError
from puzzlery._catalog.catalog import Catalog
from puzzlery._history.backfill.jobs import Job
from puzzlery._history.backfill.target import Target
from puzzlery._history.finished_plays import FinishedPlay, completion_ids, load_plays
from puzzlery._history.past_rules import deeds_under, rules_under
from puzzlery._history.replaying import with_deeds_replayed
from puzzlery._history.rulebook import Rulebook
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.reads import deeds_read
from puzzlery._rules.content.sections import LEADERBOARDS, SITE_STATS
from puzzlery._rules.content.site import EVERY_GAME
from puzzlery._rules.evaluation.deeds import PlayDeeds

PLAYS_A_STEP = 200
# A replay can take as long as the game took to think.
_REPLAYS_A_STEP = 25


class GoneError(InvalidError):
    def __init__(self, target: Target, deeds: Collection[str], play: FinishedPlay) -> None:
        super().__init__(
            f"{target.stable_id} needs deeds that were not kept: {', '.join(sorted(deeds))}. "
            f"A play of {play.date} no longer has them.",
            field="stableID",
            code="deeds-gone",
        )


async def next_deeds(catalog: Catalog, job: Job, content: Content) -> dict[int, PlayDeeds]:
    """Of the job's next few plays. It replays them only if it must."""
    async with catalog.database.connection() as connection:
        ids = await job_ids(connection, job, through=job.through_id)
        plays = await load_plays(connection, catalog.calendar, ids)
        with suppress(GoneError):
            return await deeds_of(connection, catalog, job.target, content, plays)
    plays = [await with_deeds_replayed(catalog, play) for play in plays[:_REPLAYS_A_STEP]]
    async with catalog.database.connection() as connection:
        return await deeds_of(connection, catalog, job.target, content, plays)


async def job_ids(
    connection: Connection, job: Job, *, through: int | None = None, voided_too: bool = False
) -> list[int]:
    """One step's worth of the job's completions, from where it has got to."""
    return await completion_ids(
        connection,
        game=None if job.game == EVERY_GAME else job.game,
        first=job.first_date,
        last=job.last_date,
        after=job.after_id,
        through=through,
        limit=PLAYS_A_STEP,
        voided_too=voided_too,
    )


async def deeds_of(
    connection: Connection,
    catalog: Catalog,
    target: Target,
    content: Content,
    plays: Sequence[FinishedPlay],
) -> dict[int, PlayDeeds]:
    """By completion. Raises GoneError if the target needs a deed that one of them has lost."""
    rulebook = Rulebook(catalog.revisions, [])
    await rulebook.prepare(connection, plays)
    found, gone, examples = {}, set(), []
    for play in plays:
        found[play.completion_id], causes = deeds_under(content, play, rulebook.own_rules(play))
        lost = {
            cause
            for section, entry in target.entries(rules_under(content, play).resolved)
            for name in deeds_read(entry, section, causes)
            for cause in causes[name]
        }
        if lost and _counts(play, target):
            gone |= lost
            examples.append(play)
    if gone:
        raise GoneError(target, gone, examples[0])
    return found


def _counts(play: FinishedPlay, target: Target) -> bool:
    if target.section == LEADERBOARDS.name:
        return play.reaches_boards
    return not (play.puzzle.voided and target.section == SITE_STATS.name)
