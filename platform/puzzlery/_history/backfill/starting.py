"""Checking a request for a backfill, and making its job."""

import datetime as dt
from collections.abc import Collection
from typing import Any

from puzzlery._base.calendar import FIRST_DATE, LAST_DATE
from puzzlery._base.confirmation import Confirmation, Preview
from puzzlery._base.errors import InvalidError, NotFoundError
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._base.wire.backfill import Backfill, NewBackfill
from puzzlery._base.wire.leaderboards import Rotation
from puzzlery._catalog.catalog import Catalog
from puzzlery._history.backfill import jobs, store
from puzzlery._history.backfill.needed_deeds import deeds_of
from puzzlery._history.backfill.target import Target, forms_of, games_of, targets_in
from puzzlery._history.finished_plays import load_plays
from puzzlery._history.replaying import with_deeds_replayed
from puzzlery._results.leaderboards.store import boards_named
from puzzlery._rules.boards.results import Period
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import reads_of
from puzzlery._rules.content.sections import (
    ACHIEVEMENTS,
    BY_NAME,
    LEADERBOARDS,
    PLAYER_STATS,
    PUZZLE_STATS,
    Section,
)
from puzzlery._rules.content.site import EVERY_GAME

_SAMPLES = 20
# Release 0.1 could build only these, so a request that names no section still means one of them.
_MEANT_FIRST = (LEADERBOARDS.name, PLAYER_STATS.name, PUZZLE_STATS.name)


async def start(
    catalog: Catalog, wanted: NewBackfill, confirmation: Confirmation | None = None
) -> Backfill:
    first = FIRST_DATE if wanted.first is None else catalog.calendar.parse(wanted.first, "from")
    last = catalog.calendar.parse(wanted.last or "today", "to")
    if last < first:
        raise InvalidError(f"The first day, {first}, is after the last, {last}.", field="from")
    async with catalog.database.connection() as connection:
        revision = await catalog.revisions.production(connection)
        content = revision.content
        target = _find(content, wanted)
        _refuse_what_cannot_be_built(content, target)
        if target.section in (PLAYER_STATS.name, ACHIEVEMENTS.name):
            first, last = FIRST_DATE, LAST_DATE
        elif target.section == LEADERBOARDS.name:
            opened = [board.period for board in await boards_named(connection, target.stable_id)]
            rotations = {
                e.rotation for each, e in _entries(content, target) if each is LEADERBOARDS
            }
            first, last = _widened(first, last, opened, rotations)
        ids = await store.wiped_samples(connection, (target.game, first, last), _SAMPLES)
        samples = await load_plays(connection, catalog.calendar, ids)
    samples = [await with_deeds_replayed(catalog, play) for play in samples]
    async with catalog.database.transaction() as connection:
        await deeds_of(connection, catalog, target, content, samples)
        backfill = (await jobs.insert(connection, target, first, last, revision)).described()
        if confirmation:
            confirmation.require(_preview(content, target, backfill))
    return backfill


def _preview(content: Content, target: Target, backfill: Backfill) -> Preview:
    title, noun = dict(targets_in(content, target.game))[target], BY_NAME[target.section].noun
    days = f"{backfill.first or 'the first day'} to {backfill.last or 'today'}"
    effects = [f"Plays from {days} count toward it by today's rule, and players see the result."]
    warnings = [f"The player stat {each} is rebuilt too." for each in backfill.also_rebuilds]
    return Preview(
        f"Rebuild the {noun} {title} from past plays?",
        "Rebuild it",
        effects,
        warnings,
        aside=f"Plays to read: {backfill.plays:,}.",
        state=target.fingerprint(content),
    )


def _find(content: Content, wanted: NewBackfill) -> Target:
    is_site = wanted.game == "site" and "site" not in content.games
    game = EVERY_GAME if is_site else wanted.game
    known = {t for t, _ in targets_in(content, game) if wanted.section in (None, t.section)}
    found = [target for target in known if target.stable_id == wanted.stable_id]
    if not found:
        hint = suggest(wanted.stable_id, sorted(target.stable_id for target in known))
        if any(each.stable_id == wanted.stable_id for each, _ in targets_in(content, EVERY_GAME)):
            hint = 'It is in site.json, so give the game as "site".'
        raise NotFoundError(
            f"In production, {wanted.game} has no board, stat or badge {quoted(wanted.stable_id)}. "
            f"If it is new, deploy it first. {hint}".strip(),
            field="stableID",
        )
    found = [target for target in found if target.section in _MEANT_FIRST] or found
    if len(found) > 1:
        sections = " and ".join(sorted(target.section for target in found))
        message = f"{wanted.stable_id} is in both {sections}. Name the section."
        raise InvalidError(message, field="section")
    return found[0]


def _entries(content: Content, target: Target) -> list[tuple[Section, Any]]:
    return [each for rules in forms_of(content, target.game) for each in target.entries(rules)]


def _refuse_what_cannot_be_built(content: Content, target: Target) -> None:
    """A job checks the deeds of one game's plays, and no others."""
    reads = [(section, reads_of(entry, section)) for section, entry in _entries(content, target)]
    if any(section is ACHIEVEMENTS and each.reaches("game", "everyone") for section, each in reads):
        raise InvalidError(
            f"{target.stable_id} reads game.everyone, which past plays did not record, so it "
            "cannot be built.",
            field="stableID",
        )
    for game in sorted(content.games.keys() - games_of(content, target.game)):
        is_read = any(s is PLAYER_STATS and each.reaches(scope_name(game)) for s, each in reads)
        is_board = target.section == LEADERBOARDS.name
        if is_read or (is_board and target._replace(game=game) in dict(targets_in(content, game))):
            message = f"{target.stable_id} depends on plays of {game} too, so it cannot be built."
            raise InvalidError(message, field="stableID")


def _widened(
    first: dt.date, last: dt.date, opened: list[Period], rotations: Collection[Rotation | None]
) -> tuple[dt.date, dt.date]:
    """To the whole of each period that the dates touch, as it was opened and as it is now."""
    periods = [period for period in opened if period.starts <= last and first <= period.ends]
    while True:
        periods += [Period.of(rotation, day) for rotation in rotations for day in (first, last)]
        wider = (
            max(min(first, *(period.starts for period in periods)), FIRST_DATE),
            min(max(last, *(period.ends for period in periods)), LAST_DATE),
        )
        if wider == (first, last):
            return wider
        first, last = wider
