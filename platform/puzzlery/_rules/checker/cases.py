"""Checks files of test cases, without playing them."""

from collections.abc import Mapping

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import read_document
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.content.cases import CaseFile


class CaseChecker:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files

    def check_file(self, path: str) -> list[Problem]:
        try:
            read_document(self._files[path], path).decode(CaseFile)
        except FileError as error:
            return error.problems
        return []
