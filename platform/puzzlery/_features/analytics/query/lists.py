"""Lists as SQL. A list is a subquery with a row for each item."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from puzzlery._features.analytics.query.statement import Statement
from puzzlery._features.analytics.query.values import NAN, Kind, Value
from puzzlery_expr._limits import MAX_VALUE_SIZE

_SQL_TYPES: dict[Kind, str] = {"number": "float8", "text": "text", "boolean": "boolean"}
# Gives a value for an item. What it keeps goes in the subquery's own statement.
OfItem = Callable[[Statement, Value], Value]


@dataclass(frozen=True)
class Items:
    # Its columns are the item's place, which gives the order, and those of `_columns`.
    rows: str
    # An item of this list, which says what kinds the items may be. Its SQL is not used.
    like: Value
    # False where the list is missing, which is not the same as empty.
    is_present: str = "true"

    @classmethod
    def of(cls, values: Sequence[Value]) -> Self:
        rows = (f"select {place}, {_columns(value)}" for place, value in enumerate(values))
        like = Value(
            {kind: sql for value in values for kind, sql in value.parts.items()},
            wild=any(value.wild for value in values),
            json=next((value.json for value in values if value.json), None),
        )
        return cls(" union all ".join(rows) or f"select 0, {_columns(like)} where false", like)

    @classmethod
    def of_texts(cls, source: str, is_present: str = "true") -> Self:
        """`source` follows `from`, and has the columns `item` and `place`."""
        item = Value({"text": "item"})
        return cls(f"select place, {_columns(item)} from {source}", item, is_present)

    @classmethod
    def stored_in(cls, value: Value) -> Self:
        """Missing wherever the value is not a list."""
        if value.json is None:
            return replace(cls.of([]), is_present="false")
        item, is_list = Value.stored("item"), f"(jsonb_typeof({value.json}) = 'array') is true"
        source = f"jsonb_array_elements(case when {is_list} then {value.json} end)"
        source += " with ordinality as listed (item, place)"
        return cls(f"select place, {_columns(item)} from {source}", item, is_list)

    def opened(self, statement: Statement) -> tuple[str, str, Value]:
        """Something to select from, the column of an item's place, and the item."""
        name = statement.new_name()
        columns = ", ".join(f"{name}_{each}" for each in ("place", *_SQL_TYPES, "json"))
        item = Value(
            {kind: f"{name}_{kind}" for kind in self.like.parts},
            wild=self.like.wild,
            json=self.like.json and f"{name}_json",
        )
        return f"({self.rows}) as {name}_items ({columns})", f"{name}_place", item


def _columns(value: Value) -> str:
    parts = (f"({value.parts.get(kind, 'null')})::{type_}" for kind, type_ in _SQL_TYPES.items())
    return ", ".join([*parts, f"({value.json or 'null'})::jsonb"])


def mapped(statement: Statement, items: Items, change: OfItem) -> Items:
    source, place, item = items.opened(statement)
    inner = Statement(statement)
    value = change(inner, item)
    rows = inner.select([place, _columns(value)], f"select * from {source}")
    return Items(rows, value, items.is_present)


def filtered(statement: Statement, items: Items, test: OfItem) -> Items:
    source, place, item = items.opened(statement)
    inner = Statement(statement)
    inner.where(test(inner, item).is_truthy())
    return replace(items, rows=inner.select([place, _columns(item)], f"select * from {source}"))


def any_item(statement: Statement, items: Items, test: OfItem) -> Value:
    return Value.boolean(f"exists ({filtered(statement, items, test).rows})")


def all_items(statement: Statement, items: Items, test: OfItem) -> Value:
    def fails(inner: Statement, item: Value) -> Value:
        return Value.boolean(f"not {test(inner, item).is_truthy()}")

    failing = filtered(statement, items, fails)
    return Value.boolean(f"{items.is_present} and not exists ({failing.rows})")


def unique(statement: Statement, items: Items) -> Items:
    source, place, item = items.opened(statement)
    # A list or an object equals nothing but itself.
    own = f"case when {Value({}, json=item.json).is_present()} then {place} end"
    keys = ", ".join([*item.parts.values(), own])
    rows = f"select distinct on ({keys}) {place}, {_columns(item)} from {source}"
    return replace(items, rows=f"{rows} order by {keys}, {place}")


