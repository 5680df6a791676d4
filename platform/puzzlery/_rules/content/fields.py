"""The kinds of field that content is made of. Descriptions are written for designers."""

from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta
from msgspec.structs import force_setattr

from puzzlery._base.languages import LANGUAGE_CODE, Translated, languages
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

    def __post_init__(self) -> None:
        for field in shown_fields(type(self)):
            if type(given := getattr(self, field.name)) is dict:
                force_setattr(self, field.name, Translated(given))
            elif type(given) is tuple:
                texts = (Translated(each) if type(each) is dict else each for each in given)
                force_setattr(self, field.name, tuple(texts))


_BY_LANGUAGE = Meta(
    description='The text in each language, such as {"en": "Fastest", "ru": "Быстрее всех"}.',
    min_length=1,
    max_length=limits.MAX_LANGUAGES,
    # So that an editor offers the site's languages, and marks a key that is no language code.
    extra_json_schema={
        "properties": {
            code: {"type": "string", "title": name} for code, name in languages().items()
        },
        "propertyNames": {"pattern": f"^{LANGUAGE_CODE}$"},
    },
)


@cache
def declared_fields(shape: type[msgspec.Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    """By the name that a file uses. msgspec works them out anew each time that it is asked."""
    return {field.encode_name: field for field in msgspec.structs.fields(shape)}


@cache
def shown_fields(shape: type[Shape]) -> tuple[msgspec.structs.FieldInfo, ...]:
    """Those that players read, which may be given by language."""

    def is_shown(annotation: Any) -> bool:
        return annotation is _BY_LANGUAGE or any(map(is_shown, get_args(annotation)))

    return tuple(field for field in declared_fields(shape).values() if is_shown(field.type))


def about(description: str) -> Meta:
    return Meta(description=description)


def section(description: str) -> Meta:
    return Meta(description=description, max_length=limits.MAX_SECTION_ENTRIES)


Id = Annotated[str, Meta(min_length=1, max_length=limits.MAX_ID_LENGTH)]
Slug = Annotated[str, Meta(min_length=1, max_length=limits.MAX_SLUG_LENGTH)]
Label = Annotated[str, Meta(max_length=limits.MAX_LABEL_LENGTH)]
Prose = Annotated[str, Meta(max_length=limits.MAX_PROSE_LENGTH)]
_Address = Annotated[str, Meta(max_length=limits.MAX_LINK_LENGTH)]
Expression = Annotated[str, Meta(max_length=limits.MAX_EXPRESSION_LENGTH)]
Index = Annotated[int, Meta(ge=0, le=2**31 - 1)]

# Text that players read. Once decoded it is a `str`, and a `Translated` if it was by language.
if TYPE_CHECKING:
    ShownLabel = str
    ShownProse = str
    ShownAddress = str
else:
    ShownLabel = Label | Annotated[dict[str, Label], _BY_LANGUAGE]
    ShownProse = Prose | Annotated[dict[str, Prose], _BY_LANGUAGE]
    ShownAddress = _Address | Annotated[dict[str, _Address], _BY_LANGUAGE]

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
DisplayName = Annotated[ShownLabel, about("The name that players see.")]
SecondaryName = Annotated[ShownLabel | None, about("A shorter name, for the completion sidebar.")]
FormatString = Annotated[ShownLabel, about("How the value is shown, such as %@ points or [time].")]
SortValue = Annotated[float | None, about("Its place among the others. Lower comes first.")]
