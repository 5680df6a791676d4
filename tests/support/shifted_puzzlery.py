"""The `puzzlery` program, with its clock ahead by the seconds in the file that CLOCK_SHIFT names.

Run it by its path. Each worker process then imports it too, before the application.
"""

import datetime as dt
import os
from pathlib import Path

from puzzlery._base import calendar

_SHIFT = Path(os.environ["CLOCK_SHIFT"])
calendar.system_clock = lambda: (
    dt.datetime.now(dt.UTC) + dt.timedelta(seconds=float(_SHIFT.read_text()))
)

if __name__ == "__main__":
    from puzzlery._cli import main

    main()
