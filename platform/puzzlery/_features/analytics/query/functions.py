"""The language's functions as SQL. Lists written out in a call arrive already opened."""

from collections.abc import Sequence

from puzzlery._features.analytics.query.operators import divide
from puzzlery._features.analytics.query.statement import Statement
from puzzlery._features.analytics.query.values import INFINITY, NAN, Value

OF_MANY = frozenset({"min", "max", "sum", "avg", "count"})
_OF_A_NUMBER = {"abs": "abs({})", "floor": "floor({})", "ceil": "ceil({}) + 0"}


def call(statement: Statement, name: str, arguments: Sequence[Value]) -> Value:
    """Any function of plain values but `lower` and `upper`."""
    if name == "count":
        return Value.number(_count(arguments), wild=False, certain=True)
    if name == "includes":
        within, part = arguments[0].parts.get("text", "null::text"), arguments[1].as_text()
        return Value.boolean(f"strpos({within}, {part}) > 0")
    if name in ("startsWith", "endsWith"):
        text = arguments[0].parts.get("text", "null::text")
        part = statement.keep(arguments[1].as_text())
        side = "left" if name == "startsWith" else "right"
        return Value.boolean(f'"{side}"({text}, length({part})) = {part}')
    wild = any(argument.may_be_nan for argument in arguments)
    numbers = [argument.as_number() for argument in arguments]
    if name in _OF_A_NUMBER:
        sql = _OF_A_NUMBER[name].format(*numbers)
        return Value.number(sql, wild=wild, certain=arguments[0].certain)
    kept = [statement.keep(number) for number in numbers]
    if name in OF_MANY:
        return Value.number(_of_many(name, kept, wild=wild), wild=wild)
    if name == "clamp":
        number, low, high = kept
        clamped = f"least(greatest({number}, {low}), {high})"
        sql = f"case when {number} is null then null {_nan_if_any(kept, wild)} else {clamped} end"
        return Value.number(sql, wild=wild)
    if name == "round":
        return Value.number(_round(*kept), wild=wild)
    if name == "sqrt":
        return Value.number(
            f"case when {kept[0]} < 0 then {NAN} else sqrt({kept[0]}) end", wild=True
        )
    return Value.number(_log(statement, *kept), wild=True)


def _count(arguments: Sequence[Value]) -> str:
    ones = " + ".join(f"{argument.is_present()}::integer" for argument in arguments)
    return f"({ones})::float8"


def _nan_if_any(numbers: Sequence[str], wild: bool) -> str:
    return f"when {NAN} in ({', '.join(numbers)}) then {NAN}" if wild else ""


def _of_many(name: str, numbers: Sequence[str], *, wild: bool) -> str:
    listed = ", ".join(numbers)
    total = " + ".join(["0", *(f"coalesce({number}, 0)" for number in numbers)])
    # A function takes at most 100 arguments.
    chunks = (", ".join(numbers[at : at + 100]) for at in range(0, len(numbers), 100))
    present = " + ".join(f"num_nonnulls({chunk})" for chunk in chunks)
    result = {
        "min": f"least({listed})",
        "max": f"greatest({listed})",
        "sum": total,
        "avg": f"({total}) / nullif({present}, 0)",
    }[name]
    return f"case when {present} = 0 then null {_nan_if_any(numbers, wild)} else {result} end"


def _round(number: str, places: str | None = None) -> str:
    if places is not None:
        return f"expr.rounded({number}, {places})"
    # PostgreSQL's own round takes halves to the even side.
    is_half = f"abs({number} - trunc({number})) = 0.5"
    return f"case when {is_half} then trunc({number}) + sign({number}) else round({number}) + 0 end"


def _log(statement: Statement, number: str, base: str | None = None) -> str:
    def logarithm(of: str) -> str:
        taken = f"ln({of})"
        if base is not None:
            # As the language has it, so that log(1000, 10) and log(8, 2) are whole.
            taken = (
                f"case {base} when 10 then log({of}) when 2 then expr.log2({of}) else {taken} end"
            )
        return f"case when {of} = 0 then -{INFINITY} when {of} < 0 then {NAN} else {taken} end"

    return logarithm(number) if base is None else divide(statement, *map(logarithm, (number, base)))
