"""`puzzlery eval`: one expression, or a prompt for many."""

import re
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click

import puzzlery_expr as expr
from puzzlery._base.errors import InvalidError
from puzzlery._base.files.text import read_bytes
from puzzlery._rules.evaluation.deeds_file import read_scope

_ASSIGNMENT = re.compile(r"\s*([A-Za-z_$][\w$]*)\s*=(?!=)", re.ASCII)
_GREETING = (
    "Type an expression, or NAME = EXPRESSION to set a name. `this` lists them. Ctrl-D ends."
)


# An expression may begin with a minus sign, which is not a flag.
@click.command(
    "eval", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("source", metavar="[EXPR]", required=False)
@click.option("--scope", "scope_path", type=Path, help="A JSON object of names, or a deeds file.")
@click.option("--explain", is_flag=True, help="Show the value of each part too.")
def evaluate(source: str | None, scope_path: Path | None, explain: bool) -> None:
    """Print an expression's value. With no EXPR, open a prompt."""
    scope = {} if scope_path is None else read_scope(read_bytes(scope_path), str(scope_path))
    if source is None:
        _prompt(scope, explain)
        return
    try:
        click.echo(_answer(source, scope, explain))
    except expr.ExpressionError as error:
        raise InvalidError(_pointed(source, error)) from None


def _prompt(scope: dict[str, Any], explain: bool) -> None:
    typing = sys.stdin.isatty()
    if typing:
        with suppress(ImportError):
            import_module("readline")  # It gives `input` editing and history.
        click.echo(_GREETING)
    while True:
        try:
            line = input("> " if typing else "")
        except EOFError:
            return
        except KeyboardInterrupt:
            click.echo()
            continue
        if line.strip() in ("exit", "quit") and line.strip() not in scope:
            return
        assignment = _ASSIGNMENT.match(line)
        source = line[assignment.end() :].lstrip() if assignment else line
        try:
            if assignment:
                scope[assignment[1]] = expr.compile(source).evaluate(scope)
            elif source.strip():
                click.echo(_answer(source, scope, explain))
        except expr.ExpressionError as error:
            click.echo(f"Error: {_pointed(source, error)}", err=True)


def _answer(source: str, scope: dict[str, Any], explain: bool) -> str:
    for finding in expr.check(source, expr.Type.of(scope)).findings if scope else ():
        if finding.unknown:
            click.echo(f"Warning: {finding.message}", err=True)
    if explain:
        return expr.explain(source, scope)
    return expr.to_text(expr.compile(source).evaluate(scope))


def _pointed(source: str, error: expr.ExpressionError) -> str:
    line = [*source.splitlines(), ""][error.line - 1].replace("\t", " ")
    return f"{error}\n  {line}\n  {'^':>{error.column}}"
