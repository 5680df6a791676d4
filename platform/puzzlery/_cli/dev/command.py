"""`puzzlery dev`. It reads no variable of the real site's, so it cannot reach that site."""

import tempfile
from pathlib import Path

import click

from puzzlery._base.db.private import private_postgres
from puzzlery._base.settings import Developing, Settings
from puzzlery._cli.serve import StartUp, until_stopped
from puzzlery._server.address import claimed_address

_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


@click.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
@click.option(
    "--puzzles",
    help="A folder of puzzle files. Default: DIR/puzzles and DIR/fixtures/puzzles.",
    type=_FOLDER,
)
@click.option(
    "--build-dir",
    help="The folder that has the build's index.html. Default: output.dir in puzzmo.json.",
    # The bundler may not have made it yet.
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
)
@click.option("--port", type=click.IntRange(0, 65535), default=8002, help="Default: 8002.")
def dev(folder: Path, puzzles: Path | None, build_dir: Path | None, port: int) -> None:
    """Play a browser game as you write it, on a throw-away site."""
    start_up = StartUp()
    with until_stopped() as stack:
        start_up.listen_for_stop()
        from puzzlery._features.operations.prepare import prepare_site
        from puzzlery._server.server import run_server

        address = stack.enter_context(claimed_address("127.0.0.1", port))
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="puzzlery-dev-")))
        usual = (folder / "puzzles", folder / "fixtures" / "puzzles")
        settings = Settings(
            database_url=stack.enter_context(private_postgres(scratch)),
            content=_blank_content(scratch / "content"),
            rate_limits=False,
            developing=Developing(folder, (puzzles,) if puzzles else usual, build_dir),
        )
        start_up.run(prepare_site(settings))
        welcome = f"Your game is at {address.url}/internal/dev (Ctrl-C stops it)"
        run_server(
            settings,
            address,
            workers=1,
            extensions=["puzzlery._cli.dev.routes:extension"],
            trusted_proxies=[],
            on_listening=lambda: click.echo(welcome),
        )


def _blank_content(folder: Path) -> Path:
    """A site needs one game to open, and the maker's may not load yet."""
    from puzzlery._rules.content.layout import CONFIGS

    (folder / CONFIGS).mkdir(parents=True)
    (folder / CONFIGS / "untitled.json").write_text("{}")
    return folder
