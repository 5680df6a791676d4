"""Fits a document's values to a type. msgspec stops at the first misfit; this finds them all."""

import re
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from puzzlery._base.files.source import FieldPath, Node, Reader, Source
from puzzlery._base.files.spelling import nearest, quoted, suggest

T = TypeVar("T")

_YAML_BOOLEANS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(
    ("false", "no", "off"), False
)
_LISTS = (types.ListType, types.VarTupleType)
_WANTED: dict[type[types.Type], tuple[str, tuple[type, ...]]] = {
    types.StrType: ("text", (str,)),
    types.BoolType: ("true or false", (bool,)),
    types.IntType: ("a whole number", (int, float)),
    types.FloatType: ("a number", (int, float)),
    types.ListType: ("a list", (list,)),
    types.VarTupleType: ("a list", (list,)),
    types.DictType: ("an object of named fields", (dict,)),
    types.StructType: ("an object of named fields", (dict,)),
}


def decode(source: Source, root: Node, kind: type[T]) -> T:
    decoder = _Decoder(source)
    data = decoder.fit(root, _type_info(kind), ())  # type: ignore[arg-type]
    decoder.finish()
    return decoder.convert(data, kind, root)


@cache
def _type_info(kind: Any) -> types.Type:
    return types.type_info(kind)


class _Decoder(Reader):
    _top_fields: frozenset[str] = frozenset()

    def convert(self, data: Any, kind: type[T], root: Node) -> T:
        try:
            return msgspec.convert(data, kind)
        except msgspec.ValidationError as error:  # A rule that `fit` does not know.
            raise self.fatal(root.start, f"{error}.") from None

    def fit(self, node: Node, wanted: types.Type, path: FieldPath) -> Any:
        """The node as plain data of the wanted type, or anything once a problem is noted."""
        if isinstance(wanted, types.Metadata):
            if isinstance(wanted.type, types.StrType) and wanted.type.pattern:
                return self._patterned(node, wanted, wanted.type.pattern, path)
            return self.fit(node, wanted.type, path)
        if isinstance(wanted, types.UnionType):
            return self._union(node, wanted, path)
        if isinstance(wanted, types.LiteralType):
            return self._choice(node, wanted.values, path)
        if type(wanted) not in _WANTED:
            return node.data()
        value = _as_wanted(node, wanted)
        description, accepted = _WANTED[type(wanted)]
        if type(value) not in accepted:
            advice = _advice(node, wanted)
            self.note(node.start, path, f"Expected {description}, but found {_say(node)}.{advice}")
            return None
        if isinstance(wanted, types.StructType):
            return self._struct(node, value, wanted, path)
        if isinstance(wanted, types.IntType | types.FloatType):
            return self._number(node, value, wanted, path)
        if isinstance(wanted, (types.StrType, types.DictType, *_LISTS)):
            return self._sized(node, value, wanted, path)
        return value

    def _union(self, node: Node, wanted: types.UnionType, path: FieldPath) -> Any:
        choices = [choice for choice in wanted.types if not isinstance(choice, types.NoneType)]
        if node.value is None and wanted.includes_none:
            return None
        if len(choices) == 1:
            return self.fit(node, choices[0], path)
        # A choice that has the value's own shape is the likeliest, and has the errors to report.
        if isinstance(node.value, dict):
            choices.sort(key=_is_mapping, reverse=True)
        for choice in choices:
            trial = _Decoder(self.source)
            data = trial.fit(node, choice, path)
            if not trial.problems:
                return data
        return self.fit(node, choices[0], path)

    def _choice(self, node: Node, choices: tuple[Any, ...], path: FieldPath) -> Any:
        for choice in choices:
            if choice == node.bare or (choice == node.value and not isinstance(node.value, bool)):
                return choice
        if all(isinstance(choice, str) for choice in choices):
            advice = suggest(node.value if isinstance(node.value, str) else "", choices)
        else:
            advice = f"Write {' or '.join(map(str, choices))}."
        self.note(node.start, path, f"This cannot be {_say(node)}. {advice}")
        return None

    def _patterned(self, node: Node, wanted: types.Metadata, pattern: str, path: FieldPath) -> Any:
        examples = (wanted.extra_json_schema or {}).get("examples")
        if examples and isinstance(node.value, str) and not re.search(pattern, node.value):
            message = f"This cannot be {_say(node)}. Write it like {quoted(examples[0])}."
            self.note(node.start, path, message)
            return None
        return self.fit(node, wanted.type, path)

    def _number(
        self, node: Node, value: float, wanted: types.IntType | types.FloatType, path: FieldPath
    ) -> float:
        whole = isinstance(wanted, types.IntType)
        if whole and value != int(value):
            self.note(node.start, path, f"Expected a whole number, but found {_say(node)}.")
        elif wanted.ge is not None and value < wanted.ge:
            self.note(node.start, path, f"This must be at least {wanted.ge:,}.")
        elif wanted.le is not None and value > wanted.le:
            self.note(node.start, path, f"This must be at most {wanted.le:,}.")
        return int(value) if whole else value

    def _sized(self, node: Node, value: Any, wanted: Any, path: FieldPath) -> Any:
        unit = "characters" if isinstance(value, str) else "entries"
        if wanted.max_length is not None and len(value) > wanted.max_length:
            message = f"This has {len(value):,} {unit}, and the limit is {wanted.max_length:,}."
            self.note(node.start, path, message)
            return None
        if wanted.min_length and not value:
            self.note(node.start, path, "This cannot be empty.")
        if isinstance(value, list):
            return [self.fit(item, wanted.item_type, (*path, i)) for i, item in enumerate(value)]
        if isinstance(value, dict):
            return {k: self.fit(item, wanted.value_type, (*path, k)) for k, item in value.items()}
        return value

    def _struct(
        self, node: Node, given: dict[str, Node], wanted: types.StructType, path: FieldPath
    ) -> dict[str, Any]:
        fields = {field.encode_name: field for field in wanted.fields}
        if not path:
            self._top_fields = frozenset(fields)
        data: dict[str, Any] = {}
        meant: set[str | None] = set()
        for key, child in given.items():
            if key in fields:
                # Null in an optional field is the same as leaving it out.
                if child.value is not None or fields[key].required:
                    data[key] = self.fit(child, fields[key].type, (*path, key))
            elif wanted.forbid_unknown_fields:
                meant.add(nearest(key, fields))
                advice = self._one_level_up(key, path) or _where_else(key, fields)
                message = f"There is no field {quoted(key)} here. {advice}"
                self.note(node.key_starts[key], path, message)
        for name, field in fields.items():
            if field.required and name not in given and name not in meant:
                self.note(node.start, path, f"The field {quoted(name)} is missing.")
        return data

    def _one_level_up(self, key: str, path: FieldPath) -> str | None:
        """Advice for a field of the file's top level that was put inside one of its neighbours."""
        if len(path) == 1 and key in self._top_fields:
            return f"Put it beside {quoted(str(path[0]))}, not inside it."
        return None


