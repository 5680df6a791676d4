"""The share of plays that won each medal."""

import json

from msgspec.structs import replace

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.query import Query
from puzzlery._features.analytics.charts import Axis, Chart, bars
from puzzlery._features.analytics.dashboards import store
from puzzlery._features.analytics.dashboards.dashboard import narrowed

MOST_MEDALS = 12
_LONGEST_NAME = 40


async def medal_charts(
    connection: Connection, plays: store.Rows, query: Query, finished: int
) -> list[Chart]:
    """One chart, or none if no play has a medal."""
    medals = await store.medals(connection, plays, MOST_MEDALS, _LONGEST_NAME)
    if not medals:
        return []
    total = medals[0].total
    named = "deeds.medalText || '' + medal" if any(m.has_text for m in medals) else "'' + medal"
    tests = [_is_called(named, medal.name) for medal in medals]
    names, counts = [medal.name for medal in medals], [medal.plays for medal in medals]
    if others := total - sum(counts):
        names.append("All others")
        counts.append(others)
        tests.append(f"!({' || '.join(tests)})")
    about = f"Shares of the plays that have a medal deed: {total:,} of {finished:,} finished."
    if total < finished:
        about += " A deed that is not persisted is wiped when its day closes."
    measures = {name or "No name": f"avg({test})" for name, test in zip(names, tests, strict=True)}
    query = replace(narrowed(query, "medal !== undefined"), measures=measures)
    axes = Axis("Medal", "category"), Axis("Share", unit="share")
    shares = bars("Share", names, [count / total for count in counts])
    return [Chart("Medals", about, *axes, [shares], query=query)]


def _is_called(named: str, name: str) -> str:
    text = json.dumps(name, ensure_ascii=False)
    if len(name) < _LONGEST_NAME:
        return f"({named}) === {text}"
    return f"startsWith({named}, {text})"
