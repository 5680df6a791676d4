"""A site with one of everything, and every route of an app."""

import json
import re
from types import SimpleNamespace
from urllib.parse import quote

from litestar.routes import HTTPRoute

from puzzlery._features.operations.day_change import catch_up
from puzzlery._server.pages.looks import keyed_stylesheet
from puzzlery.client import ClubBoardRules, Query, SavedState
from support.builds import toy
from support.puzzles import SLIDEFIVE, slidefive, solve
from support.sites import board, finish

PASSWORD = "a fine password"
CONFIG = {"deeds": [{"id": "points"}, {"id": "time"}], "leaderboards": [board()]}
FILES = {
    "augmentations/demo.json": CONFIG,
    "augmentations/balda.json": {},
    "augmentations/slidefive.json": {},
    "augmentations/wardle.json": {},
}
QUERY = {"game": "demo", "from": "today", "to": "today", "measures": {"plays": "count()"}}


def routes_of(app):
    """Each handler, by a name such as `GET /play/{id}`."""
    assert all(isinstance(route, HTTPRoute) for route in app.routes)
    return {
        f"{method} {route.path_format}": handler
        for route in app.routes
        for handler in route.route_handlers
        for method in sorted(handler.http_methods - {"OPTIONS"})
    }


def address(template, values):
    """The values' own slashes stay, for the routes that take a file's path."""
    return re.sub(r"\{(\w+)\}", lambda name: quote(values_bytes(values[name[1]])), template)


def values_bytes(value):
    return str(value).encode(errors="surrogatepass")


def bearer(who):
    return {"Authorization": f"Bearer {who.token}"} if who else {}


def furnish(site):
    """Ada, a guest, owns a play of each kind and a club. Bo, who has an account, is in it."""
    admin, ada, bo = site.admin, site.player("Ada"), site.player("Bo")
    bo.create_account("bo", PASSWORD)
    ada.follow(bo.id)
    bo.follow(ada.id)
    bo.report_name("player", ada.id)
    puzzle = site.puzzle()
    finish(ada, puzzle, points=10, time=20)
    finish(bo, puzzle, points=5, time=30)
    saved_puzzle = site.puzzle()
    unfinished = ada.play(saved_puzzle).id
    ada.save_state(unfinished, SavedState(version=1, state="Ada's secret board"))
    solved = slidefive(site)
    solve(ada, solved, "sloth")
    club = ada.create_club("Owls")
    bo.join_club(club.invitation)
    ada.add_club_board(club.id, ClubBoardRules(name="Race", value_exp="demo.time"))
    match = ada.start_match("balda")
    admin.save_query(
        "saved", Query(game="demo", first="today", last="today", measures=QUERY["measures"])
    )
    admin.add_game(toy())
    site.sql(
        "insert into webhooks (url, secret, announced_day, paused_for)"
        " values ('http://127.0.0.1/', 'whsec_a2V5', '2025-03-11', 'Nothing listens there.')"
    )
    site.run(catch_up)
    return SimpleNamespace(
        ada=ada,
        bo=bo,
        puzzle=puzzle,
        look_key=keyed_stylesheet(site.app.state.site, puzzle).split("/")[-2],
        saved_puzzle=saved_puzzle,
        refereed_puzzle=solved,
        future=site.puzzle(date="2025-03-20"),
        finished=ada.play(puzzle).id,
        unfinished=unfinished,
        solved=ada.play(solved).id,
        refereed=ada.play(slidefive(site)).id,
        club=club,
        club_board=1,
        code=bo.device_code().code,
        delivery=admin.deliveries().deliveries[0].id,
        match=match,
        backfill=admin.start_backfill("demo", "game-demo:points").id,
    )


def parameters(things, route):
    """Values that name real things, for whichever of them the route takes."""
    ids = {
        r"/clubs/": things.club.id,
        r"/plays/\{id\}/moves": things.refereed,
        r"/plays/\{id\}/review": things.solved,
        r"/plays/\{id\}/(state|checkpoints|complete)": things.unfinished,
        r"/plays/": things.finished,
        r"(PUT|DELETE) /api/v1/admin/puzzles/": things.future,
        r"/play/": things.refereed_puzzle,
        r"/puzzles/|/internal/looks/": things.puzzle,
        r"/deliveries/": things.delivery,
        r"/backfills/": things.backfill,
        r"": things.bo.id,
    }
    return {
        "id": next(id for pattern, id in ids.items() if re.search(pattern, route)),
        "boardID": things.club_board,
        "build": "0" * 64,
        "circle": "following",
        "date": "today",
        "from": "today",
        "game": "balda" if "/games/{game}" in route else "demo",
        "invitation": (things.club if "/clubs/" in route else things.match).invitation,
        "key": things.look_key,
        "kind": "player",
        "list": "en",
        "name": "site.css" if "/static/" in route else "saved",
        "path": "augmentations/demo.json",
        "playerID": things.bo.id,
        "search": "cra",
        "slug": "wardle",
        "stableID": "game-demo:points",
        "to": "today",
        "tool": "assistant",
        "version": "0",
        "word": "zzyzx",
    }


