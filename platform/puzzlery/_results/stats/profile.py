"""A player's stats, as they are shown."""

import datetime as dt
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import NotFoundError
from puzzlery._base.languages import in_each_language, in_language, one_line
from puzzlery._base.numbers import tidy
from puzzlery._base.wire.stats import Best, OwnRecord, OwnRecords, PlayerStats
from puzzlery._catalog.plays.finished import daily_outcomes
from puzzlery._results.stats import store
from puzzlery._results.stats.streaks import streaks_of
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.game_order import games_in_order, hue_of
from puzzlery._rules.content.offerings import offerings
from puzzlery._rules.evaluation.displays import stat_lines
from puzzlery._rules.fold.records import Record, RecordKey

CALENDAR_WEEKS = 16


async def own_records(
    connection: Connection, content: Content, player_id: int, today: dt.date
) -> OwnRecords:
    """`content` must be the public content, since this names its variants."""
    since = today - dt.timedelta(weeks=CALENDAR_WEEKS - 1, days=today.weekday())
    games = [
        OwnRecord(
            **asdict(stats),
            game=rules.game,
            variant=RecordKey.of(rules).variant or None,
            display_name=rules.display_name,
            emoji=rules.emoji,
            hue=hue_of(content, rules.game),
            days=await daily_outcomes(connection, player_id, rules.game, since),
        )
        for rules, stats in await played_records(connection, content, player_id, today)
    ]
    return OwnRecords(since, games)


async def played_records(
    connection: Connection, content: Content, player_id: int, today: dt.date
) -> list[tuple[Resolved, PlayerStats]]:
    """Each record that has a play, in the games' order, with the plainest form that feeds it."""
    kept = (await store.records_of(connection, [player_id]))[player_id]
    unlisted = {key for key, record in kept.items() if record.played}
    found = []
    for game in games_in_order(content):
        for rules in offerings(content, game):
            if (key := RecordKey.of(rules)) in unlisted:
                unlisted.remove(key)
                found.append(
                    (rules, await player_stats(connection, content, player_id, key, today))
                )
    return found


async def player_stats(
    connection: Connection, content: Content, player_id: int, key: RecordKey, today: dt.date
) -> PlayerStats:
    forms = [rules for rules in offerings(content, key.game) if RecordKey.of(rules) == key]
    feeding = [rules.augmentations for rules in forms]
    if not feeding:
        message = f"{key.game} has no variant {key.variant!r} with uniqueStats."
        raise NotFoundError(message, field="variant")
    # Reversed, so that the game's own config wins over a variant's.
    displays = {d.display_id: d for source in feeding[::-1] for d in source.user_stat_displays}
    record = (await store.records_of(connection, [player_id]))[player_id].get(key, Record())
    streaks = await streaks_of(connection, player_id, key.game, today)
    return PlayerStats(
        played=record.played,
        streak=streaks.current,
        best_streak=streaks.best,
        seconds_played=tidy(record.seconds),
        stats=record.stats,
        displays=stat_lines(displays.values(), record.stats),
        bests=_bests(record, forms),
    )


def _bests(record: Record, forms: Sequence[Resolved]) -> list[Best]:
    """The game's own, then those of each variant with `uniqueBests`, under the variant's name."""
    boards = {b.stable_id: b for rules in forms[::-1] for b in rules.augmentations.leaderboards}
    names = {rules.bests_prefix: rules.display_name for rules in forms[::-1] if rules.bests_prefix}
    return record.bests(boards.values(), "") + [
        replace(best, title=_under(name, best.title))
        for prefix, name in sorted(names.items())
        for best in record.bests(boards.values(), prefix)
    ]


def _under(variant: str, title: str) -> str:
    parts = one_line(variant), title
    return in_each_language(lambda code: " · ".join(in_language(part, code) for part in parts))
