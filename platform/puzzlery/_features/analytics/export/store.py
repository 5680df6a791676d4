"""What can be exported. Each table must be read in the snapshot that planned it."""

import datetime as dt

from asyncpg import Record

from puzzlery._base.date_range import read_span
from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.query import Query
from puzzlery._features.analytics.export.table import Columns, Row, Table, column_type
from puzzlery._features.analytics.query.execution import left_out_warning
from puzzlery._features.analytics.query.planning import plan_query
from puzzlery._features.analytics.query.secrets import withheld_warnings, without_secrets
from puzzlery._features.analytics.query.store import has_plays, seen_deeds
from puzzlery._features.analytics.sessions import COUNTED
from puzzlery._features.site import Site

MAX_DEED_COLUMNS = 100
# None of our own columns starts so.
_DEED_PREFIX = "deed_"
_FACTS: Columns = {
    "play_id": "integer",
    "player_id": "integer",
    "game": "text",
    "puzzle_id": "integer",
    "variant": "text",
    "subvariant": "text",
    "date": "date",
    "kind": "text",
    "solved": "boolean",
    "finished_at": "time",
    "revision": "integer",
}
_ASKED_FOR = "($1::text is null or c.game = $1) and c.date between $2 and $3"
_COMPLETIONS = f"""
    select c.play_id, c.player_id, c.game, c.puzzle_id, p.variant, p.subvariant, c.date, c.kind,
           c.solved, c.finished_at, case when not c.imported then c.revision_id end,
           {without_secrets("coalesce(t.deeds || c.deeds, c.deeds)", "$4")}
    from completions c
    left join puzzles p on p.id = c.puzzle_id
    left join transient_deeds t using (play_id)
    where {_ASKED_FOR} and {COUNTED}
    order by c.game, c.date, c.id
"""


async def query_table(
    query: Query, site: Site, connection: Connection, *, sees_secrets: bool = False
) -> Table:
    plan = await plan_query(site, connection, query, sees_secrets=sees_secrets)
    sql = plan.sql
    if plan.left_out:
        # Warnings go out ahead of the rows, so the first row has to bring the totals.
        names = ", ".join(f"c{place}" for place in range(max(plan.left_out.values()) + 1))
        totals = ", ".join(f"sum(c{place}) over ()" for place in plan.left_out.values())
        sql = f"select *, {totals} from ({sql}) answer ({names})"

    def warnings(first: Record | None) -> list[str]:
        if first and plan.players:
            plan.players.check_size(first)
        return plan.warnings + [
            left_out_warning(name, plays)
            for place, name in enumerate(plan.left_out, -len(plan.left_out))
            if first and (plays := first[place])
        ]

    return Table(
        {name: column_type(kinds) for name, kinds in plan.kinds().items()},
        sql,
        plan.parameters,
        lambda record: list(plan.row(record).values()),
        warnings,
    )


async def completions_table(
    game: str | None,
    since: str | None,
    until: str | None,
    site: Site,
    connection: Connection,
    *,
    sees_secrets: bool = False,
) -> Table:
    first = site.calendar.parse(since, "from") if since else dt.date.min
    last = site.calendar.parse(until, "to") if until else dt.date.max
    if since and until:
        read_span(site.calendar, since, until, most_days=None)
    if game:
        content = (await site.revisions.production(connection)).content
        if game not in content.games and not await has_plays(connection, game):
            content.config(game)  # It refuses, with the nearest name.
    last_closed = None if sees_secrets else site.calendar.last_closed()
    parameters = (game or None, first, last, last_closed)
    warnings = await _wiped(connection, *parameters[:3])
    if last_closed:
        warnings += await withheld_warnings(connection, *parameters[:3], last_closed)
    seen = await seen_deeds(connection, game, first, last, ()) if game else {}
    # Following the index sorts one day at a time, so the first rows do not wait for the last.
    await connection.execute("set local enable_sort = off")
    if not game or len(seen) > MAX_DEED_COLUMNS:
        return Table(
            _FACTS | {"deeds": "json"}, _COMPLETIONS, parameters, tuple, lambda _: warnings
        )
    names = sorted(seen)

    def spread(record: Record) -> Row:
        *facts, deeds = record
        return [*facts, *map(deeds.get, names)]

    columns = _FACTS | {_DEED_PREFIX + name: column_type(seen[name].kinds) for name in names}
    return Table(columns, _COMPLETIONS, parameters, spread, lambda _: warnings)


async def _wiped(
    connection: Connection, game: str | None, first: dt.date, last: dt.date
) -> list[str]:
    rows = await connection.fetch(
        f"""
        select game, (array_agg(distinct name))[:20], count(distinct name), min(date), max(date)
        from deed_names c where wiped and {_ASKED_FOR} group by game order by game
        """,
        game,
        first,
        last,
    )
    return [
        f"Transient deeds have been wiped from plays of {slug} dated {since} to {until}: "
        + ", ".join(names)
        + (f" and {count - len(names):,} more." if count > len(names) else ".")
        for slug, names, count, since, until in rows
    ]
