"""Deeds that a designer saved in a file: a list, or the body of a request to complete a play."""

from collections.abc import Sequence
from typing import Any

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import Document, read_document
from puzzlery._base.wire.completions import Deeds, Report
from puzzlery._rules.content.structs import DeedDeclaration
from puzzlery._rules.evaluation.deeds import DeedError, PlayDeeds, read_deeds


class DeedsFile:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._wrapped = isinstance(document.value, dict)
        kind: Any = Deeds
        self.report = document.decode(Report) if self._wrapped else Report(document.decode(kind))

    @classmethod
    def read(cls, data: bytes, file: str) -> "DeedsFile":
        return cls(read_document(data, file))

    def deeds(self, declarations: Sequence[DeedDeclaration] = ()) -> PlayDeeds:
        try:
            return read_deeds(self.report.deeds, declarations)
        except DeedError as error:
            path = ("deeds", error.index, "value") if self._wrapped else (error.index, "value")
            raise FileError([self._document.problem(path, error.fault)]) from None


def read_scope(data: bytes, file: str) -> dict[str, Any]:
    """An object is a scope as it stands. A list is deeds."""
    document = read_document(data, file)
    if isinstance(document.value, list):
        return DeedsFile(document).deeds().scope
    return document.decode(dict[str, Any])
