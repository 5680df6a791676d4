"""The progress bars of long commands."""

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress


def progress_bars() -> Progress:
    """On stderr, and only if that is a terminal. Use it in `with`, whose end clears the bars."""
    console = Console(stderr=True)
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        # Otherwise what a command prints meanwhile would go to stderr too.
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
