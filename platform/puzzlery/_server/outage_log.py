"""Logging why requests get 503, without a line for each of thousands."""

import logging
from time import monotonic

REPEAT_SECONDS = 10

_log = logging.getLogger(__name__)


class OutageLog:
    def __init__(self) -> None:
        self._logged_at: dict[str, float] = {}

    def note(self, cause: str) -> None:
        """A new cause is logged at once, and one that goes on is logged again now and then."""
        now = monotonic()
        self._logged_at = {
            each: at for each, at in self._logged_at.items() if now - at < REPEAT_SECONDS
        }
        if cause not in self._logged_at:
            self._logged_at[cause] = now
            _log.warning("Requests are getting 503. %s", cause)
