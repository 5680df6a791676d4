"""Checks files of test cases, without playing them."""

from collections import defaultdict
from collections.abc import Mapping

from puzzlery._base.wire.problems import Problem
from puzzlery._rules.cases.suites import read_suites, slips_in
from puzzlery._rules.content.content import Content


def check_cases(files: Mapping[str, bytes], content: Content | None) -> dict[str, list[Problem]]:
    """By file. `content` is None while another file has an error, which is reported there."""
    suites, problems = read_suites(files)
    if content:
        problems += [slip for suite in suites for slip in slips_in(suite, content)]
    by_file = defaultdict(list)
    for problem in problems:
        by_file[problem.file].append(problem)
    return by_file
