from pathlib import Path
from typing import Any

import click

import puzzlery_expr as expr
from puzzlery._completion.deeds_file import read_scope
from puzzlery._errors import InvalidError
from puzzlery._files.text import read_bytes


# An expression may begin with a minus sign, which is not a flag.
@click.command(
    "eval", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("source", metavar="EXPR")
@click.option("--scope", "scope_path", type=Path, help="A JSON object of names, or a deeds file.")
def evaluate(source: str, scope_path: Path | None) -> None:
    """Print an expression's value."""
    scope: dict[str, Any] = {}
    if scope_path is not None:
        scope = read_scope(read_bytes(scope_path), str(scope_path))
    try:
        click.echo(expr.to_text(expr.compile(source).evaluate(scope)))
    except expr.ExpressionError as error:
        raise InvalidError(f"line {error.line}, column {error.column}: {error.message}") from None
