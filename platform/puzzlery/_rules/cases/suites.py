"""Running the test cases among a site's content files."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import Document, read_document
from puzzlery._base.files.source import about_field
from puzzlery._base.files.spelling import quoted
from puzzlery._base.wire.cases import CaseFailure, CaseReport, CaseResult
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.cases.budget import UNLIMITED, Budget, OutOfTimeError
from puzzlery._rules.cases.expectations import wanted_of
from puzzlery._rules.cases.mismatches import Mismatch, mismatches, variant_mismatches
from puzzlery._rules.cases.moves import LastMoveRefusedError, UnfinishedError
from puzzlery._rules.cases.playing import ImaginedSite
from puzzlery._rules.cases.setting import CaseError, settings_of
from puzzlery._rules.content import limits
from puzzlery._rules.content.case_files import is_case_file
from puzzlery._rules.content.cases import Case, CaseFile
from puzzlery._rules.content.content import Content


class Suite(NamedTuple):
    """One file's cases."""

    document: Document
    cases: Sequence[Case]

    @classmethod
    def read(cls, data: bytes, file: str) -> "Suite":
        document = read_document(data, file)
        return cls(document, document.decode(CaseFile))


def read_suites(files: Mapping[str, bytes]) -> tuple[list[Suite], list[Problem]]:
    """The files of cases that can be run, and what is wrong with the others."""
    suites, problems = [], []
    plays = moves = 0
    for path in sorted(files):
        if not is_case_file(path):
            continue
        try:
            suite = Suite.read(files[path], path)
        except FileError as error:
            problems += error.problems
            continue
        plays += sum(len(case.plays) for case in suite.cases)
        moves += sum(len(play.moves or ()) for case in suite.cases for play in case.plays)
        if plays > limits.MAX_PLAYS_IN_ALL_CASES or moves > limits.MAX_MOVES_IN_ALL_CASES:
            message = (
                f"A site's test cases can have at most {limits.MAX_PLAYS_IN_ALL_CASES:,} plays "
                f"and {limits.MAX_MOVES_IN_ALL_CASES:,} moves in all. This file goes past that."
            )
            problems.append(suite.document.problem((), message))
            break
        suites.append(suite)
    return suites, problems


def run_cases(
    files: Mapping[str, bytes], only: str | None = None, budget: Budget = UNLIMITED
) -> CaseReport:
    """`only` is the path of one file of cases."""
    suites, problems = read_suites(files if only is None else {only: files[only]})
    results: list[CaseResult] = []
    if suites:
        try:
            content = Content.load(files)
        except FileError as error:
            problems += error.problems
        else:
            results, unrun = _run_suites(suites, content, budget)
            problems += unrun
    passed = sum(result.passed for result in results)
    return CaseReport(passed, len(results) - passed, results, problems)


def slips_in(suite: Suite, content: Content) -> list[Problem]:
    """What can be seen without playing. A case never stops a save, so these are only warnings."""
    problems = []
    for index, case in enumerate(suite.cases):
        try:
            slips = wanted_of(case, list(settings_of(case.plays, content)), content).slips
        except CaseError as error:
            slips = [error]
        for slip in slips:
            failure = _placed(suite.document, index, Mismatch(slip.path, slip.message))
            problems.append(as_problem(suite.document.source.file, case.name, failure))
    return problems


def as_problem(file: str, case_name: str, failure: CaseFailure) -> Problem:
    said = " ".join([f"{failure.field}: {failure.message}", *failure.why])
    message = f"The case {quoted(case_name)} fails. {said}"
    return Problem(file, failure.line, failure.column, "warning", message)


def _run_suites(
    suites: Sequence[Suite], content: Content, budget: Budget
) -> tuple[list[CaseResult], list[Problem]]:
    cases = [(suite.document, *each) for suite in suites for each in enumerate(suite.cases)]
    results: list[CaseResult] = []
    for document, index, case in cases:
        try:
            found = _run_case(case, content, budget)
        except CaseError as error:
            found = [Mismatch(error.path, error.message)]
        except OutOfTimeError:
            message = (
                f"Test cases get {budget.seconds:g} seconds of work, and that ran out here. "
                f"Not run: {len(cases) - len(results):,} of {len(cases):,}. "
                "Use deeds in place of slow moves, or run them all with `puzzlery test`."
            )
            place = document.problem((index,), "")
            return results, [replace(place, severity="warning", message=message)]
        failures = [_placed(document, index, each) for each in found]
        line = document.problem((index,), "").line
        results.append(CaseResult(case.name, document.source.file, line, not failures, failures))
    return results, []


def _run_case(case: Case, content: Content, budget: Budget) -> list[Mismatch]:
    *earlier, last = settings = list(settings_of(case.plays, content))
    wanted = wanted_of(case, settings, content)
    found = [Mismatch(slip.path, slip.message) for slip in wanted.slips]
    found += variant_mismatches(case.expect.variant, last)
    site = ImaginedSite(content, budget)
    for setting in earlier:
        site.play(setting)
    try:
        found += mismatches(wanted, site.play(last))
    except LastMoveRefusedError:
        if case.expect.refused:
            return found
        raise
    except UnfinishedError:
        if wanted.expected or wanted.exhaustive:
            raise
    if case.expect.refused:
        message = "Expected the game to refuse the last move, but it took it."
        found.append(Mismatch(("expect", "refused"), message, True, False))
    return found


def _placed(document: Document, index: int, mismatch: Mismatch) -> CaseFailure:
    path, message, expected, actual, why = mismatch
    place = document.problem((index, *path), "", at_key=True)
    field = about_field(path, "").removesuffix(": ")
    return CaseFailure(place.line, place.column, field, message, expected, actual, list(why))
