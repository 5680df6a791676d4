"""The base classes of every request body and reply."""

import msgspec

Number = int | float


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join("ID" if word == "id" else word.title() for word in rest)


class Reply(msgspec.Struct, frozen=True, rename=_camel_case):
    """Later releases may add fields, so readers ignore those that they do not know."""


class Body(msgspec.Struct, frozen=True, rename=_camel_case, forbid_unknown_fields=True):
    """A misspelt field is refused, not ignored."""
