"""Problems as a terminal shows them: the message, the source line and a caret."""

import unicodedata
from collections.abc import Iterable

import click

from puzzlery._base.wire.problems import Problem

_WINDOW = 90
_TAB = "    "


def show_problems(problems: Iterable[Problem], *, err: bool = False) -> None:
    for problem in problems:
        file, line, column = problem.file, problem.line, problem.column
        grade = click.style(problem.severity, fg="red" if problem.severity == "error" else "yellow")
        click.echo(f"{printable(file)}:{line}:{column}: {grade}: {problem.message}", err=err)
        if problem.source_line.strip():
            click.echo(_excerpt(problem), err=err)


def _excerpt(problem: Problem) -> str:
    text, offset = problem.source_line, problem.column - 1
    start = max(0, min(offset - _WINDOW // 2, len(text) - _WINDOW))
    end = start + _WINDOW
    before = ("…" if start else "") + printable(text[start:offset])
    after = printable(text[offset:end]) + ("…" if end < len(text) else "")
    margin = f"{problem.line:>5}"
    return f"{margin} | {before}{after}\n{' ' * len(margin)} | {' ' * _width(before)}^"


def printable(text: str) -> str:
    """A file's control characters must not reach the terminal."""
    return "".join(
        c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text.replace("\t", _TAB)
    )


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
        if unicodedata.category(c) not in {"Mn", "Me"}
    )
