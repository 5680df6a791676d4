"""A simulated site with one of each thing that a release stores.

The release itself supplies the expected values. Its replies about the stored site are recorded.
Then, after the backup, it finishes each half-played game, and those replies are recorded too.
"""

import datetime as dt
import io
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hold_release.release import ADMIN_TOKEN, Site
from puzzlery.client import Client, ClubBoardRules, Deed, Query, SavedState

Json = dict[str, Any]

PASSWORD = "a held password"
STAGED_FILE = "augmentations/quick-sums.json"
PASS = {"pass": True}

# Each refereed game's puzzle, and moves that finish it. The first is made before the backup.
# Balda lists only that move, because it is finished by passing.
REFEREED: dict[str, tuple[str, list[Json]]] = {
    "balda": (
        "1\nen\n5x5\n3\n1729\n.....\n.....\nCRANE\n.....\n.....\n",
        [{"cell": [1, 2], "letter": "m", "path": [[1, 2], [2, 2], [2, 3], [2, 4]]}],
    ),
    "slidefive": (
        "1\nscbdfgp\nlraeiou\noaeiurl\ntnrslkc\nhesdyrt\ncrane\n",
        [{"word": "sloth"}, {"word": "crate"}, {"word": "crane"}],
    ),
    "spelltower": (
        "1\n4x3\nDOG.\nCaT_\nFISH\n2,0,4\n",
        [{"word": "fish"}, {"word": "cat"}, {"word": "dog"}],
    ),
    "typeshift": (
        "1\n3x3\n3\n1\n0, 2, 1\nCAT\nBOG\n*U*\nCAT\nBOG\nCUT\nBUT\n",
        [{"word": "cat"}, {"hint": True}, {"word": "bog"}, {"word": "cut"}],
    ),
    "wardle": ("1\nCRANE\n1\n1729\n", [{"word": "sloth"}, {"word": "crane"}]),
}

HOSTED_MANIFEST = {
    "game": {"displayName": "Toy", "slug": "toy"},
    "integrations": {
        "deeds": [{"id": "points"}, {"id": "time"}],
        "leaderboards": [
            {"stableID": "game-toy:points", "displayName": "Points", "deedID": "points"}
        ],
        "userAggregateStats": [{"stableID": "points", "deedID": "points"}],
    },
}
HOSTED_PAGE = "<p>A toy game, held with its release.</p>"


@dataclass(frozen=True)
class HalfPlayed:
    """A refereed play has `moves` left, and a reported one has `deeds` to report."""

    players: list[str]
    play_id: int
    moves: list[Json] | None = None
    deeds: list[Json] | None = None


def make(site: Site, backup: Path) -> Json:
    """Fill the site, back it up, and return the manifest."""
    sample = _Sample(site)
    sample.add_content()
    sample.import_plays()
    sample.add_friends_and_club()
    sample.finish_plays()
    sample.merge_a_guest()
    sample.void_a_play()
    half_played = sample.start_games()
    staged = sample.stage_an_edit()
    # After every puzzle has opened, or the backup would hold a second copy of the word list.
    sample.admin.decide_word("en", "zzyzx", "accept")
    manifest = {
        "date": str(sample.date),
        "adminToken": ADMIN_TOKEN,
        "players": sample.players,
        "stagedEdit": staged,
        "hostedGame": {"puzzleID": sample.puzzles["toy"], "page": HOSTED_PAGE},
        "stored": sample.read_everything(half_played),
        "views": {query: site.sql(query) for query in _VIEW_QUERIES},
    }
    site.run("verify")
    site.run("backup", backup)
    manifest["takenAt"] = dt.datetime.now(dt.UTC).isoformat()
    manifest["halfPlayed"] = {name: sample.finish(play) for name, play in half_played.items()}
    manifest["afterFinishing"] = sample.read_totals()
    if sample.admin.daily().date != sample.date:
        raise RuntimeError("The day changed while the site was being made. Run this again.")
    return manifest


_VIEW_QUERIES = (
    "select play_id, player_id, game, puzzle_id, date::text, kind, solved, revision"
    " from analytics.completions order by play_id",
    "select play_id, player_id, game, kind, solved from analytics.plays order by play_id",
    "select play_id, number_value from analytics.deeds where name = 'points' order by play_id",
    "select stable_id, starts::text, player_id, value from analytics.board_entries"
    ' order by stable_id collate "C", starts, player_id',
)


