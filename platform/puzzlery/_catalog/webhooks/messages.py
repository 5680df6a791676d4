"""What each kind of message says."""

import datetime as dt
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from puzzlery._base.languages import english_json
from puzzlery._catalog.plays.completions import CompletedPlay

# Standard Webhooks advises bodies of under 20 kB, and a game may report far more than that.
MAX_DEEDS_BYTES = 16 * 1024


class Message(NamedTuple):
    type: str
    # The player whose deletion erases it.
    player_id: int | None
    body: str


def _message(type_: str, at: dt.datetime, data: dict[str, Any]) -> Message:
    body = english_json({"type": type_, "timestamp": at.astimezone(dt.UTC), "data": data})
    return Message(type_, data.get("playerID"), body.decode())


def of_completion(play: CompletedPlay, outside_key: str | None) -> Iterator[Message]:
    """None for practice or staging, which count for nothing, or for history that is imported."""
    if play.imported or play.kind not in ("daily", "archive"):
        return
    about = {
        "playID": play.play_id,
        "playerID": play.player_id,
        "outsideKey": outside_key,
        "game": play.game,
        "date": play.date,
    }
    deeds = play.transient | play.persisted
    if len(english_json(deeds)) > MAX_DEEDS_BYTES:
        deeds = {name: value for name, value in deeds.items() if isinstance(value, int | float)}
    at = play.finished_at
    yield _message("play.completed", at, {**about, "solved": play.solved, "deeds": deeds})
    for badge in play.receipt.completion.notables:
        yield _message("badge.earned", at, {**about, "badge": badge})


def day_started(at: dt.datetime, date: dt.date, puzzles: Iterable[tuple[int, str]]) -> Message:
    listed = [{"id": id_, "game": game} for id_, game in puzzles]
    return _message("day.started", at, {"date": date, "puzzles": listed})


def player_merged(
    at: dt.datetime, guest_id: int, player_id: int, outside_key: str | None
) -> Message:
    data = {"guestID": guest_id, "playerID": player_id, "outsideKey": outside_key}
    return _message("player.merged", at, data)