def sort(statement: Statement, items: Items) -> Items:
    source, place, item = items.opened(statement)
    forms = {"number": f"nullif({{}}, {NAN})", "text": 'expr.in_order({}) collate "C"'}
    keys = [
        forms[kind].format(item.parts[kind])
        for kind in _SQL_TYPES
        if kind in forms.keys() & item.parts
    ]
    order = f"row_number() over (order by {', '.join([*keys, place])})"
    return replace(items, rows=f"select {order}, {_columns(item)} from {source}")


def reverse(statement: Statement, subject: Items | Value) -> Items | Value:
    if isinstance(subject, Items):
        source, place, item = subject.opened(statement)
        return replace(subject, rows=f"select -{place}, {_columns(item)} from {source}")
    parts: dict[Kind, str] = {"text": f"reverse({subject.as_text()})"} if subject.parts else {}
    if subject.json is None:
        return Value(parts)
    items = Items.stored_in(subject.kept(statement))
    source, place, item = items.opened(statement)
    turned = f"select coalesce(jsonb_agg({item.json} order by {place} desc), '[]') from {source}"
    return Value(parts, json=f"case when {items.is_present} then ({turned}) end")


def join(statement: Statement, items: Items, separator: Value) -> Value:
    source, place, item = items.opened(statement)
    between = statement.keep(separator.as_text())
    texts = f"string_agg(coalesce({item.as_text()}, ''), {between} order by {place})"
    # The evaluator gives up on a longer text too. Nested joins would otherwise fill the memory.
    is_short = f"coalesce(length({texts}), 0) <= {MAX_VALUE_SIZE}"
    joined = f"select case when {is_short} then coalesce({texts}, '') end from {source}"
    is_there = f"{items.is_present} and {between} is not null"
    return Value({"text": f"case when {is_there} then ({joined}) end"})


def letters(statement: Statement, value: Value) -> Items:
    text = statement.keep(value.as_text())
    source = f"string_to_table({text}, null) with ordinality as listed (item, place)"
    return Items.of_texts(source, f"{text} is not null")


def length(items: Items) -> Value:
    counted = f"select count(*)::float8 from ({items.rows}) counted"
    return Value.number(f"case when {items.is_present} then ({counted}) end", wild=False)


def item_at(statement: Statement, items: Items, index: str) -> Value:
    """`index` counts from 0, and is null where there can be no such item."""
    source, place, item = items.opened(statement)

    def picked(column: str) -> str:
        found = f"select {column} from {source} order by {place} offset {index} limit 1"
        return statement.keep(f"case when {index} is not null then ({found}) end")

    parts = {kind: picked(column) for kind, column in item.parts.items()}
    return Value(parts, wild=item.wild, json=item.json and picked(item.json))


def of_many(statement: Statement, name: str, arguments: Sequence[Items | Value]) -> Value:
    """`min`, `max`, `sum`, `avg` or `count`, which open the lists among their arguments."""
    lists: list[Items] = []
    for argument in arguments:
        if isinstance(argument, Items):
            lists.append(argument)
            continue
        value = argument.kept(statement)
        lists.append(replace(Items.of([value.plain()]), is_present=value.is_present()))
        if value.json:
            lists.append(Items.stored_in(value))
    selects, wild = [], False
    for turn, items in enumerate(lists):
        source, place, item = items.opened(statement)
        selects.append(
            f"select {turn}, {place}, {item.as_number()}, {item.is_present()} from {source}"
        )
        wild = wild or item.may_be_nan
    total = "0 + sum(number order by turn, place)"
    is_any_there = " or ".join(items.is_present for items in lists)
    result = {
        "count": "count(*) filter (where is_there)::float8",
        "sum": f"case when {is_any_there} then coalesce({total}, 0) end",
        "avg": f"({total}) / nullif(count(number), 0)",
        # PostgreSQL's NaN is above every number, so it wins `max` by itself.
        "min": f"case when max(number) = {NAN} then {NAN} else min(number) end",
        "max": "max(number)",
    }[name]
    every = f"({' union all '.join(selects)}) as every (turn, place, number, is_there)"
    is_count = name == "count"
    sql = f"(select {result} from {every})"
    return Value.number(sql, wild=wild and not is_count, certain=is_count)