class _Sample:
    """Ada, Bo and Di have accounts. Cy is a guest, and so is Ed, who cheats."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.admin = Client(site.url, ADMIN_TOKEN)
        self.date = self.admin.daily().date
        self.puzzles: dict[str, int] = {}
        self.clients: dict[str, Client] = {}
        self.players: dict[str, Json] = {}
        self.finished: list[tuple[str, int]] = []
        self.club_id = 0
        for name in ("Ada", "Bo", "Cy", "Di", "Ed"):
            self.clients[name] = client = Client(site.url)
            self.players[name] = {"id": client.join(name).id, "token": client.token}
        for name in ("Ada", "Bo", "Di"):
            self.clients[name].create_account(name.lower(), PASSWORD)
            self.players[name] |= {"handle": name.lower(), "password": PASSWORD}
        self.admin.set_roles(self.players["Ada"]["id"], ["player", "designer", "analyst"])

    def add_content(self) -> None:
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as files:
            files.writestr("puzzmo.json", json.dumps(HOSTED_MANIFEST))
            files.writestr("dist/index.html", HOSTED_PAGE)
        self.admin.add_game(archive.getvalue())
        self.admin.deploy(message="Add the toy game")
        for game, (body, _) in REFEREED.items():
            self.puzzles[game] = self.admin.add_puzzle(game, body, self.date).id
        self.puzzles["toy"] = self.admin.add_puzzle("toy", "A toy puzzle\n", self.date).id
        for name in ("first sums", "second sums", "third sums"):
            self.puzzles[name] = self.admin.add_puzzle("quick-sums", f"{name}\n", self.date).id
        query = Query(game="quick-sums", first="today", last="today", measures={"n": "count()"})
        self.admin.save_query("plays", query)

    def import_plays(self) -> None:
        file = self.site.scratch / "plays.jsonl"
        with file.open("w") as lines:
            for days_ago, points in ((2, 800), (1, 900)):
                date = str(self.date - dt.timedelta(days=days_ago))
                play = {"player": "u17", "name": "Flo", "game": "quick-sums", "date": date}
                print(json.dumps(play | {"deeds": _sums(points)}), file=lines)
        self.site.run("import-plays", file)

    def add_friends_and_club(self) -> None:
        ada, bo, cy = (self.clients[name] for name in ("Ada", "Bo", "Cy"))
        ada.follow(self.players["Bo"]["id"])
        bo.follow(self.players["Ada"]["id"])
        cy.follow(self.players["Ada"]["id"])
        ada.block(self.players["Ed"]["id"])
        ada.add_my_word("en", "puzzlery")
        club = ada.create_club("Совы and Owls")
        bo.join_club(club.invitation)
        ada.add_club_board(club.id, ClubBoardRules(name="Tower", value_exp="spelltower.points"))
        self.club_id = club.id

    def finish_plays(self) -> None:
        """Ada's second round of sums is a personal best, which is news, and earns a badge."""
        for name, puzzle, points in (
            ("Ada", "first sums", 700),
            ("Ada", "second sums", 1000),
            ("Bo", "first sums", 600),
        ):
            play_id = _report(self.clients[name], self.puzzles[puzzle], _sums(points))
            self.finished.append((name, play_id))
        for name in ("Ada", "Bo"):
            for game in ("slidefive", "spelltower", "typeshift", "wardle"):
                play_id = self.clients[name].play(self.puzzles[game]).id
                for index, move in enumerate(REFEREED[game][1]):
                    self.clients[name].move(play_id, index, move)
                self.finished.append((name, play_id))

    def merge_a_guest(self) -> None:
        """Di plays before and after the guest, so the order of their plays matters."""
        di, guest = self.clients["Di"], Client(self.site.url)
        guest.join("Di's phone")
        _report(di, self.puzzles["first sums"], _sums(300))
        play_id = _report(guest, self.puzzles["second sums"], _sums(500))
        _report(di, self.puzzles["third sums"], _sums(400))
        guest.sign_in("di", PASSWORD)
        self.finished.append(("Di", play_id))

    def void_a_play(self) -> None:
        cheated = _report(self.clients["Ed"], self.puzzles["first sums"], _sums(1000))
        _report(self.clients["Ed"], self.puzzles["second sums"], _sums(200))
        self.admin.void_play(cheated)

    def start_games(self) -> dict[str, HalfPlayed]:
        ada, bo, cy = (self.clients[name] for name in ("Ada", "Bo", "Cy"))
        games = {}
        for game, (_, moves) in REFEREED.items():
            play_id = cy.play(self.puzzles[game]).id
            cy.move(play_id, 0, moves[0])
            games[game] = HalfPlayed(["Cy"], play_id, moves[1:])

        for name, puzzle, deeds in (
            ("reported game", "first sums", _sums(900)),
            ("hosted game", "toy", [{"id": "points", "value": 42}, {"id": "time", "value": 61}]),
        ):
            play_id = cy.play(self.puzzles[puzzle]).id
            cy.save_state(play_id, SavedState(version=3, state='{"board": "½\tdone"}', seconds=20))
            cy.checkpoint(play_id, [Deed("points", 20)])
            games[name] = HalfPlayed(["Cy"], play_id, deeds=deeds)
        cy.save_settings("toy", {"sound": True})

        play_id = bo.play(bo.practice("spelltower", variant="mini").id).id
        games["unstarted practice"] = HalfPlayed(["Bo"], play_id, [{"done": True}])
        play_id = bo.play(bo.practice("balda", options={"level": "3"}).id).id
        bo.move(play_id, 0, PASS)
        games["practice"] = HalfPlayed(["Bo"], play_id, [])

        # The match's word is random, so the first move is one that fits any board.
        match = ada.start_match("balda")
        play_id = ada.play(match.id).id
        bo.join_match(match.invitation)
        ada.move(play_id, 0, {"bonus": "add", "cell": [1, 0], "letter": "s"})
        ada.move(play_id, 1, PASS)
        games["match"] = HalfPlayed(["Bo", "Ada"], play_id, [])
        return games

    def stage_an_edit(self) -> Json:
        text = self.admin.read_file(STAGED_FILE).decode().replace("High score", "Staged score")
        self.admin.save_file(STAGED_FILE, text, message="Rename a board")
        return {"path": STAGED_FILE, "text": text}

    def read_everything(self, half_played: dict[str, HalfPlayed]) -> list[Json]:
        club, date = f"/clubs/{self.club_id}", self.date
        yesterday = date - dt.timedelta(days=1)
        paths = [
            *((name, "/me") for name in self.players),
            *((name, "/me/stats/quick-sums") for name in self.players),
            *(("Ada", f"/me/stats/{game}") for game in REFEREED),
            *((name, "/me/badges") for name in ("Ada", "Bo", "Ed")),
            *(("Ada", f"/me/{part}") for part in ("following", "followers", "blocked", "words")),
            *(("Bo", path) for path in ("/me/news", "/me/matches", club, f"{club}/days/{date}")),
            *((name, f"/plays/{play_id}") for name, play_id in self.finished),
            *((play.players[0], f"/plays/{play.play_id}") for play in half_played.values()),
            ("Ada", f"/dailies/{date}"),
            ("Ada", f"/leaderboards/game-quick-sums:points?date={yesterday}"),
            ("Ada", f"/leaderboards/game-quick-sums:weekly?date={date}"),
            ("Ada", "/studio/files"),
            ("Ada", "/analytics/queries"),
            ("Ada", "/admin/words/en?search=zzyzx"),
        ]
        return [self._request(name, "GET", path) for name, path in paths] + self.read_totals()

    def read_totals(self) -> list[Json]:
        """Those that finishing the games changes, and that do not depend on how long that takes."""
        paths = [
            *(
                f"/leaderboards/game-{game}:points?date={self.date}"
                for game in ("quick-sums", "toy", "balda")
            ),
            f"/puzzles/{self.puzzles['first sums']}/stats",
            "/me/stats/quick-sums",
            "/me/stats/toy",
        ]
        return [self._request("Cy", "GET", path) for path in paths]

    def finish(self, play: HalfPlayed) -> list[Json]:
        """Once a play's listed moves run out, its players take turns to pass."""
        path = f"/plays/{play.play_id}"
        if play.moves is None:
            body = {"deeds": play.deeds}
            return [self._request(play.players[0], "POST", f"{path}/complete", body)]
        made = self.clients[play.players[0]].get_play(play.play_id).moves or 0
        steps: list[Json] = []
        while not steps or steps[-1]["reply"]["status"] != "complete":
            turn = len(steps)
            move = {"index": made + turn, "move": play.moves[turn] if play.moves[turn:] else PASS}
            step = self._request(
                play.players[turn % len(play.players)], "POST", f"{path}/moves", move
            )
            # These depend on the time that the play took.
            for name in ("score", "medal"):
                step["reply"]["view"].pop(name, None)
            if completion := step["reply"]["completion"]:
                step["reply"]["completion"] = {"kind": completion["kind"]}
            steps.append(step)
        return steps

    def _request(self, name: str, method: str, path: str, body: Json | None = None) -> Json:
        reply = self.site.api(self.players[name]["token"], method, path, body)
        if reply.get("status") == "playing":
            reply.pop("seconds", None)
        # The badges still to earn and the site's own news are worked out, not stored.
        for field in ("toEarn", "site"):
            reply.pop(field, None)
        return {"player": name, "method": method, "path": path, "body": body, "reply": reply}


def _report(player: Client, puzzle_id: int, deeds: list[Json]) -> int:
    play_id = player.play(puzzle_id).id
    player.complete(play_id, deeds)
    return play_id


def _sums(points: int) -> list[Json]:
    """The deeds of a round of Quick Sums."""
    values = {
        "points": points,
        "time": 140 - points // 10,
        "hints": 0,
        "moves": 10,
        "longest-run": points // 100,
        "perfect": points == 1000,
    }
    return [{"id": name, "value": value} for name, value in values.items()]
