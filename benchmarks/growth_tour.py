"""One round of every page and player route, on a site from grown_site.py."""

import datetime as dt
from collections.abc import Awaitable
from typing import Any, Protocol

from grown_site import MANIFEST, NOW, REGULARS, REGULARS_CLUB

ADMIN: str = MANIFEST["adminToken"]
API = "/api/v1"

_PASSWORD = "a simulated password"
_SLIDEFIVE = "1\nscbdfgp\nlraeiou\noaeiurl\ntnrslkc\nhesdyrt\ncrane\n"
_DEEDS = [{"id": "points", "value": 500}, {"id": "time", "value": 90}, {"id": "moves", "value": 9}]
_ME, _FRIEND, _OTHER = REGULARS[:3]
_LAST_WEEK = str(NOW.date() - dt.timedelta(days=8))

_SAME_FOR_ALL = "a file, or made from the content alone"
_OUTSIDE = "needs a publisher's sign-in; it finds a reader by a unique key"
NOT_MEASURED = {
    "GET /static/{version}/{name}": _SAME_FOR_ALL,
    "GET /identity/{version}/{name}": _SAME_FOR_ALL,
    "GET /builds/{build}/{path}": _SAME_FOR_ALL,
    "GET /schemas/{name}": _SAME_FOR_ALL,
    "GET /schema": _SAME_FOR_ALL,
    "GET /schema/openapi.json": _SAME_FOR_ALL,
    "GET /schema/{path}": _SAME_FOR_ALL,
    "GET /pages/{slug}": _SAME_FOR_ALL,
    f"GET {API}/puzzles/{{id}}/assets/{{path}}": "reads the same puzzle as look.css, and a file",
    "GET /internal/looks/{id}/{key}/look.css": "the API's look.css, under a key",
    "GET /internal/looks/{id}/{key}/assets/{path}": "the API's asset, under a key",
    f"POST {API}/games/wardle/tools/assistant": "works on word lists alone",
    f"POST {API}/games/wardle/tools/compare": "works on word lists alone",
    f"POST {API}/sessions/handoff": _OUTSIDE,
    "POST /internal/sessions/handoff": _OUTSIDE,
    "GET /sign-in": _OUTSIDE,
    "GET /sign-in/callback": _OUTSIDE,
    "GET /sign-in/handoff": _OUTSIDE,
    "POST /internal/sessions": "the API's route, with a cookie",
    "POST /internal/sessions/code": "the API's route, with a cookie",
    "POST /internal/sessions/recovery": "the API's route, with a cookie",
    "POST /internal/carry": "uses a device's code, as /sessions/code does",
    "POST /internal/first-admin": "works once in a site's life",
    "POST /internal/preferences": "only sets a cookie",
}
_ANY_PART = "an admin's search looks inside every name"
# These are measured, but may grow.
MAY_GROW = {
    "GET /sitemap.xml": "it lists the site's days",
    "GET /studio/health": "it counts every play of the days that it shows",
    "GET /internal/studio/editor/plays?game=wardle": "it sorts the latest day's plays of the game",
    "GET /studio/people?q=simul": _ANY_PART,
    "GET /studio/people?q=nobody": _ANY_PART,
}


class Call(Protocol):
    def __call__(
        self, route: str, token: object, body: object = None, /, **values: object
    ) -> Awaitable[Any]:
        """`route` is a method and a path, maybe with a query. `values` fill their slots."""


async def tour(call: Call, number: int) -> None:
    """`number` counts the rounds, and keeps what each one adds apart from the others'."""
    daily = await call(f"GET {API}/dailies/{{date}}", _ME, date="today")
    puzzles = {each["game"]: each["id"] for each in daily["puzzles"][::-1]}
    await _browse(call, puzzles["wardle"])
    await _boards(call)
    play_id = await _play(call)
    await _friends(call, number)
    await _clubs(call)
    await _matches(call)
    await _teams(call, puzzles["crossword"])
    await _account(call, number, puzzles["quick-sums"])
    await _studio(call, puzzles["wardle"], play_id)


async def _get(call: Call, token: object, paths: str, /, **values: object) -> None:
    for path in paths.split():
        await call(f"GET {path.replace('~', API)}", token, None, **values)


async def _browse(call: Call, puzzle_id: int) -> None:
    """In these lists of paths, ~ stands for the API's."""
    await _get(
        call,
        _ME,
        """
        / /day/{date} /games/{game} /archive /archive?date={date} /play/{id} /embed/{game} /embed.js
        /continue /practice /practice/{game} /games/{slug}/{tool} /profile /stats /words
        /account /admin /robots.txt /sitemap.xml /feed.xml /manifest.webmanifest
        /health ~/me ~/games ~/games/{game} ~/archive ~/puzzles/{id} ~/puzzles/{id}/look.css
        ~/puzzles/{id}/stats ~/me/plays ~/me/plays?status=playing ~/me/plays?game=balda ~/me/stats
        ~/me/stats/{game} ~/me/badges ~/events ~/stats ~/me/words ~/me/export
        """,
        date=_LAST_WEEK,
        game="wardle",
        id=puzzle_id,
        slug="wardle",
        tool="assistant",
    )
    await _get(call, None, "/?anonymous /archive?anonymous /leaderboards?anonymous")
    for method in "PUT", "DELETE":
        await call(f"{method} {API}/me/words/{{list}}/{{word}}", _ME, list="en", word="zzzzy")


