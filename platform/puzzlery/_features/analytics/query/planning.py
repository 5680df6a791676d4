"""A query, checked and turned into one statement."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from asyncpg import Record

from puzzlery._base.calendar import Calendar
from puzzlery._base.date_range import read_span
from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import InvalidError
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._base.numbers import is_finite, is_number, tidy
from puzzlery._base.wire.query import Query, WipedDeed
from puzzlery._features.analytics.noise import by_player
from puzzlery._features.analytics.noise.ratios import Aggregate, Ratio, is_estimate, ratio_of
from puzzlery._features.analytics.query import mistakes, store
from puzzlery._features.analytics.query.checking import check, known_deeds
from puzzlery._features.analytics.query.compiler import Compiler, NotCompilableError
from puzzlery._features.analytics.query.filters import conditions_of
from puzzlery._features.analytics.query.formulas import (
    Formula,
    Measure,
    read_expression,
    read_group,
    read_measure,
)
from puzzlery._features.analytics.query.lists import Items
from puzzlery._features.analytics.query.modes import commonest
from puzzlery._features.analytics.query.move_fields import move_warnings
from puzzlery._features.analytics.query.ratings import ratings_for
from puzzlery._features.analytics.query.reader import NameReader
from puzzlery._features.analytics.query.rows import Rows, read_only_these_days
from puzzlery._features.analytics.query.secrets import secrets_warning
from puzzlery._features.analytics.query.slugs import every_slug, slug_warnings
from puzzlery._features.analytics.query.stat_ids import stat_warnings
from puzzlery._features.analytics.query.statement import Statement, TooInvolvedError
from puzzlery._features.analytics.query.store import Asked, SeenDeed
from puzzlery._features.analytics.query.values import INFINITY, Kind, Value, first_of
from puzzlery._features.site import Site
from puzzlery_expr import _tree as tree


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
    # The measures that are means, shares or ratios of sums.
    ratios: dict[str, Ratio] = field(default_factory=dict)
    # Present if they are to have intervals.
    players: by_player.ByPlayer | None = None
    # The last group, whose rows are compared, sets some puzzles against others.
    compares_puzzles: bool = False

    def kinds(self) -> dict[str, frozenset[Kind]]:
        """Of each column of a row, the ends of intervals included."""
        kinds: dict[str, frozenset[Kind]] = {}
        for column in self.columns:
            has_ends = self.players and column.name in self.ratios
            ends = by_player.end_names(column.name) if has_ends else ()
            kinds |= dict.fromkeys((column.name, *ends), column.kinds)
        return kinds

    def row(self, record: Record) -> dict[str, Any]:
        row = {}
        for column in self.columns:
            row[column.name] = column.read(record)
            if self.players and column.name in self.ratios:
                row.update(self.players.ends(record, column.name))
        return row


async def plan_query(
    site: Site, connection: Connection, query: Query, *, sees_secrets: bool = False
) -> Plan:
    """The statement must run in the same snapshot, where the deeds have the kinds seen here."""
    first, last = read_span(site.calendar, query.first, query.last, most_days=None)
    content = (await site.revisions.production(connection)).content
    game = query.game or None
    if game and game not in content.games and not await store.has_plays(connection, game):
        content.config(game)  # It refuses, with the nearest name.
    filters = [read_expression("filter", each) for each in [query.filter] if each and each.strip()]
    groups = {n: read_group(f"groupBy.{n}", s) for n, s in (query.group_by or {}).items()}
    measures = {name: read_measure(f"measures.{name}", s) for name, s in query.measures.items()}
    for name in groups.keys() & measures.keys():
        measures[name].arithmetic.refuse("A group has this name too. Give each column its own.")

    await read_only_these_days(connection)
    aggregates = [each for measure in measures.values() for each in measure.aggregates.values()]
    formulas = [*filters, *groups.values(), *aggregates]
    wanted = {name for formula in formulas for name in formula.deeds}
    puzzles = await store.puzzles_between(connection, game, first, last)
    games = game or {puzzle.game for puzzle in puzzles}
    seen = await store.seen_deeds(connection, games, first, last, wanted)
    deeds = known_deeds(content, game, seen)
    every_game = await store.finished_games(connection)
    asked = Asked(query.of, first, last, puzzles, every_game, is_narrowed=bool(game or filters))
    # A deed called `game` keeps its name even on days when no play had it.
    unseen = {"game": SeenDeed([], False, False, None, None)} if "game" in deeds.deeds else {}
    warnings: list[str] = []
    for formula in formulas:
        warnings += mistakes.literal_warnings(formula)
        warnings += check(formula, deeds, query.of, every_slug(content))
        warnings += slug_warnings(formula, content, game, puzzles)
        warnings += move_warnings(formula, content, asked)
    warnings += mistakes.wrong_rows_warnings(formulas, query.of)
    warnings += await stat_warnings(connection, formulas, puzzles)
    # After the checks, so that a slip of the keyboard does not wait for a fit.
    ratings, of_the_fit = await ratings_for(connection, formulas, game, first, last)
    planner = _Planner(site.calendar, asked._replace(ratings=ratings), unseen | seen)
    planner.plan.warnings += warnings + of_the_fit
    try:
        for formula in filters:
            planner.add_filter(formula)
        for name, formula in groups.items():
            planner.add_group(name, formula)
        for name, measure in measures.items():
            planner.add_measure(name, measure, wants_interval=query.intervals)
        if query.intervals:
            planner.add_intervals(query.limit)
        if not sees_secrets:
            planner.keep_secrets()
        return planner.finish(query.order_by, query.limit)
    except TooInvolvedError:
        raise InvalidError("This query has too many steps. Split it.", field="measures") from None


@contextmanager
def _refusing(formula: Formula) -> Iterator[tree.Node]:
    """Gives the formula's tree, and says where in the formula the compiler gave up."""
    assert formula.node is not None
    try:
        yield formula.node
    except NotCompilableError as error:
        formula.refuse(str(error), error.offset)


