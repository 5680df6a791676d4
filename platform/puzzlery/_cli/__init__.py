"""The `puzzlery` command."""

from importlib import import_module
from typing import Any

import click

from puzzlery._cli.problems import show_problems
from puzzlery._errors import FileError, PuzzleryError

# Each command's module is imported only when it runs, so that quick commands start quickly.
_COMMANDS = {
    "add": "add:add",
    "check": "check:check",
    "deploy": "release:deploy",
    "eval": "evaluate:evaluate",
    "generate": "generate:generate",
    "grant": "people:grant",
    "import-plays": "import_plays:import_plays",
    "init": "init:init",
    "push": "release:push",
    "reset-password": "people:reset_password",
    "serve": "serve:serve",
    "token": "people:token",
    "try": "trial:trial",
}


class _Puzzlery(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, name = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FileError as error:
            show_problems(error.problems, err=True)
            ctx.exit(1)
        except PuzzleryError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Puzzlery, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="puzzlery")
def main() -> None:
    """Host a daily puzzle site, and work on its content."""
