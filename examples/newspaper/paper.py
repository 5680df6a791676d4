"""The Saltmarsh Lantern, an invented paper: all that a publisher's own server has to do.

`handoff_token`, `login` and `webhook` are the parts to copy. The rest stands in for the pages and
accounts that a real paper has already. It keeps everything in memory, and asks for no password.
"""

import os
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from jinja2 import Environment, FileSystemLoader
from joserfc import jwt
from joserfc.jwk import OctKey
from past_plays import days_ago
from standardwebhooks import Webhook, WebhookVerificationError
from werkzeug import Request, Response
from werkzeug.exceptions import BadRequest, NotFound
from werkzeug.middleware.shared_data import SharedDataMiddleware
from werkzeug.serving import BaseWSGIServer, make_server
from werkzeug.utils import redirect

HERE = Path(__file__).parent
TEMPLATES = Environment(loader=FileSystemLoader(HERE / "templates"), autoescape=True)
TOKEN_SECONDS = 300
MAX_BODY_BYTES = 1_000_000


@dataclass
class Reader:
    key: str
    name: str
    subscribes: bool


def go_on(request: Request) -> Response:
    """After a sign-in. Only to a page of this paper, so that no link can lead elsewhere."""
    onward = urlsplit(request.args.get("next", "/"))
    path = onward.path if onward.path in ("/login", "/subscribe", "/archive") else "/"
    return redirect(f"{path}?{onward.query}".rstrip("?"), 303)


class Paper:
    def __init__(self, settings: Mapping[str, str]) -> None:
        self.puzzles = settings["PUZZLERY_PUBLIC_URL"].rstrip("/")
        self.timezone = settings.get("PUZZLERY_TIMEZONE", "UTC")
        self.handoff_key = OctKey.import_key(settings["PUZZLERY_HANDOFF_SECRET"])
        self.verifier = Webhook(settings["WEBHOOK_SECRET"])
        # The keys are those of the Player column in plays.csv.
        readers = Reader("r1041", "Early Tide", False), Reader("r2207", "Night Ferry", True)
        self.readers = {reader.key: reader for reader in readers}
        self.sessions: dict[str, Reader] = {}
        self.messages: dict[str, Any] = {}

    def handoff_token(self, reader: Reader) -> str:
        claims = {
            "sub": reader.key,
            "exp": int(time.time()) + TOKEN_SECONDS,
            "name": reader.name,
            "entitlements": ["subscriber"] if reader.subscribes else [],
        }
        return jwt.encode({"alg": "HS256"}, claims, self.handoff_key)

    def login(self, request: Request) -> Response:
        """PUZZLERY_LOGIN_URL: signs the reader in here, and hands them off to the puzzle site."""
        if reader := self.reader(request):
            fragment = {"jwt": self.handoff_token(reader), "back": request.args.get("back", "/")}
            return redirect(f"{self.puzzles}/sign-in/handoff#{urlencode(fragment)}", 303)
        return redirect(f"/sign-in?{urlencode({'next': request.full_path})}", 303)

    def webhook(self, request: Request) -> Response:
        try:
            message = self.verifier.verify(request.get_data(), dict(request.headers))
        # The library raises ValueError for a signature that it cannot parse.
        except (WebhookVerificationError, ValueError):
            raise BadRequest("This message is not signed with the webhook's secret.") from None
        # A message can arrive twice, and has the same id each time.
        self.messages[request.headers["webhook-id"]] = message
        return Response(status=204)

    def stamps(self, reader: Reader) -> int:
        """One for each puzzle solved, even as a guest. Messages may have come in any order."""
        messages = list(self.messages.values())
        guests = {
            message["data"]["guestID"]
            for message in messages
            if message["type"] == "player.merged" and message["data"]["outsideKey"] == reader.key
        }
        plays = [message["data"] for message in messages if message["type"] == "play.completed"]
        own = (p for p in plays if p["outsideKey"] == reader.key or p["playerID"] in guests)
        return len({(play["game"], play["date"]) for play in own if play["solved"]})

    def reader(self, request: Request) -> Reader | None:
        return self.sessions.get(request.cookies.get("lantern", ""))

    def sign_in(self, request: Request) -> Response:
        reader = self.readers.get(request.form["reader"])
        if reader is None:
            raise BadRequest("There is no such reader.")
        session = secrets.token_urlsafe()
        self.sessions[session] = reader
        response = go_on(request)
        response.set_cookie("lantern", session, httponly=True, samesite="Lax")
        return response

    def sign_out(self, request: Request) -> Response:
        self.sessions.pop(request.cookies.get("lantern", ""), None)
        return redirect("/", 303)

    def subscribe(self, request: Request) -> Response:
        reader = self.reader(request)
        if reader is None:
            return redirect("/sign-in?next=/subscribe", 303)
        reader.subscribes = not reader.subscribes
        return redirect("/subscribe", 303)

    def page(self, request: Request, name: str) -> Response:
        reader = self.reader(request)
        html = TEMPLATES.get_template(f"{name}.html").render(
            paper=self,
            path=request.path,
            reader=reader,
            token=self.handoff_token(reader) if reader else "",
            last_week=days_ago(7, self.timezone),
        )
        # The page holds a token, so no cache may keep it.
        return Response(html, mimetype="text/html", headers={"Cache-Control": "no-store"})

    def answer(self, request: Request) -> Response:
        request.max_content_length = MAX_BODY_BYTES
        match request.method, request.path:
            case "GET", "/":
                return self.page(request, "front")
            case "GET", "/sign-in" if self.reader(request):
                return go_on(request)
            case "GET", "/archive" | "/stamps" | "/subscribe" | "/sign-in":
                return self.page(request, request.path[1:])
            case "GET", "/login":
                return self.login(request)
            case "POST", "/sign-in":
                return self.sign_in(request)
            case "POST", "/sign-out":
                return self.sign_out(request)
            case "POST", "/subscribe":
                return self.subscribe(request)
            case "POST", "/hooks/puzzles":
                return self.webhook(request)
        raise NotFound


def paper_server(settings: Mapping[str, str], port: int) -> BaseWSGIServer:
    files = {"/static": str(HERE / "static")}
    app = SharedDataMiddleware(Request.application(Paper(settings).answer), files)
    return make_server("127.0.0.1", port, app, threaded=True)


if __name__ == "__main__":
    try:
        server = paper_server(os.environ, 8100)
    except KeyError as missing:
        raise SystemExit(f"Set {missing.args[0]}, as docs/publishers/launching.md does.") from None
    print("The paper is at http://localhost:8100 (Ctrl-C stops it)", flush=True)
    server.serve_forever()
