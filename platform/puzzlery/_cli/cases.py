"""`puzzlery test`"""

from pathlib import Path

import click
import msgspec
from msgspec.structs import replace

from puzzlery._base.files.text import read_bytes
from puzzlery._base.languages import english_json
from puzzlery._base.wire.cases import CaseReport, CaseResult
from puzzlery._cli.problems import printable, show_problems
from puzzlery._rules.cases.suites import run_cases
from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.case_files import TESTS, almost_case_files, is_case_file
from puzzlery._rules.content.folder import read_folder


@click.command("test")
@click.argument("folder", metavar="DIR", type=Path)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def run_tests(folder: Path, as_json: bool) -> None:
    """Run a content folder's test cases, with no database.

    Exits 1 if a case fails, or if the content has an error.
    """
    files = read_folder(folder)
    # A file with a misspelt `plays` or `expect` is not content, but must not pass in silence.
    files |= {f"{TESTS}/{file.name}": read_bytes(file) for file in almost_case_files(folder)}
    report = _in_folder(_run(files), folder)
    if as_json:
        click.echo(msgspec.json.format(english_json(report)).decode())
    else:
        show_problems(report.problems)
        for case in report.cases:
            if not case.passed:
                click.echo("\n".join(map(printable, _lines(case))) + "\n")
        click.echo(_summary(report))
    click.get_current_context().exit(1 if report.failed or report.problems else 0)


def _run(files: dict[str, bytes]) -> CaseReport:
    rules = {path: data for path, data in files.items() if not is_case_file(path)}
    if errors := [problem for problem in check_content(rules) if problem.severity == "error"]:
        return CaseReport(0, 0, [], errors)
    return run_cases(files)


def _in_folder(report: CaseReport, folder: Path) -> CaseReport:
    def path(file: str) -> str:
        return click.format_filename(folder / file)

    return replace(
        report,
        cases=[replace(case, file=path(case.file)) for case in report.cases],
        problems=[problem.in_file(path(problem.file)) for problem in report.problems],
    )


def _lines(case: CaseResult) -> list[str]:
    lines = [f"{case.file}:{case.line}: failed: {case.name}"]
    for failure in case.failures:
        lines.append(f"  line {failure.line}, {failure.field}: {failure.message}")
        lines += [f"    {reason}" for reason in failure.why]
    return lines


def _summary(report: CaseReport) -> str:
    if report.cases:
        unread = " Some files could not be run." if report.problems else ""
        return f"{report.passed:,} passed, {report.failed:,} failed.{unread}"
    if report.problems:
        return "No case was run."
    return f"There are no cases. Write some in {TESTS}/<name>.yaml."
