"""Setting up one worker process."""

import gc
import multiprocessing
import os
import pkgutil
import shutil
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from puzzlery._base.settings import Settings
from puzzlery._features.operations.logs import start_logging
from puzzlery._server.signals import when_stopping

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def load_app(
    settings: Settings,
    trusted_proxies: list[str],
    metrics_folder: Path | None,
    extension_names: Sequence[str],
) -> Any:
    start_logging(settings)
    threading.Thread(target=_end_with_parent, args=[metrics_folder], daemon=True).start()
    # By default the garbage collector would walk the whole application every few requests.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    # The main process imports this module too, and the application is slow to import.
    from puzzlery._server.app import create_app, with_middleware
    from puzzlery._server.extension import Extension

    extensions = [Extension(lifespans=[_hearing_stop]), *map(pkgutil.resolve_name, extension_names)]
    app = create_app(settings, metrics_folder=metrics_folder, extensions=extensions)
    gc.freeze()
    return with_middleware(app, trusted_proxies)


@asynccontextmanager
async def _hearing_stop(app: Any) -> AsyncIterator[None]:
    when_stopping(app.state.site.stopping.set)
    yield


def _end_with_parent(metrics_folder: Path | None) -> None:
    """Free the port at once when the main process is killed. PostgreSQL undoes unfinished work."""
    if parent := multiprocessing.parent_process():
        parent.join()
        if metrics_folder:
            shutil.rmtree(metrics_folder, ignore_errors=True)
        os._exit(1)
