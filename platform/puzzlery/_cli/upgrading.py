"""Showing a host how far the database's upgrade has got."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import click

from puzzlery._base.db.migrate import OnStep, Step
from puzzlery._base.progress import progress_bars


def _to_stderr(line: str) -> None:
    click.echo(line, err=True)


@contextmanager
def upgrade_progress(
    tell: Callable[[str], None] = _to_stderr,
    meanwhile: AbstractContextManager[object] | None = None,
) -> Iterator[OnStep]:
    """A bar on a terminal, and otherwise a line for each step.

    If there is nothing to upgrade, nothing is shown and `meanwhile` is never entered.
    """
    began: float | None = None
    bars = progress_bars()
    task = bars.add_task("Upgrading")

    def on_step(step: Step) -> None:
        nonlocal began
        if began is None:
            began = time.monotonic()
            if meanwhile is not None:
                stack.enter_context(meanwhile)
            tell("Upgrading the database. If this is stopped, the database stays as it was.")
            if sys.stderr.isatty():
                stack.enter_context(bars)
        if sys.stderr.isatty():
            done = max(0, step.number - 1)
            bars.update(task, description=step.name, completed=done, total=step.total)
        else:
            seconds = time.monotonic() - began
            tell(f"Upgrade step {step.number} of {step.total}, at {seconds:.1f} s: {step.name}")

    with ExitStack() as stack:
        yield on_step
    if began is not None:
        tell(f"The database is upgraded, after {time.monotonic() - began:.1f} s.")
