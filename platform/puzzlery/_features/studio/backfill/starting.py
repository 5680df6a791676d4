"""Checking a request for a backfill, and making its job."""

import datetime as dt
from collections.abc import Collection

from puzzlery._base.calendar import FIRST_DATE, LAST_DATE
from puzzlery._base.errors import InvalidError, NotFoundError
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._base.wire.backfill import Backfill, NewBackfill
from puzzlery._base.wire.leaderboards import Rotation
from puzzlery._features.site import Site
from puzzlery._features.studio.backfill import history, jobs, store
from puzzlery._features.studio.backfill.target import Target, names_in, targets_in
from puzzlery._history.finished_plays import past_play
from puzzlery._history.rulebook import every_form
from puzzlery._results.leaderboards.board import Period
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.structs import Leaderboard

_SAMPLES = 20


async def start(site: Site, wanted: NewBackfill) -> Backfill:
    first = FIRST_DATE if wanted.first is None else site.calendar.parse(wanted.first, "from")
    last = site.calendar.parse(wanted.last or "today", "to")
    if last < first:
        raise InvalidError(f"The first day, {first}, is after the last, {last}.", field="from")
    async with site.database.connection() as connection:
        revision = await site.revisions.production(connection)
        content = revision.content
        target = _find(content, wanted)
        _refuse_other_games(content, target)
        if target.section == "userAggregateStats":
            first, last = FIRST_DATE, LAST_DATE
        elif target.section == "leaderboards":
            opened = [b.period for b in await store.boards_named(connection, target.stable_id)]
            entries = map(target.entry, every_form(content, target.game))
            rotations = {entry.rotation for entry in entries if isinstance(entry, Leaderboard)}
            first, last = _widened(first, last, opened, rotations)
        samples = await store.wiped_samples(connection, (target.game, first, last), _SAMPLES)
    await history.scopes_of(site, target, content, [await past_play(site, id_) for id_ in samples])
    async with site.database.connection() as connection:
        return (await jobs.insert(connection, target, first, last, revision.id)).described()


def _find(content: Content, wanted: NewBackfill) -> Target:
    known = {t for t, _ in targets_in(content, wanted.game) if wanted.section in (None, t.section)}
    found = [target for target in known if target.stable_id == wanted.stable_id]
    if not found:
        hint = suggest(wanted.stable_id, sorted(target.stable_id for target in known))
        raise NotFoundError(
            f"In production, {wanted.game} has no board or stat {quoted(wanted.stable_id)}. "
            f"If it is new, deploy it first. {hint}".strip(),
            field="stableID",
        )
    if len(found) > 1:
        sections = " and ".join(sorted(target.section for target in found))
        message = f"{wanted.stable_id} is in both {sections}. Name the section."
        raise InvalidError(message, field="section")
    return found[0]


def _refuse_other_games(content: Content, target: Target) -> None:
    """A job reads one game's plays."""
    formulas = [f for rules in every_form(content, target.game) for f in target.formulas(rules)]
    names = {name for formula in formulas for name in names_in(formula)}
    for game in sorted(content.games.keys() - {target.game}):
        if target.section == "userAggregateStats":
            involved = scope_name(game) in names
        else:
            twin = Target(game, "leaderboards", target.stable_id)
            involved = target.section == twin.section and twin in dict(targets_in(content, game))
        if involved:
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
