from puzzlery._base.errors import InvalidError
from puzzlery._base.wire.query import MAX_ROWS, Query, QueryResult
from puzzlery._features.analytics.query.planning import plan_query
from puzzlery._features.analytics.sessions import reading
from puzzlery._features.site import Site


def left_out_warning(measure: str, plays: int) -> str:
    return (
        f"measures.{measure} leaves out the plays where it is not a finite number, as after "
        f"dividing by 0. There are {plays:,}."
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
    warnings = plan.warnings
    for name, place in plan.left_out.items():
        if plays := sum(record[place] for record in records):
            warnings.append(left_out_warning(name, plays))
    return QueryResult([plan.row(record) for record in records], plan.wiped, warnings)
