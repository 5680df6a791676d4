"""From raw entries to a sorted list, with a reason for each that is left out."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from puzzlery._base.files.tables import tidy
from puzzlery._catalog.dictionaries.alphabets import Alphabet
from puzzlery._catalog.dictionaries.raw_lists import Entry


class Dropped(NamedTuple):
    entry: Entry
    reason: str
    detail: str = ""

    def __str__(self) -> str:
        file, line, text = self.entry
        return f"{file}:{line}: {self.reason}: {text.strip()[:60]!r}{self.detail}"


@dataclass(frozen=True, kw_only=True)
class Cleaner:
    alphabet: Alphabet
    shortest: int
    longest: int
    drop_names: bool

    def clean(self, entries: Iterable[Entry]) -> tuple[list[str], list[Dropped]]:
        kept: dict[str, Entry] = {}
        dropped = []
        for entry in entries:
            word = self.alphabet.fold(entry.text)
            if flaw := self._flaw(entry, word):
                dropped.append(flaw)
            elif first := kept.get(word):
                dropped.append(Dropped(entry, "duplicate", f" is at {first.file}:{first.line}"))
            else:
                kept[word] = entry
        return sorted(kept), dropped

    def _flaw(self, entry: Entry, word: str) -> Dropped | None:
        if stranger := self.alphabet.foreign(word):
            return Dropped(entry, "foreign character", f" has {stranger!r} (U+{ord(stranger):04X})")
        if len(word) < self.shortest:
            return Dropped(entry, "too short")
        if len(word) > self.longest:
            return Dropped(entry, "too long")
        written = tidy(entry.text)
        if self.drop_names and written[0].isupper() and not written.isupper():
            return Dropped(entry, "proper name")
        return None