def _is_mapping(kind: types.Type) -> bool:
    return isinstance(kind.type if isinstance(kind, types.Metadata) else kind, types.DictType)


def _where_else(key: str, fields: dict[str, types.Field]) -> str:
    """Says so if a field was put one level too high; else suggests a spelling."""
    for name, field in fields.items():
        inner = field.type.type if isinstance(field.type, types.Metadata) else field.type
        for kind in inner.types if isinstance(inner, types.UnionType) else [inner]:
            if isinstance(kind, types.StructType) and key in (f.encode_name for f in kind.fields):
                return f"Put it inside {quoted(name)}."
    return suggest(key, fields)


def _as_wanted(node: Node, wanted: types.Type) -> Any:
    if node.bare is not None and node.value is not None:
        if isinstance(wanted, types.StrType):
            return node.bare
        if isinstance(wanted, types.BoolType):
            return _YAML_BOOLEANS.get(node.bare.lower(), node.value)
    return node.value


def _say(node: Node) -> str:
    if isinstance(node.value, str):
        return f"the text {quoted(node.value)}"
    if isinstance(node.value, list | dict):
        return "a list" if isinstance(node.value, list) else "an object"
    return "nothing" if node.bare == "" else msgspec.json.encode(node.value).decode()


def _advice(node: Node, wanted: types.Type) -> str:
    if isinstance(wanted, types.StrType) and node.bare != "":
        return " Put it in quotes."
    if isinstance(wanted, _LISTS) and isinstance(node.value, dict):
        return " Put it between [ and ]."
    written = node.value if isinstance(node.value, str) and node.bare is None else ""
    if isinstance(wanted, types.BoolType):
        return " Remove the quotes." if written in {"true", "false"} else ""
    numeric = isinstance(wanted, types.IntType | types.FloatType)
    return " Remove the quotes." if numeric and re.fullmatch(r"-?[0-9.]+", written) else ""
