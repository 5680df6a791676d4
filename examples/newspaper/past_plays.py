"""Prints plays.csv with its dates moved to end yesterday, so that its streaks are still alive."""

import datetime as dt
import os
import re
from pathlib import Path
from zoneinfo import ZoneInfo

DATE = re.compile(r"\d{4}-\d\d-\d\d")


def days_ago(days: int, timezone: str) -> dt.date:
    return dt.datetime.now(ZoneInfo(timezone)).date() - dt.timedelta(days=days)


def plays_ending(last: dt.date) -> str:
    text = Path(__file__).with_name("plays.csv").read_text(encoding="utf-8")
    shift = last - dt.date.fromisoformat(max(DATE.findall(text)))
    return DATE.sub(lambda found: str(dt.date.fromisoformat(found[0]) + shift), text)


if __name__ == "__main__":
    print(plays_ending(days_ago(1, os.environ.get("PUZZLERY_TIMEZONE", "UTC"))), end="")
