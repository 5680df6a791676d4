"""The kinds of field that content is made of. Descriptions are written for designers."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from puzzlery._rules.content import limits


def _puzzmo_spelling(attribute: str) -> str:
    first, *rest = attribute.split("_")
    return first + "".join(w.upper() if w in {"id", "md"} else w.capitalize() for w in rest)


class Shape(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    rename=_puzzmo_spelling,
):
    """An object in a content file."""


def about(description: str) -> Meta:
    return Meta(description=description)


def section(description: str) -> Meta:
    return Meta(description=description, max_length=limits.MAX_SECTION_ENTRIES)


Id = Annotated[str, Meta(min_length=1, max_length=limits.MAX_ID_LENGTH)]
Slug = Annotated[str, Meta(min_length=1, max_length=limits.MAX_SLUG_LENGTH)]
Label = Annotated[str, Meta(max_length=limits.MAX_LABEL_LENGTH)]
Prose = Annotated[str, Meta(max_length=limits.MAX_PROSE_LENGTH)]
Expression = Annotated[str, Meta(max_length=limits.MAX_EXPRESSION_LENGTH)]
Index = Annotated[int, Meta(ge=0, le=2**31 - 1)]

ScoreTechnique = Literal["AggregateOfBest", "AggregateOfAll"]
DeedKind = Literal["number", "boolean", "text", "list", "object"]

SchemaHint = Annotated[Prose | None, about("Where an editor finds this file's JSON Schema.")]
Disabled = Annotated[bool, about("True removes the inherited entry that has this id.")]
StableId = Annotated[Id, about("The entry's permanent id. Its history is kept under this id.")]
OptionalStableId = Annotated[
    Id | None, about("An id, so that a variant or puzzle can replace or disable this entry.")
]
DeedId = Annotated[Id | None, about("The deed that gives the value, such as words-found.")]
ValueExp = Annotated[Expression | None, about("An expression that gives the value.")]
FilterExp = Annotated[
    Expression | None, about("A play counts only if this is true or a number above 0.")
]
DisplayName = Annotated[Label, about("The name that players see.")]
SecondaryName = Annotated[Label | None, about("A shorter name, for the completion sidebar.")]
FormatString = Annotated[Label, about("How the value is shown, such as %@ points or [time].")]
SortValue = Annotated[float | None, about("Its place among the others. Lower comes first.")]
