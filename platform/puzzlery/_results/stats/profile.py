"""A player's stats in one game, as they are shown."""

import datetime as dt

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import NotFoundError
from puzzlery._base.numbers import tidy
from puzzlery._base.wire.stats import PlayerStats
from puzzlery._results.stats import store
from puzzlery._results.stats.streaks import streaks_of
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.offerings import offerings
from puzzlery._rules.evaluation.displays import stat_lines
from puzzlery._rules.fold.records import Record, RecordKey


async def player_stats(
    connection: Connection, content: Content, player_id: int, key: RecordKey, today: dt.date
) -> PlayerStats:
    feeding = [
        rules.augmentations for rules in offerings(content, key.game) if RecordKey.of(rules) == key
    ]
    if not feeding:
        message = f"{key.game} has no variant {key.variant!r} with uniqueStats."
        raise NotFoundError(message, field="variant")
    # Reversed, so that the game's own config wins over a variant's.
    displays = {d.display_id: d for source in feeding[::-1] for d in source.user_stat_displays}
    boards = {board.stable_id: board for source in feeding[::-1] for board in source.leaderboards}
    record = (await store.records_of(connection, [player_id]))[player_id].get(key, Record())
    streaks = await streaks_of(connection, player_id, key.game, today)
    return PlayerStats(
        played=record.played,
        streak=streaks.current,
        best_streak=streaks.best,
        seconds_played=tidy(record.seconds),
        stats=record.stats,
        displays=stat_lines(displays.values(), record.stats),
        bests=record.bests(boards.values()),
    )
