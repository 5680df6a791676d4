"""A misspelt field of a move, which would otherwise just be missing from every row."""

from collections.abc import Iterator

from msgspec import inspect

from puzzlery._base.files.spelling import suggest
from puzzlery._features.analytics.query.formulas import Formula
from puzzlery._features.analytics.query.store import Asked
from puzzlery._rules.content.content import Content
from puzzlery_expr import _tree as tree


def move_warnings(formula: Formula, content: Content, asked: Asked) -> Iterator[str]:
    if asked.of != "moves" or formula.node is None:
        return
    for node in tree.walk(formula.node):
        match node:
            case tree.Member(_, tree.Name(_, "move"), tree.Literal(span, str(name))):
                fields = _fields(content, {puzzle.game for puzzle in asked.puzzles})
                if fields and name not in fields:
                    message = f"No move has `{name}`. {suggest(name, fields)}"
                    yield formula.placed(message, span.start)


def _fields(content: Content, games: set[str]) -> list[str]:
    """Empty if a game does not say what its moves hold."""
    names: set[str] = set()
    for code in filter(None, map(content.code, games)):
        shape = inspect.type_info(code.move_type)
        shape = shape.type if isinstance(shape, inspect.Metadata) else shape
        if not isinstance(shape, inspect.StructType):
            return []
        names.update(field.encode_name for field in shape.fields)
        names.update([shape.tag_field] if shape.tag_field else [])
    return sorted(names)
