"""The site's word lists: the built-in ones, as its designers have amended them."""

import threading
from collections.abc import Sequence
from typing import Any

from puzzlery._base.db.pool import Database
from puzzlery._base.wire.words import ReviewedWord
from puzzlery._catalog.dictionaries import store
from puzzlery_games import WordList, word_list


class Edition:
    """The lists at one moment. Each is built when first asked for, so ask in a thread."""

    def __init__(self, number: int, decided: Sequence[ReviewedWord]) -> None:
        self.number = number
        self._decided = decided
        self._lists: dict[str, WordList] = {}
        self._building = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        """For a worker process, which builds its own lists."""
        return Edition, (self.number, self._decided)

    def __call__(self, name: str) -> WordList:
        if name not in self._lists:
            built_in = word_list(name)
            with self._building:
                if name not in self._lists:
                    added, removed = self._words(name, "accept"), self._words(name, "reject")
                    self._lists[name] = built_in.amended(added, removed)
        return self._lists[name]

    def search(self, name: str, letters: str) -> list[str]:
        """Listed or decided words: the word itself, those that begin so, then the rest."""
        words = (*word_list(name).accepted(), *self._words(name, "accept", "reject"))
        found = {word for word in words if letters in word}
        return sorted(found, key=lambda word: (not word.startswith(letters), word))

    def _words(self, name: str, *decisions: str) -> list[str]:
        return [e.word for e in self._decided if e.list == name and e.decision in decisions]


class Dictionaries:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._edition = Edition(0, ())

    async def current(self) -> Edition:
        """One small read finds out whether any server has taken a decision since."""
        async with self._database.connection() as connection:
            number = await store.edition(connection)
            if number > self._edition.number:
                edition = Edition(number, await store.decided(connection))
                self._edition = max(self._edition, edition, key=lambda each: each.number)
        return self._edition