def bodies(things):
    """A good body for each struct that a route takes, by its name, and for each kind of file."""
    path, text = "augmentations/demo.json", json.dumps(CONFIG)
    deeds = [{"id": "points", "value": 1, "textRepresentation": "one", "persist": True}]
    drafts = {"path": path, "drafts": {path: text}, "game": "demo"}
    credentials = {"handle": "cy", "password": PASSWORD}
    days = {"from": "today", "to": "today"}
    return {
        "SuspicionToClear": {"game": "demo", "stableID": "fast", "through": "2025-03-12T12:00:00Z"},
        "Adoption": {"files": {"augmentations/wardle.json": "etag"}},
        "AssistantRequest": {
            "greens": ["c", "r", "a", "", ""],
            "yellows": ["", "", "", "e", ""],
            "greys": "s",
            "rows": 1,
        },
        "BacktestRequest": {"game": "demo", **days},
        "Change": {
            "files": [{"path": path, "text": text + " ", "ifMatch": None}],
            "message": "Why",
        },
        "Carrying": {"code": things.code, "agreed": False},
        "Checkpoint": {"deeds": deeds},
        "Cursor": {"cursor": {"cell": [0, 0]}},
        "Joining": {"unranked": True},
        "ClubBoardRules": {
            "name": "Sum",
            "valueExp": "demo.points",
            "filterExp": "demo.time > 1",
            "formatString": "%@",
            "order": "Higher=better",
            "needs": "all",
        },
        "ClubChange": {"name": "Larks", "ownerID": things.ada.id},
        "Code": {"code": "ABCD-EFGH"},
        "CompareRequest": {"first": ["crane"], "second": ["sloth"]},
        "Credentials": credentials,
        "Deletion": {"password": PASSWORD},
        "Deploy": {"revision": 1, "date": "2025-03-20", "expectedProduction": 1, "message": "Why"},
        "Drafts": drafts,
        "FirstAdmin": {"key": "key", **credentials},
        "FormEdit": {
            "text": text,
            "action": "set",
            "field": ["leaderboards", 0, "displayName"],
            "value": "x",
        },
        "GameSettings": {"settings": {"sound": True}},
        "IdentityEdit": {"etag": "", "fields": {"name": "Harbour", "colors": {"ink": "#111"}}},
        "Handle": {"handle": "bo"},
        "Handoff": {"jwt": "a.b.c"},
        "BrowserHandoff": {"jwt": "a.b.c", "agreed": True},
        "Move": {"index": 0, "move": {"word": "zzzzz"}},
        "NameReport": {"kind": "player", "id": things.bo.id},
        "NewAccount": {**credentials, "name": "Cy"},
        "NewBackfill": {
            "game": "demo",
            "stableID": "game-demo:points",
            "section": "leaderboards",
            **days,
        },
        "NewCase": {**drafts, "deeds": json.dumps(deeds), "name": "One"},
        "NewClub": {"name": "Wrens"},
        "NewName": {"name": "Di"},
        "NewPlayer": {"name": "Ed"},
        "Password": {"password": PASSWORD},
        "PasswordChange": {"password": PASSWORD, "newPassword": PASSWORD},
        "Pause": {"forHelp": False},
        "Practice": {"options": {"level": "1"}, "variant": None, "personal": False},
        "NewPrivacy": {"private": False},
        "PuzzleDate": {"date": "2025-03-21"},
        "NewQuery": {**QUERY, "filter": "points > 1", "groupBy": {"score": "points"}},
        "Recovery": {"handle": "bo", "code": "ABCD-EFGH", "newPassword": PASSWORD},
        "Report": {"deeds": deeds, "solved": True, "showLeaderboards": ["game-demo:points"]},
        "RoleChange": {"role": "analyst", "held": False},
        "Roles": {"roles": ["player"]},
        "Rollback": {"revision": 1, "expectedProduction": 1, "message": "Why"},
        "NewState": {"version": 2, "state": "board", "seconds": 1, "penalty": 0},
        "Trial": {**drafts, "playID": things.finished, "deeds": json.dumps(deeds)},
        "Upload": {
            "game": "demo",
            "files": [{"name": "a.txt", "data": "Ym9keQ=="}],
            "date": "2025-03-22",
            "generated": False,
        },
        "VariantDraft": {
            "game": "wardle",
            "name": "Odd",
            "settings": {"wordLength": "4"},
            "color": "#2fd0c0",
            "board": {"name": "Moves", "deed": "moves"},
            "dates": ["2025-03-23"],
            "weekdays": ["Monday"],
        },
        "Verdict": {"decision": "accept"},
        "Versions": {"path": path, "base": "{}", "mine": text, "theirs": "{ }"},
        "NewVisibility": {"hidden": False},
        "Wish": {"game": "wardle", "variant": None, "options": {"level": "1"}},
        "POST /api/v1/admin/puzzles": SLIDEFIVE.encode(),
        "POST /api/v1/admin/words.csv": b"list,word,decision\nen,zzyzx,accept\n",
        "POST /api/v1/studio/games": toy(),
        "POST /internal/preferences": b"language=en&theme=dark&back=%2F",
        "PUT /api/v1/studio/files/{path}": text.encode(),
    }


def body_of(things, route, handler):
    data = handler.parsed_fn_signature.parameters.get("data")
    return bodies(things)[data.annotation.__name__] if data else bodies(things).get(route)
