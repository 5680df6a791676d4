"""What the checks find. A finding names its field, and gets a line number later."""

from typing import NamedTuple

from puzzlery._base.files.source import FieldPath, Severity
from puzzlery._rules.content.fields import Shape, declared_fields


class Finding(NamedTuple):
    path: FieldPath
    message: str
    severity: Severity = "error"
    at_key: bool = False
    within: tuple[int, int] | None = None

    def under(self, *steps: str | int) -> "Finding":
        return self._replace(path=(*steps, *self.path))


class Diagnosis(NamedTuple):
    """What is wrong with a name, wherever it was written."""

    message: str
    severity: Severity = "error"


def fields_of(shape: Shape) -> dict[str, object]:
    """Each value under the name that the file uses."""
    fields = declared_fields(type(shape))
    return {name: getattr(shape, field.name) for name, field in fields.items()}
