"""Checks files of test cases, without playing them."""

from collections.abc import Mapping
from functools import cached_property

from puzzlery._base.errors import FileError
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.cases.suites import Suite, read_suites, slips_in
from puzzlery._rules.content.content import Content


class CaseChecker:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files

    def check_file(self, path: str) -> list[Problem]:
        suites, problems = self._read
        found = [problem for problem in problems if problem.file == path]
        for suite in suites:
            if suite.document.source.file == path and self._content:
                found += slips_in(suite, self._content)
        return found

    @cached_property
    def _read(self) -> tuple[list[Suite], list[Problem]]:
        return read_suites(self._files)

    @cached_property
    def _content(self) -> Content | None:
        """None while another file has an error, which is reported there."""
        try:
            return Content.load(self._files)
        except FileError:
            return None
