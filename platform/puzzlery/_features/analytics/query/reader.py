"""Gives the compiler the SQL for each name: a fact, a deed or the move."""

from collections.abc import Iterator, Mapping

from puzzlery._base.wire.query import WipedDeed
from puzzlery._features.analytics.query.lists import Items
from puzzlery._features.analytics.query.names import PLAY, Fact, deed_name, fact_of, stat_id
from puzzlery._features.analytics.query.rows import Rows
from puzzlery._features.analytics.query.secrets import WORD_TEXTS, WORDS
from puzzlery._features.analytics.query.statement import Statement
from puzzlery._features.analytics.query.store import DatedPuzzle, SeenDeed
from puzzlery._features.analytics.query.values import FROM_JSON, Kind, Value, from_json
from puzzlery_expr import _tree as tree


class NameReader:
    def __init__(self, statement: Statement, rows: Rows, deeds: Mapping[str, SeenDeed]) -> None:
        self.is_filtering = False
        self._statement = statement
        self._rows = rows
        self._deeds = deeds
        self._values: dict[str, Value] = {}

    def __call__(self, node: tree.Node) -> Value | Items | None:
        if fact := self.fact(node):
            sql = fact.sql.format_map(self._rows)
            if fact.kind == "list":
                return Items.of_texts(sql)
            return Value({fact.kind: sql}, nullable=fact.nullable, certain=fact.certain)
        if isinstance(node, tree.Name) and node.name == "move" and self._rows.asked.of == "moves":
            return Value.stored(self._rows["move"])
        if (stat := stat_id(node)) is not None:
            key = self._statement.parameter(stat, "text")
            return Value.number(f"({self._rows['stats']} ->> {key})::float8", wild=False)
        if (name := deed_name(node)) is None:
            return None
        if name not in self._values:
            self._values[name] = self._deed(name) if name in self._deeds else Value({})
        return self._values[name]

    def fact(self, node: tree.Node) -> Fact | None:
        # Unlike the other names that have no owner, this one gives way to a deed.
        if isinstance(node, tree.Name) and node.name == "game" and "game" not in self._deeds:
            return PLAY["game"]
        return fact_of(node)

    def has_read_secrets_of(self, puzzle: DatedPuzzle) -> bool:
        words = self._values.get(WORDS)
        reads_words = bool(words and words.json) or WORD_TEXTS.get(puzzle.game) in self._values
        return self._rows.asked.of == "moves" or (puzzle.is_refereed and reads_words)

    def wiped(self) -> Iterator[WipedDeed]:
        for name, deed in self._deeds_read():
            if deed.wiped_from and deed.wiped_to:
                yield WipedDeed(name, deed.wiped_from, deed.wiped_to)

    def warnings(self) -> Iterator[str]:
        for name, deed in self._deeds_read():
            if deed.wiped_from and deed.wiped_to:
                yield (
                    f"`{name}` is transient, and has been wiped from plays dated {deed.wiped_from} "
                    f"to {deed.wiped_to}. They count as not having it."
                )
            if self._values[name].parts and not FROM_JSON.keys() >= set(deed.kinds):
                yield f"Where `{name}` is a list or an object, it counts as missing."

    def _deeds_read(self) -> list[tuple[str, SeenDeed]]:
        return [(name, self._deeds[name]) for name in sorted(self._values.keys() & self._deeds)]

    def _deed(self, name: str) -> Value:
        deed, key = self._deeds[name], self._statement.parameter(name, "text")
        if not deed.kinds:
            return Value({})
        homes = ["persisted"] * deed.persisted + ["transient"] * deed.transient
        stored = ", ".join(f"{self._rows[home]} -> {key}" for home in homes)
        stored = f"coalesce({stored})" if len(homes) > 1 else stored
        # A filter on a joined table's deeds may run before the join, on any play of any game.
        is_joined = not deed.persisted or self._rows.asked.of != "completions"
        parts: dict[Kind, str] = {}
        for kind, (_, form) in FROM_JSON.items():
            if deed.kinds == [kind] and not (is_joined and self.is_filtering):
                parts[kind] = form.format(stored)
            elif kind in deed.kinds:
                parts[kind] = from_json(stored, kind)
        return Value(parts) if parts else Value({}, json=f"({stored})")