async def _boards(call: Call) -> None:
    await _get(call, _ME, "/leaderboards /leaderboards?among=following ~/leaderboards")
    for query in "", "?around=me", "?among=following", "?date={date}":
        paths = f"/leaderboards/{{stableID}}{query} ~/leaderboards/{{stableID}}{query}"
        # A month's board is the largest.
        await _get(call, _ME, paths, stableID="game-slidefive:golds", date=_LAST_WEEK)
    path = "~/leaderboards/{stableID}?club={club}"
    await _get(call, _ME, path, stableID="game-slidefive:points", club=REGULARS_CLUB)


async def _start(call: Call, token: object, puzzle_id: int) -> int:
    return int((await call(f"POST {API}/puzzles/{{id}}/play", token, id=puzzle_id))["id"])


async def _play(call: Call) -> int:
    """A regular finishes a refereed game and a reported one. Returns the first play's id."""
    add = f"POST {API}/admin/puzzles?game={{game}}&date=today"
    puzzle = await call(add, ADMIN, _SLIDEFIVE, game="slidefive")
    refereed = await _start(call, _ME, puzzle["id"])
    await call(f"POST {API}/plays/{{id}}/pause", _ME, {}, id=refereed)
    await _start(call, _ME, puzzle["id"])
    for index, (word, label) in enumerate([("sloth", ""), ("crane", "?last")]):
        move = {"index": index, "move": {"word": word}}
        await call(f"POST {API}/plays/{{id}}/moves{label}", _ME, move, id=refereed)
    paths = "~/plays/{id} ~/plays/{id}/results /internal/plays/{id}/results"
    await _get(call, _ME, paths, id=refereed)

    puzzle = await call(add, ADMIN, "Simulated sums.", game="quick-sums")
    reported = await _start(call, _ME, puzzle["id"])
    await call(f"PUT {API}/plays/{{id}}/state", _ME, {"version": 1, "state": ""}, id=reported)
    for step in "checkpoints", "complete":
        await call(f"POST {API}/plays/{{id}}/{step}", _ME, {"deeds": _DEEDS}, id=reported)
    await call(f"PUT {API}/me/settings/{{game}}", _ME, {"settings": {}}, game="quick-sums")
    route = f"DELETE {API}/me/checklists/{{game}}/{{id}}"
    await call(route, _ME, game="slidefive", id="first-steps")
    await call(f"POST {API}/games/{{game}}/practice", _ME, {}, game="wardle")

    [wardle] = (await call(f"GET {API}/me/plays?game=wardle&status=complete&limit=1", _ME))["plays"]
    await _get(call, _ME, "~/plays/{id}/review ~/plays/{id}/results?crowded", id=wardle["id"])
    return refereed


async def _friends(call: Call, number: int) -> None:
    await _get(
        call,
        _ME,
        """
        /friends /friends?name=simul /friends/{circle} /players/{id} ~/players?name=simul
        ~/players?name=nobody ~/players/{id} ~/me/following ~/me/followers ~/me/blocked ~/me/privacy
        ~/me/news ~/me/following/results ~/me/following/results?days=7
        """,
        circle="followers",
        id=_FRIEND,
    )
    for change in "PUT blocked", "DELETE blocked", "PUT following", "DELETE following":
        await call(f"{change.replace(' ', f' {API}/me/')}/{{id}}", _FRIEND, id=_OTHER)
    await call(f"PUT {API}/me/following/{{id}}", _OTHER, id=_FRIEND)
    await call(f"DELETE {API}/me/followers/{{id}}", _FRIEND, id=_OTHER)
    await call(f"PUT {API}/me/privacy", _OTHER, {"private": False})
    await call(f"POST {API}/name-reports", _ME, {"kind": "player", "id": REGULARS[-1 - number]})


