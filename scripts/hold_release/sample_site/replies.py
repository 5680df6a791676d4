"""Records the release's replies about the sample site, for the tests to expect.

Whatever depends on how long a request or a play took is left out.
"""

import datetime as dt

from hold_release.sample_site.half_played import HalfPlayed
from hold_release.sample_site.puzzles import PASS, REFEREED
from hold_release.sample_site.sample import Json, Sample

_VIEW_QUERIES = (
    "select play_id, player_id, game, puzzle_id, date::text, kind, solved, revision"
    " from analytics.completions order by play_id",
    "select play_id, player_id, game, kind, solved from analytics.plays order by play_id",
    "select play_id, number_value from analytics.deeds where name = 'points' order by play_id",
    "select stable_id, starts::text, player_id, value from analytics.board_entries"
    ' order by stable_id collate "C", starts, player_id',
)


def read_views(sample: Sample) -> Json:
    return {query: sample.site.sql(query) for query in _VIEW_QUERIES}


def read_everything(sample: Sample, half_played: dict[str, HalfPlayed]) -> list[Json]:
    club, date = f"/clubs/{sample.club_id}", sample.date
    yesterday = date - dt.timedelta(days=1)
    paths = [
        *((name, "/me") for name in sample.players),
        *((name, "/me/stats/quick-sums") for name in sample.players),
        *(("Ada", f"/me/stats/{game}") for game in REFEREED),
        *((name, "/me/badges") for name in ("Ada", "Bo", "Ed")),
        *(("Ada", f"/me/{part}") for part in ("following", "followers", "blocked", "words")),
        *(("Bo", path) for path in ("/me/news", "/me/matches", club, f"{club}/days/{date}")),
        *((name, f"/plays/{play_id}") for name, play_id in sample.finished),
        *((play.players[0], f"/plays/{play.play_id}") for play in half_played.values()),
        ("Di", "/me/matches"),
        ("Di", "/me/teams"),
        ("Di", "/me/recovery-code"),
        ("Gil", "/admin/name-reports"),
        ("Gil", "/admin/suspect-plays?game=quick-sums"),
        ("Gil", "/admin/suspect-plays?game=quick-sums&status=cleared"),
        ("Ada", f"/studio/backfills/{sample.backfill_id}"),
        ("Ada", f"/dailies/{date}"),
        ("Ada", f"/leaderboards/game-quick-sums:points?date={yesterday}"),
        ("Ada", f"/leaderboards/game-quick-sums:weekly?date={date}"),
        ("Ada", "/studio/files"),
        ("Ada", "/analytics/queries"),
        ("Ada", "/admin/words/reports"),
        ("Ada", "/admin/words/en?search=zzyzx"),
    ]
    return [_request(sample, name, "GET", path) for name, path in paths] + read_totals(sample)


def read_totals(sample: Sample) -> list[Json]:
    """Those that finishing the games changes, and that do not depend on how long that takes."""
    paths = [
        *(
            f"/leaderboards/game-{game}:points?date={sample.date}"
            for game in ("quick-sums", "toy", "balda")
        ),
        f"/puzzles/{sample.puzzles['first sums']}/stats",
        "/me/stats/quick-sums",
        "/me/stats/toy",
    ]
    totals = [_request(sample, "Cy", "GET", path) for path in paths]
    # A tie is broken by the time that the play took.
    for board in (total["reply"] for total in totals if "entries" in total["reply"]):
        for entry in (*board["entries"], board["me"] or {}):
            entry.pop("tieBreak", None)
    return totals


def finish(sample: Sample, play: HalfPlayed) -> list[Json]:
    """Once a play's listed moves run out, its players take turns to pass."""
    path = f"/plays/{play.play_id}"
    if play.moves is None:
        body = {"deeds": play.deeds}
        return [_request(sample, play.players[0], "POST", f"{path}/complete", body)]
    steps: list[Json] = []
    while not steps or steps[-1]["reply"]["status"] != "complete":
        turn = len(steps)
        player = play.players[turn % len(play.players)]
        index = sample.clients[player].get_play(play.play_id).moves or 0
        move = {"index": index, "move": play.moves[turn] if play.moves[turn:] else PASS}
        step = _request(sample, player, "POST", f"{path}/moves", move)
        # These depend on the time that the play took.
        step["reply"].pop("seconds", None)
        for name in ("score", "medal"):
            step["reply"]["view"].pop(name, None)
        if completion := step["reply"]["completion"]:
            step["reply"]["completion"] = {"kind": completion["kind"]}
        steps.append(step)
    return steps


def _request(sample: Sample, name: str, method: str, path: str, body: Json | None = None) -> Json:
    reply = sample.site.api(sample.players[name]["token"], method, path, body)
    # A play's clock runs until it has a completion or is paused, even in a resigned match.
    if "status" in reply and not (reply.get("completion") or reply.get("paused")):
        reply.pop("seconds", None)
    # A member is present, and has a cursor, for only a few seconds after a request.
    for member in (reply.get("team") or {}).get("members", ()):
        del member["present"], member["cursor"]
    # The badges still to earn and the site's own news are worked out, not stored.
    for field in ("toEarn", "site"):
        reply.pop(field, None)
    return {"player": name, "method": method, "path": path, "body": body, "reply": reply}
