"""One revision's rules for plays at any time, with the events that were running then."""

import datetime as dt

from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.offerings import event_offerings, offerings


class Rulebook:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._rules: dict[tuple[int, tuple[str, ...]], Resolved] = {}

    def at(self, puzzle: Puzzle, event_time: dt.datetime) -> Resolved:
        runs = self._content.events.running_at(event_time)
        key = puzzle.id, tuple(run.slug for run in runs)
        if key not in self._rules:
            self._rules[key] = self._content.resolve(puzzle.game, puzzle.front_matter, runs)
        return self._rules[key]


def every_form(content: Content, game: str) -> list[Resolved]:
    """The plain game first, then its variants, then the plain game during each of its events."""
    return [*offerings(content, game), *event_offerings(content, game)]
