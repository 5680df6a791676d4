"""Any release's `puzzlery`, with its clocks ahead by the seconds in the file named by CLOCK_SHIFT.

Each worker process imports this too, before the application.
"""

import datetime as dt
import importlib
import importlib.util
import os
import time
from pathlib import Path
from types import SimpleNamespace
from typing import Any

_SHIFT = Path(os.environ["CLOCK_SHIFT"])
# Release 0.1 has no `_base`.
_FOLDER = "_base" if importlib.util.find_spec("puzzlery._base") else "_dailies"


def _seconds_ahead() -> float:
    return float(_SHIFT.read_text())


calendar: Any = importlib.import_module(f"puzzlery.{_FOLDER}.calendar")
calendar.system_clock = lambda: dt.datetime.now(dt.UTC) + dt.timedelta(seconds=_seconds_ahead())
# A play's time is checked against the machine's uptime, so that has to move too.
calendar.time = SimpleNamespace(monotonic=lambda: time.monotonic() + _seconds_ahead())

if __name__ == "__main__":
    from puzzlery._cli import main

    main()
