"""The totals over all players that the live config names."""

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._base.formats import format_value
from puzzlery._base.wire.events import SiteTotal
from puzzlery._results.events.current import runs_now
from puzzlery._results.stats.site_totals import read_totals
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.offerings import offerings_during
from puzzlery._rules.content.structs import SiteStat
from puzzlery._rules.fold.site_totals import TotalKey


async def site_stats(
    connection: Connection, calendar: Calendar, content: Content
) -> list[SiteTotal]:
    """Those that the most games share come first, each in the words of its first game."""
    runs = runs_now(calendar, content)
    feeding: dict[TotalKey, dict[str, SiteStat]] = {}
    for game in sorted(content.games):
        for rules in offerings_during(content, game, runs):
            for stat in rules.augmentations.site_stats:
                feeding.setdefault(TotalKey(stat.stable_id), {}).setdefault(game, stat)
    values = await read_totals(connection, feeding)
    totals = [_total(by_game, values[key]) for key, by_game in feeding.items() if key in values]
    return sorted(totals, key=lambda total: -len(total.games))


def _total(by_game: dict[str, SiteStat], value: float) -> SiteTotal:
    stat = next(iter(by_game.values()))
    return SiteTotal(
        stable_id=stat.stable_id,
        display_name=stat.display_name or stat.stable_id,
        value=value,
        formatted=format_value(stat.format_string, value),
        games=list(by_game),
    )
