"""A query, checked and turned into one statement."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from asyncpg import Record

from puzzlery._base.date_range import read_span
from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import InvalidError
from puzzlery._base.numbers import is_finite, is_number, tidy
from puzzlery._base.wire.query import Query, WipedDeed
from puzzlery._features.analytics.query import store
from puzzlery._features.analytics.query.checking import check, known_deeds
from puzzlery._features.analytics.query.compiler import Compiler, NotCompilableError
from puzzlery._features.analytics.query.formulas import Formula, read_expression, read_measure
from puzzlery._features.analytics.query.names import FACTS
from puzzlery._features.analytics.query.statement import Statement, TooInvolvedError
from puzzlery._features.analytics.query.store import SeenDeed
from puzzlery._features.analytics.query.values import INFINITY, Kind, Value
from puzzlery._features.analytics.sessions import COUNTED
from puzzlery._features.site import Site
from puzzlery_expr import _tree as tree

# By kind: its JSON type, and how it is read from JSON of that type.
_FROM_JSON: dict[Kind, tuple[str, str]] = {
    "number": ("number", "({})::float8"),
    "text": ("string", "(({}) #>> '{{}}')"),
    "boolean": ("boolean", "({})::boolean"),
}


class Column(NamedTuple):
    name: str
    kinds: frozenset[Kind]
    # A value that may be of several kinds takes one of the statement's columns for each.
    places: range
    show: Callable[[Any], Any] = lambda value: value

    def read(self, record: Record) -> Any:
        value = next((record[at] for at in self.places if record[at] is not None), None)
        if is_number(value) and self.kinds != {"text"}:
            return tidy(value) if is_finite(value) else None
        return None if value is None else self.show(value)


@dataclass
class Plan:
    sql: str = ""
    parameters: list[Any] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    # By measure, the statement's column that counts the plays whose value was not finite.
    left_out: dict[str, int] = field(default_factory=dict)
    wiped: list[WipedDeed] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def row(self, record: Record) -> dict[str, Any]:
        return {column.name: column.read(record) for column in self.columns}


async def plan_query(site: Site, connection: Connection, query: Query) -> Plan:
    """The statement must run in the same snapshot, where the deeds have the kinds seen here."""
    first, last = read_span(site.calendar, query.first, query.last, most_days=None)
    content = (await site.revisions.production(connection)).content
    if query.game not in content.games and not await store.has_plays(connection, query.game):
        content.config(query.game)  # It refuses, with the nearest name.
    filters = [read_expression("filter", each) for each in [query.filter] if each and each.strip()]
    groups = {n: read_expression(f"groupBy.{n}", s) for n, s in (query.group_by or {}).items()}
    measures = {name: read_measure(f"measures.{name}", s) for name, s in query.measures.items()}
    for name in groups.keys() & measures.keys():
        measures[name].refuse("A group has this name too. Give each column its own.")

    formulas = [*filters, *groups.values(), *measures.values()]
    wanted = {name for formula in formulas for name in formula.deeds}
    seen = await store.seen_deeds(connection, query.game, first, last, wanted)
    deeds = known_deeds(content, query.game, seen)
    planner = _Planner({name: seen[name] for name in sorted(wanted & seen.keys())})
    planner.plan.warnings += [warning for each in formulas for warning in check(each, deeds)]
    try:
        for formula in filters:
            planner.add_filter(formula)
        for name, formula in groups.items():
            planner.add_group(name, formula)
        for name, formula in measures.items():
            planner.add_measure(name, formula)
    except TooInvolvedError:
        raise InvalidError("This query has too many steps. Split it.", field="measures") from None
    return planner.finish(query.game, first, last)


class _Planner:
    def __init__(self, deeds: Mapping[str, SeenDeed]) -> None:
        self.plan = Plan()
        self._deeds = deeds
        self._values: dict[str, Value | None] = {}
        self._statement = Statement()
        self._outputs: list[str] = []
        self._keys = 0
        self._is_filtering = False

    def add_filter(self, formula: Formula) -> None:
        self._is_filtering = True
        self._statement.where(self._compile(formula).passes())
        self._is_filtering = False

    def add_group(self, name: str, formula: Formula) -> None:
        if isinstance(formula.node, tree.Name) and (fact := FACTS.get(formula.node.name)):
            column = Column(name, frozenset({fact.kind}), self._output(fact.key), fact.show)
        else:
            value = self._compile(formula)
            keys = {**value.parts, "number": self._finite(value)} if value.wild else value.parts
            column = Column(name, frozenset(keys), self._output(*keys.values() or ["null::text"]))
        self.plan.columns.append(column)
        self._keys = len(self._outputs)

    def add_measure(self, name: str, formula: Formula) -> None:
        aggregate = formula.aggregate
        if formula.node is None:
            sql = "count(*)" if aggregate == "count" else "count(distinct player_id)"
        elif aggregate == "count":
            sql = f"count(*) filter (where {self._compile(formula).is_present()})"
        elif aggregate == "distinct":
            parts = self._compile(formula).parts.values()
            sql = " + ".join(f"count(distinct {part})" for part in parts) or "count(null::text)"
        else:
            sql = self._of_numbers(name, formula)
        self.plan.columns.append(Column(name, frozenset({"number"}), self._output(sql)))

    def finish(self, game: str, first: dt.date, last: dt.date) -> Plan:
        plan, statement = self.plan, self._statement
        # PostgreSQL drops a left join whose columns go unused.
        rows = f"""
            select c.date, c.puzzle_id, c.player_id, c.solved,
                   case when not c.imported then c.revision_id end as revision_id,
                   c.kind = 'archive' as archive, p.variant, p.subvariant,
                   c.deeds as persisted, t.deeds as transient
            from completions c
            left join puzzles p on p.id = c.puzzle_id
            left join transient_deeds t using (play_id)
            where c.game = {statement.parameter(game, "text")} and {COUNTED}
              and c.date between {statement.parameter(first, "date")}
                             and {statement.parameter(last, "date")}
        """
        keys = ", ".join(str(place + 1) for place in range(self._keys))
        plan.sql, plan.parameters = statement.select(self._outputs, rows)
        plan.sql += f" group by {keys} order by {keys}" if keys else ""
        for name, deed in self._deeds.items():
            if deed.wiped_from and deed.wiped_to:
                plan.wiped.append(WipedDeed(name, deed.wiped_from, deed.wiped_to))
                plan.warnings.append(
                    f"`{name}` is transient, and has been wiped from plays dated {deed.wiped_from} "
                    f"to {deed.wiped_to}. They count as not having it."
                )
            if not _FROM_JSON.keys() >= set(deed.kinds):
                plan.warnings.append(
                    f"Where `{name}` is a list or an object, it counts as missing."
                )
        return plan

    def _of_numbers(self, name: str, formula: Formula) -> str:
        value = self._compile(formula)
        number = value.as_number()
        if value.may_be_nan:
            number = self._statement.keep(number)
            endless = f"count(*) filter (where abs({number}) >= {INFINITY})"
            self.plan.left_out[name] = self._output(endless).start
            number = self._finite(Value.number(number, wild=True))
        if formula.aggregate in ("median", "percentile"):
            fraction = self._statement.parameter(formula.fraction, "float8")
            return f"percentile_cont({fraction}) within group (order by {number})"
        return f"{formula.aggregate}({number})"

    def _finite(self, value: Value) -> str:
        number = self._statement.keep(value.parts.get("number", "null::float8"))
        return f"case when abs({number}) < {INFINITY} then {number} end"

    def _output(self, *sql: str) -> range:
        self._outputs += sql
        return range(len(self._outputs) - len(sql), len(self._outputs))

    def _compile(self, formula: Formula) -> Value:
        assert formula.node is not None
        try:
            return Compiler(formula.source, self._statement, self._deed).value(formula.node)
        except NotCompilableError as error:
            formula.refuse(str(error), error.offset)

    def _deed(self, name: str) -> Value | None:
        if name not in self._values:
            self._values[name] = self._read(name) if name in self._deeds else Value({})
        return self._values[name]

    def _read(self, name: str) -> Value | None:
        deed, key = self._deeds[name], self._statement.parameter(name, "text")
        homes = ["persisted"] * deed.persisted + ["transient"] * deed.transient
        stored = ", ".join(f"{home} -> {key}" for home in homes)
        stored = f"coalesce({stored})" if len(homes) > 1 else stored
        parts: dict[Kind, str] = {}
        for kind, (json_type, form) in _FROM_JSON.items():
            # A filter on transient deeds alone may run before the join, on any play of any game.
            if deed.kinds == [kind] and (deed.persisted or not self._is_filtering):
                parts[kind] = form.format(stored)
            elif kind in deed.kinds:
                test = f"jsonb_typeof({stored}) = '{json_type}'"
                parts[kind] = f"case when {test} then {form.format(stored)} end"
        return Value(parts) if parts else None