async def _clubs(call: Call) -> None:
    rules = {"name": "Both", "valueExp": "slidefive.points + wardle.points"}
    board = await call(f"POST {API}/clubs/{{id}}/boards", _ME, rules, id=REGULARS_CLUB)
    place = {"id": REGULARS_CLUB, "boardID": board["id"]}
    await call(f"PUT {API}/clubs/{{id}}/boards/{{boardID}}", _ME, rules, **place)
    await call("POST /internal/clubs/{id}/preview", _ME, rules, **place)
    paths = """
        /clubs /clubs/{id} /clubs/{id}/members /clubs/{id}/boards/new /clubs/{id}/boards/{boardID}
        ~/me/clubs ~/clubs/{id} ~/clubs/{id}/days/{date} ~/clubs/{id}/news
    """
    await _get(call, _ME, paths, date=_LAST_WEEK, **place)
    await call(f"DELETE {API}/clubs/{{id}}/boards/{{boardID}}", _ME, **place)

    club_id = (await call(f"POST {API}/clubs", _ME, {"name": "Passing"}))["id"]
    await call(f"PATCH {API}/clubs/{{id}}", _ME, {"name": "Brief"}, id=club_id)
    key = (await call(f"POST {API}/clubs/{{id}}/invitation", _ME, id=club_id))["invitation"]
    paths = "/clubs/join/{invitation} ~/invitations/clubs/{invitation}"
    await _get(call, _FRIEND, paths, invitation=key)
    await call(f"PUT {API}/me/clubs/{{invitation}}", _FRIEND, invitation=key)
    await call(f"DELETE {API}/clubs/{{id}}/members/{{playerID}}", _ME, id=club_id, playerID=_FRIEND)
    await call(f"DELETE {API}/clubs/{{id}}", _ME, id=club_id)


async def _matches(call: Call) -> None:
    match = await call(f"POST {API}/games/{{game}}/matches", _FRIEND, {}, game="balda")
    key, play_id = match["invitation"], await _start(call, _FRIEND, match["id"])
    paths = "/join/{invitation} ~/invitations/matches/{invitation}"
    await _get(call, _OTHER, paths, invitation=key)
    await call(f"PUT {API}/me/matches/{{invitation}}", _OTHER, invitation=key)
    await call(f"POST {API}/plays/{{id}}/resign", _FRIEND, id=play_id)
    await _get(call, _FRIEND, "/internal/plays/{id}/ending ~/me/matches /?matches", id=play_id)
    await call(f"POST {API}/plays/{{id}}/rematch", _FRIEND, id=play_id)


async def _teams(call: Call, puzzle_id: int) -> None:
    agreed = {"unranked": True}
    await call("GET /play/{id}/together", _FRIEND, id=puzzle_id)
    team = await call(f"POST {API}/puzzles/{{id}}/teams", _FRIEND, agreed, id=puzzle_id)
    key, play_id = team["invitation"], await _start(call, _FRIEND, team["id"])
    await call(f"GET {API}/invitations/teams/{{invitation}}", _OTHER, invitation=key)
    await call(f"PUT {API}/me/teams/{{invitation}}", _OTHER, agreed, invitation=key)
    await call(f"PUT {API}/plays/{{id}}/cursor", _OTHER, {"cursor": None}, id=play_id)
    await _get(call, _OTHER, "~/plays/{id}/team ~/me/teams", id=play_id)
    await call(f"POST {API}/plays/{{id}}/leave", _OTHER, id=play_id)


async def _account(call: Call, number: int, puzzle_id: int) -> None:
    """From a newcomer's first visit, through a merge, to their deletion."""
    await call("POST /internal/guest", None)
    token, guest = [(await call(f"POST {API}/players", None, {}))["token"] for _ in range(2)]
    await call("POST /internal/framed-guest", guest)
    await call(f"PUT {API}/me/name", token, {"name": "Simulated newcomer"})
    password = {"password": _PASSWORD}
    credentials = {"handle": f"newcomer{number}", **password}
    await call(f"POST {API}/me/account", token, credentials)

    play_id = await _start(call, guest, puzzle_id)
    await call(f"POST {API}/plays/{{id}}/complete?first", guest, {"deeds": _DEEDS}, id=play_id)
    merged = (await call(f"POST {API}/sessions?merge", guest, credentials))["token"]
    await call(f"DELETE {API}/me/session", merged)
    code = (await call(f"POST {API}/me/code", token))["code"]
    await call(f"POST {API}/sessions/code", None, {"code": code})

    await call(f"PUT {API}/me/password", token, {"newPassword": _PASSWORD, **password})
    await call(f"GET {API}/me/recovery-code", token)
    code = (await call(f"POST {API}/me/recovery-code", token, password))["recoveryCode"]
    recovery = {"handle": credentials["handle"], "code": code, "newPassword": _PASSWORD}
    token = (await call(f"POST {API}/sessions/recovery", None, recovery))["token"]
    await call(f"POST {API}/me/deletion", token, password)


async def _studio(call: Call, puzzle_id: int, play_id: int) -> None:
    """Its everyday pages. Analytics has a benchmark of its own."""
    await _get(
        call,
        ADMIN,
        """
        /studio /studio/deploy /studio/puzzles /studio/puzzles/{id} /studio/puzzles/new
        /studio/games /studio/health /studio/backfill /studio/backtest /studio/history
        /studio/people /studio/people?q=simul /studio/people?q=nobody /studio/suspects
        /studio/webhooks /internal/studio/editor/plays?game=wardle /internal/studio/backfills
        /metrics /words/review ~/admin/puzzles?from={date} ~/admin/name-reports
        ~/admin/words/reports
        """,
        date=_LAST_WEEK,
        id=puzzle_id,
    )
    await call("GET /studio/people/{id}", ADMIN, id=_ME)
    await call("GET /studio/plays/{id}", ADMIN, id=play_id)
