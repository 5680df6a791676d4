"""The `puzzlery` command."""

from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

import click

from puzzlery._base.errors import FileError, PuzzleryError, UnavailableError
from puzzlery._base.files.text import decode_text, read_bytes
from puzzlery._cli.problems import show_problems

# Each command's module is imported only when it runs, so that quick commands start quickly.
_COMMANDS = {
    "add": "add:add",
    "add-game": "add_game:add_game",
    "backfill": "backfill:backfill",
    "backtest": "backtest:backtest",
    "backup": "backup:backup",
    "check": "check:check",
    "demo": "demo.command:demo",
    "deploy": "release:deploy",
    "dev": "dev.command:dev",
    "eval": "evaluate:evaluate",
    "export": "query:export",
    "generate": "generate:generate",
    "grant": "people:grant",
    "history": "history:history",
    "import-plays": "import_plays:import_plays",
    "init": "init:init",
    "pull": "release:pull",
    "push": "release:push",
    "query": "query:query",
    "reset-password": "people:reset_password",
    "restore": "backup:restore",
    "rollback": "release:rollback",
    "serve": "serve:serve",
    "test": "cases:run_tests",
    "token": "people:token",
    "try": "trial:trial",
    "verify": "verify:verify",
    "webhooks": "webhooks:webhooks",
    "withdraw": "add:withdraw",
    "words": "words:words",
}
_GAMES_COMMANDS = "puzzlery.commands"
_MAX_GAME_FILE_BYTES = 64 * 1024 * 1024


class _Host:
    """What a game's command gets from `click.pass_obj`."""

    def read_text(self, path: str | Path) -> str:
        return decode_text(read_bytes(Path(path), _MAX_GAME_FILE_BYTES), str(path))


def _games_command(point: EntryPoint) -> click.Command:
    """One that does not load says so when it is run, and leaves `--help` working."""
    try:
        command: click.Command = point.load()
    except Exception as error:
        message = f"This command ({point.value}) does not load: {error!r}"

        def refuse() -> None:
            raise PuzzleryError(message)

        return click.Command(point.name, callback=refuse, help=message)
    return command


class _Puzzlery(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*_COMMANDS, *entry_points(group=_GAMES_COMMANDS).names})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = None
        if cmd_name in _COMMANDS:
            module, name = _COMMANDS[cmd_name].split(":")
            command = getattr(import_module(f"{__name__}.{module}"), name)
        elif points := entry_points(group=_GAMES_COMMANDS, name=cmd_name):
            command, ctx.obj = _games_command(points[cmd_name]), _Host()
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FileError as error:
            show_problems(error.problems, err=True)
            ctx.exit(1)
        except UnavailableError as error:
            raise click.ClickException(error.for_host()) from None
        except PuzzleryError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Puzzlery, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="puzzlery")
def main() -> None:
    """Host a daily puzzle site, and work on its content."""