class _Planner:
    """Its inner query groups the plays. Its outer one does the measures' arithmetic."""

    def __init__(self, calendar: Calendar, asked: Asked, deeds: Mapping[str, SeenDeed]) -> None:
        self.plan = Plan()
        self._calendar = calendar
        self._statement = Statement()
        self._rows = Rows(calendar, self._statement, asked)
        self._reader = NameReader(self._statement, self._rows, deeds)
        self._grouped: list[str] = []
        self._keys = 0
        self._outer = Statement(self._statement)
        self._outputs: list[str] = []
        # The aggregates whose argument is true or false.
        self._tests: set[str] = set()

    def add_filter(self, formula: Formula) -> None:
        self._reader.is_filtering = True
        with _refusing(formula) as node:
            for condition in conditions_of(self._compiler(formula), node):
                self._statement.where(condition)
        self._reader.is_filtering = False

    def add_group(self, name: str, formula: Formula) -> None:
        fact = self._reader.fact(formula.node) if formula.node and not formula.aggregate else None
        if fact and fact.kind != "list":
            places = self._output(self._by_group(fact.key.format_map(self._rows)))
            column = Column(name, frozenset({fact.kind}), places, fact.show)
        else:
            value = self._group_value(formula)
            keys = dict(value.parts)
            if value.wild:
                keys["number"] = _finite(self._statement, value)
            places = self._output(*map(self._by_group, keys.values() or ["null::text"]))
            column = Column(name, frozenset(keys), places)
        self.plan.columns.append(column)
        self.plan.compares_puzzles = mistakes.sorts_puzzles(formula)
        self._keys = len(self._grouped)

    def add_measure(self, name: str, measure: Measure, *, wants_interval: bool) -> None:
        left_out: list[str] = []
        aggregates, values = {}, {}
        for key, formula in measure.aggregates.items():
            if formula.aggregate == "mode":
                sql, values[key] = "", self._mode(formula, left_out)
            else:
                sql = self._aggregate(formula, left_out)
                values[key] = Value.number(f"{self._by_group(sql)}::float8", wild=False)
            aggregates[key] = Aggregate(formula.aggregate, sql, sql in self._tests)
        if left_out:
            self.plan.left_out[name] = self._output(f"greatest({', '.join(left_out)})").start
        with _refusing(measure.arithmetic) as node:
            value = self._combined(measure.arithmetic, node, values)
        places = self._output(*value.parts.values())
        self.plan.columns.append(Column(name, frozenset(value.parts), places))
        if ratio := ratio_of(node, aggregates):
            self.plan.ratios[name] = ratio
        elif wants_interval and is_estimate(aggregates.values()):
            self.plan.warnings.append(
                f"measures.{name} has no interval. Only a mean, a share or a ratio of sums has "
                "one, such as `avg(time)` or `sum(points) / sum(time)`."
            )

    def add_intervals(self, limit: int | None) -> None:
        ratios = self.plan.ratios
        ends = {end: name for name in ratios for end in by_player.end_names(name)}
        for name in (column.name for column in self.plan.columns if column.name in ends):
            message = f"intervals: {quoted(ends[name])} needs the name {quoted(name)} for its own."
            raise InvalidError(f"{message} Give that column another.", field="intervals")
        if ratios:
            places = self._output(*by_player.outputs(len(ratios)))
            self.plan.players = by_player.ByPlayer(ratios, places.start, limit)

    def keep_secrets(self) -> None:
        last_closed, puzzles = self._calendar.last_closed(), self._rows.asked.puzzles
        still_open = (puzzle for puzzle in puzzles if puzzle.date > last_closed)
        if any(map(self._reader.has_read_secrets_of, still_open)):
            self._rows.leave_out_after(last_closed)
            self.plan.warnings.append(secrets_warning(last_closed))

    def finish(self, order_by: str | None, limit: int | None) -> Plan:
        plan, statement = self.plan, self._statement
        # The groups come first among the columns of both queries.
        keys = [str(place + 1) for place in range(self._keys)]
        grouped = [f"{sql} as g{place}" for place, sql in enumerate(self._grouped)]
        if plan.players:
            grouped += by_player.columns_by_player(list(plan.ratios.values()))
        sql = statement.select(grouped, self._rows.sql())
        if plan.players:
            names = [f"g{place}" for place in range(len(self._grouped))]
            sql += f" group by {', '.join([*keys, by_player.ROLLUP])}"
            sql = by_player.gathered(sql, names[: self._keys], names[self._keys :])
        elif keys:
            sql += f" group by {', '.join(keys)}"
        sql = self._outer.select(self._outputs, sql)
        if order := [*self._order(order_by), *keys]:
            sql += f" order by {', '.join(order)}"
        if limit:
            sql += f" limit {statement.parameter(limit, 'integer')}"
        plan.sql, plan.parameters = statement.numbered(sql)
        plan.wiped += self._reader.wiped()
        plan.warnings = list(dict.fromkeys([*plan.warnings, *self._reader.warnings()]))
        return plan

    def _order(self, order_by: str | None) -> list[str]:
        if not order_by:
            return []
        columns = {column.name: column for column in self.plan.columns}
        name = order_by if order_by in columns else order_by.removeprefix("-")
        if name not in columns:
            message = f"orderBy: there is no column {quoted(name)}. {suggest(name, columns)}"
            raise InvalidError(message, field="orderBy")
        direction = "asc" if name == order_by else "desc"
        return [f"{place + 1} {direction} nulls last" for place in columns[name].places]

    def _group_value(self, formula: Formula) -> Value:
        with _refusing(formula) as node:
            compiler = self._compiler(formula)
            value = compiler.listed(node) if formula.aggregate else compiler.anything(node)
        if formula.aggregate and isinstance(value, Items):
            source, _, value = value.opened(self._statement)
            self._statement.join(
                lambda rows: f"select * from ({rows}) listing left join lateral {source} on true"
            )
        if isinstance(value, Items) or (value.json and not value.parts):
            advice = "For a row for each item, write `each(…)` round it."
            formula.refuse(f"A group cannot be a list or an object. {advice}", node.span.start)
        return _with_json_as_text(value)

    def _combined(self, arithmetic: Formula, root: tree.Node, values: Mapping[str, Value]) -> Value:
        """A measure, from its aggregates' `values`. Any arithmetic on them gives a number."""
        if isinstance(root, tree.Name):
            return values[root.name]

        def read(node: tree.Node) -> Value | None:
            value = values[node.name] if isinstance(node, tree.Name) else None
            if value and "text" in value.parts:
                message = "This `mode` may be text, so it must be the whole of its measure."
                advice = "For arithmetic on the commonest number, write `mode(x * 1)`."
                arithmetic.refuse(f"{message} {advice}", node.span.start)
            return value

        value = Compiler(arithmetic.source, self._outer, read).plain(root)
        if "text" in value.parts:
            arithmetic.refuse("A measure must be a number or a `mode`, and this may be text.")
        number = Value.number(value.as_number(), wild=value.wild)
        return Value.number(_finite(self._outer, number), wild=False) if value.wild else number

    def _mode(self, formula: Formula, left_out: list[str]) -> Value:
        """As the outer query reads it."""
        with _refusing(formula) as node:
            value = self._compiler(formula).anything(node)
        if isinstance(value, Items) or (value.json and not value.parts):
            advice = "To rank a list's items, group by `each(…)` and sort by `count()`."
            formula.refuse(f"`mode` cannot take a list or an object. {advice}", node.span.start)
        value = _with_json_as_text(value)
        if value.wild and "number" in value.parts:
            finite = self._if_finite(value.parts["number"], left_out)
            value = Value({**value.parts, "number": finite})
        modes = commonest(self._statement, value)
        return Value({kind: self._by_group(sql) for kind, sql in modes.items()})

    def _aggregate(self, formula: Formula, left_out: list[str]) -> str:
        aggregate = formula.aggregate
        if formula.node is None:
            return "count(*)" if aggregate == "count" else "count(distinct player_id)"
        with _refusing(formula) as node:
            compiler = self._compiler(formula)
            if aggregate == "count":
                return self._test(f"count(*) filter (where {compiler.value(node).is_present()})")
            if aggregate == "players":
                passes = " and ".join(conditions_of(compiler, node)) or "true"
                return self._test(f"count(distinct player_id) filter (where {passes})")
            if aggregate == "distinct":
                parts = _with_json_as_text(compiler.value(node)).parts.values()
                counts = (f"count(distinct {part})" for part in parts)
                return " + ".join(counts) or "count(null::text)"
            value = compiler.plain(node)
        number = value.as_number()
        if value.may_be_nan:
            number = self._if_finite(number, left_out)
        if aggregate in ("median", "percentile"):
            fraction = self._statement.parameter(formula.fraction, "float8")
            return f"percentile_cont({fraction}) within group (order by {number})"
        sql = f"{'stddev_samp' if aggregate == 'stddev' else aggregate}({number})"
        return self._test(sql) if value.parts.keys() == {"boolean"} else sql

    def _if_finite(self, number: str, left_out: list[str]) -> str:
        """Adds to `left_out` the column that counts the plays whose value is not finite."""
        number = self._statement.keep(number)
        left_out.append(self._by_group(f"count(*) filter (where abs({number}) >= {INFINITY})"))
        return _finite(self._statement, Value.number(number, wild=True))

    def _test(self, sql: str) -> str:
        self._tests.add(sql)
        return sql

    def _compiler(self, formula: Formula) -> Compiler:
        return Compiler(formula.source, self._statement, self._reader)

    def _by_group(self, sql: str) -> str:
        """Adds a key or an aggregate to the inner query, and gives its name in the outer one."""
        self._grouped.append(sql)
        return f"g{len(self._grouped) - 1}"

    def _output(self, *sql: str) -> range:
        self._outputs += sql
        return range(len(self._outputs) - len(sql), len(self._outputs))


def _finite(statement: Statement, value: Value) -> str:
    number = statement.keep(value.parts.get("number", "null::float8"))
    return f"case when abs({number}) < {INFINITY} then {number} end"


def _with_json_as_text(value: Value) -> Value:
    """So that moves can be grouped by a list or an object in them, such as a path."""
    if value.json is None:
        return value
    texts = [value.parts["text"]] if "text" in value.parts else []
    text = first_of([*texts, value.whole_text()], "text")
    return Value({**value.parts, "text": text}, wild=value.wild)
