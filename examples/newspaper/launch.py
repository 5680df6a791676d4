"""Starts an invented paper and its puzzle site, by the steps of docs/publishers/launching.md.

Both are thrown away when it stops.
"""

import json
import logging
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE
from threading import Thread
from zoneinfo import available_timezones

import click
from paper import HERE, paper_server
from past_plays import days_ago, plays_ending

PUZZLERY = sys.executable, "-m", "puzzlery"


def environment(folder: Path, paper: str, port: int, timezone: str) -> dict[str, str]:
    # Settings that are already there could point these commands at a real site.
    ours = "PUZZLERY_", "DATABASE_URL"
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {
        "PUZZLERY_DATA": str(folder / "data"),
        "PUZZLERY_CONTENT": str(folder / "content"),
        "PUZZLERY_TIMEZONE": timezone,
        "PUZZLERY_PORT": str(port),
        "PUZZLERY_PUBLIC_URL": f"http://127.0.0.1:{port}/puzzles",
        "PUZZLERY_ORIGINS": paper,
        "PUZZLERY_HANDOFF_SECRET": secrets.token_hex(32),
        "PUZZLERY_LOGIN_URL": f"{paper}/login",
        "PUZZLERY_PASSWORDS": "off",
        "PUZZLERY_ARCHIVE_DAYS": "0",
        "PUZZLERY_LOG_FORMAT": "text",
    }


def copy_content(folder: Path, paper: str) -> None:
    """Its links lead to the paper, which may be on another port."""
    site = shutil.copytree(HERE / "content", folder / "content") / "site.json"
    site.write_bytes(site.read_bytes().replace(b"http://localhost:8100", paper.encode()))


def run(env: dict[str, str], *arguments: object) -> str:
    command = [*PUZZLERY, *map(str, arguments)]
    process = subprocess.Popen(command, env=env, stdout=PIPE, stderr=PIPE, text=True)
    try:
        output, errors = process.communicate()
    finally:
        # After Ctrl-C, `subprocess.run` would kill the command before it had stopped PostgreSQL.
        process.wait()
    if process.returncode:
        raise click.ClickException(f"`puzzlery {arguments[0]}` failed.\n{errors}{output}")
    return output


@contextmanager
def serving(env: dict[str, str]) -> Iterator[None]:
    """Returns once the site answers, and passes on all that it prints."""
    command = [*PUZZLERY, "serve"]
    with subprocess.Popen(command, env=env, stdout=PIPE, text=True) as site:
        assert site.stdout
        try:
            for line in site.stdout:
                click.echo(line, nl=False)
                if "is serving at" in line:
                    break
            else:
                raise click.ClickException("The puzzle site did not start.")
            Thread(target=sys.stdout.writelines, args=[site.stdout], daemon=True).start()
            yield
        finally:
            site.terminate()
            site.wait()


@click.command(help=__doc__)
@click.option("--port", type=click.IntRange(1, 65535), default=8100, help="The paper's port.")
@click.option("--puzzles-port", type=click.IntRange(1, 65535), default=8101, help="The site's.")
@click.option("--timezone", default="UTC", help="Where the day changes, such as Europe/London.")
def launch(port: int, puzzles_port: int, timezone: str) -> None:
    if timezone not in available_timezones():
        raise click.BadParameter("Give a name such as Europe/London.", param_hint="--timezone")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    # To a browser, localhost and 127.0.0.1 are two sites, which share no cookies.
    paper = f"http://localhost:{port}"
    with suppress(KeyboardInterrupt), tempfile.TemporaryDirectory(prefix="lantern-") as name:
        folder = Path(name)
        env = environment(folder, paper, puzzles_port, timezone)
        click.echo("Setting up the puzzle site...")
        copy_content(folder, paper)
        for file, days in (("harbour.xd", 0), ("marsh.xd", 7)):
            date = days_ago(days, timezone)
            run(env, "add", "crossword", HERE / "crosswords" / file, "--date", date)
        (folder / "plays.csv").write_text(plays_ending(days_ago(1, timezone)), encoding="utf-8")
        run(env, "import-plays", folder / "plays.csv")
        webhook = json.loads(run(env, "webhooks", "add", f"{paper}/hooks/puzzles", "--json"))
        settings = env | {"WEBHOOK_SECRET": webhook["secret"]}
        with paper_server(settings, port) as server, serving(env):
            click.echo(f"\nOpen the paper at {paper}")
            server.serve_forever()


if __name__ == "__main__":
    launch()
