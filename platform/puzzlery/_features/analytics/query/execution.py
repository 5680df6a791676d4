import asyncio
from collections.abc import Sequence

from asyncpg import Record

from puzzlery._base.errors import InvalidError
from puzzlery._base.wire.query import MAX_ROWS, Query, QueryResult
from puzzlery._features.analytics.noise.comparing import MAX_COMPARED_ROWS, compare
from puzzlery._features.analytics.noise.words import findings
from puzzlery._features.analytics.query.mistakes import DIFFERENT_PUZZLES
from puzzlery._features.analytics.query.planning import Plan, plan_query
from puzzlery._features.analytics.sessions import reading
from puzzlery._features.site import Site


def left_out_warning(measure: str, values: int) -> str:
    return (
        f"measures.{measure} leaves out each value that is not a finite number, as after "
        f"dividing by 0. There are {values:,}."
    )


async def run_query(site: Site, query: Query, *, sees_secrets: bool = False) -> QueryResult:
    async with reading(site) as connection:
        plan = await plan_query(site, connection, query, sees_secrets=sees_secrets)
        cut = "" if query.limit else f" limit {MAX_ROWS + 1}"
        records = await connection.fetch(plan.sql + cut, *plan.parameters)
    if len(records) > MAX_ROWS:
        message = f"groupBy: this makes over {MAX_ROWS:,} rows, the limit."
        raise InvalidError(
            f"{message} Group more coarsely, set a limit, or export it.", field="groupBy"
        )
    if plan.players and records:
        plan.players.check_size(records[0])
    return await asyncio.to_thread(_result, query, plan, records)


def _result(query: Query, plan: Plan, records: Sequence[Record]) -> QueryResult:
    rows, warnings = [plan.row(record) for record in records], plan.warnings
    for name, place in plan.left_out.items():
        if plays := sum(record[place] for record in records):
            warnings.append(left_out_warning(name, plays))
    shares = [
        name
        for name, ratio in plan.ratios.items()
        if ratio.reads_as_share and all(0 <= (row[name] or 0) <= 1 for row in rows)
    ]
    comparisons, summary = [], []
    if plan.players and len(rows) > MAX_COMPARED_ROWS:
        warnings.append(f"Rows are compared only where there are {MAX_COMPARED_ROWS} or fewer.")
    elif plan.players and query.group_by and rows:
        comparisons = compare(query, plan.players, records, rows)
        summary = list(findings(comparisons, list(query.group_by)))
        if plan.compares_puzzles and any(each.verdict == "real" for each in comparisons):
            warnings.append(DIFFERENT_PUZZLES)
    return QueryResult(rows, plan.wiped, warnings, shares, comparisons, summary)
