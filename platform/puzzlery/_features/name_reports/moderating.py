"""Reporting a name, and what an admin does about it."""

import datetime as dt
from collections.abc import Collection

from puzzlery._base.confirmation import Preview
from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import InvalidError, NotFoundError
from puzzlery._base.wire.name_reports import NameKind, NameReport, ReportedName
from puzzlery._catalog.players.player import guest_name
from puzzlery._catalog.players.rate_limits import Limit
from puzzlery._catalog.players.store import set_name
from puzzlery._features.clubs import moderation as clubs
from puzzlery._features.name_reports import store
from puzzlery._features.site import Site

REPORTS = Limit("reports by this player", 20, dt.timedelta(hours=1))
MOST_LISTED = 200


async def report(site: Site, reporter_id: int, subject: NameReport) -> None:
    if (subject.kind, subject.id) == ("player", reporter_id):
        raise InvalidError("You cannot report yourself. Change your name instead.", field="id")
    await site.rate_limits.count(REPORTS, str(reporter_id))
    async with site.database.connection() as connection:
        name = await _name(connection, subject.kind, subject.id)
        now = site.calendar.now()
        await store.add(connection, subject.kind, subject.id, name, reporter_id, now)


async def reported_names(connection: Connection) -> list[ReportedName]:
    """The most reported first. A club that has closed since is left out."""
    reports = await store.open_reports(connection)
    names = {
        kind: await _names(connection, kind, [each.id for each in reports if each.kind == kind])
        for kind in {each.kind for each in reports}
    }
    return [
        ReportedName(kind, id_, names[kind][id_], count, last_reported_at)
        for kind, id_, count, last_reported_at in reports
        if id_ in names[kind]
    ][:MOST_LISTED]


async def reset(connection: Connection, kind: NameKind, id_: int) -> None:
    """Its reports are forgotten, so that the same players can report the name if it returns."""
    await _name(connection, kind, id_)
    if kind == "player":
        await set_name(connection, id_, guest_name())
    else:
        await clubs.reset_names(connection, id_)
    await store.forget(connection, kind, id_)


async def preview_of_reset(connection: Connection, kind: NameKind, id_: int) -> Preview:
    name = await _name(connection, kind, id_)
    who = "The player gets a made-up name" if kind == "player" else "It and its boards are renamed"
    return Preview(f"Reset the {kind} name “{name}”?", "Reset it", [f"{who} at once."])


async def preview_of_dismissing(connection: Connection, kind: NameKind, id_: int) -> Preview:
    name = await _name(connection, kind, id_)
    effect = "Those who reported it cannot report it again until it changes."
    return Preview(f"Let the {kind} name “{name}” stand?", "Let it stand", [effect])


async def _name(connection: Connection, kind: NameKind, id_: int) -> str:
    names = await _names(connection, kind, [id_])
    if id_ not in names:
        raise NotFoundError(f"There is no {kind} {id_}.", field="id")
    return names[id_]


async def _names(connection: Connection, kind: NameKind, ids: Collection[int]) -> dict[int, str]:
    names_of = store.player_names if kind == "player" else clubs.names_of
    return await names_of(connection, ids)
