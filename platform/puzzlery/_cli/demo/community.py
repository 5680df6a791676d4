"""A new demo's own event, and a club for its visitor."""

import datetime as dt
import math
from collections.abc import Sequence

import msgspec

from puzzlery._base.calendar import DAY
from puzzlery._base.db.pool import Connection, Lock, take_lock
from puzzlery._base.wire.clubs import ClubBoardRules
from puzzlery._catalog.players.player import AUTOMATION
from puzzlery._catalog.revisions import store
from puzzlery._cli.demo.cast import Simulated
from puzzlery._features.clubs import store as clubs
from puzzlery._features.site import Site
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.layout import EVENTS
from puzzlery._rules.content.names import scope_name

_EVENT = "demo-festival"
_FIRST_REVISION = 1
_DAYS_EACH_SIDE = 3
_CLUB_MATES = 8
_CLUB_GAMES = ("typeshift", "slidefive")


def festival_deploy_day(days: Sequence[dt.date]) -> dt.date:
    """Halfway, so that analysts have two revisions to compare, but before the festival opens."""
    return max(days[0], min(days[len(days) // 2], days[-1] - _DAYS_EACH_SIDE * DAY))


async def add_community(
    site: Site, visitor_id: int, cast: Sequence[Simulated], days: Sequence[dt.date]
) -> None:
    """Just before its `festival_deploy_day` is played, so that later plays count for the goal."""
    async with site.database.transaction() as connection:
        await take_lock(connection, Lock.CONTENT)
        revision = await site.revisions.production(connection)
        if revision.id != _FIRST_REVISION or _EVENT in revision.content.events.by_slug:
            return
        await store.backdate_deploys(connection, site.calendar.opens_at(days[0]))
        files = await store.files_of(connection, revision.id)
        files[f"{EVENTS}/{_EVENT}.json"] = _festival(revision.content, cast, days)
        message = "Add the demo's festival"
        staged = await store.stage(connection, files, AUTOMATION.id, message)
        await store.move_production(connection, staged, "deploy", AUTOMATION.id, message)
        await store.backdate_deploys(connection, site.calendar.opens_at(festival_deploy_day(days)))
        await _found_club(connection, revision.content, visitor_id, cast)


def _festival(content: Content, cast: Sequence[Simulated], days: Sequence[dt.date]) -> bytes:
    first, last = (days[-1] + side * _DAYS_EACH_SIDE * DAY for side in (-1, 1))
    visits = sum(player.comes_on(day) for player in cast for day in days if day >= first)
    # More than the simulation can reach by today.
    target = 10 * math.ceil((visits * len(content.games) + 1) / 10)
    stat = {"stableID": "festival-puzzles", "displayName": "Festival puzzles", "valueExp": "1"}
    event = {
        "$schema": "../schemas/event.json",
        "displayName": "Puzzle Festival",
        "emoji": "🎪",
        "description": "Every puzzle that anyone finishes brings the goal closer.",
        "from": first,
        "to": last,
        "every": "week",
        "goal": {
            "siteStatStableID": stat["stableID"],
            "target": target,
            "formatString": "%@ %p(puzzle|puzzles)",
        },
        "games": [{"game": game, "siteStats": [stat]} for game in content.games],
    }
    return msgspec.json.format(msgspec.json.encode(event)) + b"\n"


async def _found_club(
    connection: Connection, content: Content, visitor_id: int, cast: Sequence[Simulated]
) -> None:
    club_id = await clubs.insert_club(connection, "The Early Birds", visitor_id)
    for player in cast[:_CLUB_MATES]:
        await clubs.add_member(connection, club_id, player.id)
    games = sorted(content.games, key=lambda game: game not in _CLUB_GAMES)[:2]
    board = ClubBoardRules(
        name="Biathlon",
        value_exp=" + ".join(f"{scope_name(game)}.time" for game in games),
        order="Lower=better",
        format_string="[time]",
    )
    await clubs.save_board(connection, club_id, None, board)
