"""What the colours so far say of the answer."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from .._protocol import ToolError
from .lists import fold, is_letters
from .marks import Mark
from .table import Array, Table
from .tools import AssistantRequest, ColouredGuess


@dataclass(frozen=True, slots=True)
class _Source:
    name: str
    field: str


_GREENS = _Source("the green letters", "greens")
_YELLOWS = _Source("the yellow letters", "yellows")
_GREYS = _Source("the grey letters", "greys")


class Clues:
    """Raises ToolError for clues that no string of letters could satisfy together."""

    def __init__(self, request: AssistantRequest, length: int) -> None:
        self._length = length
        self._greens: dict[int, tuple[str, _Source]] = {}
        self._barred: dict[tuple[int, str], _Source] = {}
        self._least: dict[str, tuple[int, _Source]] = {}
        self._most: dict[str, tuple[int, _Source]] = {}
        for number, guess in enumerate(request.guesses, 1):
            self._add_guess(guess, _Source(f"guess {number}", "guesses"))
        self._add_boxes(request)

    @property
    def known(self) -> set[str]:
        """The letters that have been green or yellow."""
        return set(self._least)

    def colour(self, letter: str) -> Mark | None:
        if any(letter == green for green, _ in self._greens.values()):
            return "correct"
        if letter in self._least:
            return "present"
        return "absent" if letter in self._most else None

    def legal(self, table: Table) -> Array:
        """Whether hard mode allows each guess."""
        return self._uses_hints(table.letters, table.alphabet)

    def remaining(self, table: Table) -> Array:
        return self._fitting(table.letters[: len(table.answers)], table.alphabet)

    def others(self, table: Table) -> Array:
        """The allowed guesses that fit, but are not among the answers."""
        first = len(table.answers)
        return first + self._fitting(table.letters[first:], table.alphabet)

    def _fitting(self, letters: Array, alphabet: str) -> Array:
        fits, find = self._uses_hints(letters, alphabet), alphabet.find
        for slot, letter in self._barred:
            fits &= letters[:, slot] != find(letter)
        for letter, (most, _) in self._most.items():
            fits &= (letters == find(letter)).sum(1) <= most
        return np.flatnonzero(fits)

    def _uses_hints(self, letters: Array, alphabet: str) -> Array:
        uses = np.ones(len(letters), bool)
        for slot, (letter, _) in self._greens.items():
            uses &= letters[:, slot] == alphabet.find(letter)
        for letter, (least, _) in self._least.items():
            uses &= (letters == alphabet.find(letter)).sum(1) >= least
        return uses

    def _add_guess(self, guess: ColouredGuess, source: _Source) -> None:
        word = _letters(guess.word, source)
        for count, things in ((len(word), "letters"), (len(guess.marks), "colours")):
            if count != self._length:
                raise ToolError(
                    f"{source.name.capitalize()} needs {self._length} {things}, but has {count}.",
                    source.field,
                )
        tiles = list(zip(word, guess.marks, strict=True))
        shown = Counter(letter for letter, mark in tiles if mark != "absent")
        for slot, (letter, mark) in enumerate(tiles):
            if mark == "correct":
                self._place(slot, letter, source)
            else:
                self._bar(slot, letter, source)
            if mark == "absent":
                self._at_most(letter, shown[letter], source)
            else:
                self._at_least(letter, shown[letter], source)
        self._check_room(source)

    def _add_boxes(self, request: AssistantRequest) -> None:
        shown: Counter[str] = Counter()
        for slot, letter in self._slots(request.greens, _GREENS):
            self._place(slot, letter, _GREENS)
            shown[letter] += 1
        self._check_room(_GREENS)
        for slot, letter in self._slots(request.yellows, _YELLOWS):
            self._bar(slot, letter, _YELLOWS)
            self._at_least(letter, 1, _YELLOWS)
            shown[letter] += 1
        self._check_room(_YELLOWS)
        # Boxes do not say which guess showed what, so each green or yellow may be another copy.
        for letter in _letters(request.greys, _GREYS):
            least, _ = self._least.get(letter, (0, None))
            self._at_most(letter, max(least, shown[letter]), _GREYS)

    def _slots(self, boxes: list[str], source: _Source) -> list[tuple[int, str]]:
        if "".join(boxes[self._length :]).strip():
            raise ToolError(f"Words have only {self._length} slots.", source.field)
        return [
            (slot, letter)
            for slot, box in enumerate(boxes)
            for letter in dict.fromkeys(_letters(box, source))
        ]

    def _place(self, slot: int, letter: str, source: _Source) -> None:
        green, earlier = self._greens.setdefault(slot, (letter, source))
        claim = f"{letter.upper()} is green in slot {slot + 1}"
        if green != letter:
            raise _clash(claim, source, f"so is {green.upper()}", earlier)
        if barred := self._barred.get((slot, letter)):
            raise _clash(claim, source, "is not there", barred)
        self._at_least(letter, sum(letter == own for own, _ in self._greens.values()), source)

    def _bar(self, slot: int, letter: str, source: _Source) -> None:
        if slot in self._greens and self._greens[slot][0] == letter:
            claim = f"{letter.upper()} is not in slot {slot + 1}"
            raise _clash(claim, source, "is green there", self._greens[slot][1])
        self._barred.setdefault((slot, letter), source)

    def _at_least(self, letter: str, count: int, source: _Source) -> None:
        if letter not in self._least or count > self._least[letter][0]:
            self._least[letter] = count, source
        if letter in self._most and count > self._most[letter][0]:
            most, earlier = self._most[letter]
            raise _clash(f"{letter.upper()} {_present(count)}", source, _capped(most), earlier)

    def _at_most(self, letter: str, count: int, source: _Source) -> None:
        if letter not in self._most or count < self._most[letter][0]:
            self._most[letter] = count, source
        if letter in self._least and count < self._least[letter][0]:
            least, earlier = self._least[letter]
            raise _clash(f"{letter.upper()} {_capped(count)}", source, _present(least), earlier)

    def _check_room(self, source: _Source) -> None:
        needed = [letter for letter, (least, _) in self._least.items() for _ in range(least)]
        for green, _ in self._greens.values():
            needed.remove(green)
        seated: dict[int, str] = {}
        for letter in needed:
            tried = set(self._greens)
            if not self._seat(letter, seated, tried):
                rivals = sorted({seated[slot] for slot in tried if slot in seated} - {letter})
                beside = f" beside {', '.join(rivals).upper()}" if rivals else ""
                raise ToolError(
                    f"{letter.upper()} {_present(self._least[letter][0])}, but after "
                    f"{source.name} no slot is left for it{beside}.",
                    source.field,
                )

    def _seat(self, letter: str, seated: dict[int, str], tried: set[int]) -> bool:
        """Finds it a slot, moving others along if that helps."""
        for slot in range(self._length):
            if slot not in tried and (slot, letter) not in self._barred:
                tried.add(slot)
                if slot not in seated or self._seat(seated[slot], seated, tried):
                    seated[slot] = letter
                    return True
        return False


def _letters(text: str, source: _Source) -> str:
    letters = "".join(fold(text).replace(",", " ").split())
    for sign in letters:
        if not is_letters(sign):
            raise ToolError(f"“{sign}” in {source.name} is not a letter.", source.field)
    return letters


def _clash(claim: str, source: _Source, denial: str, earlier: _Source) -> ToolError:
    if source == earlier:
        return ToolError(f"{claim}, but {denial}.", source.field)
    return ToolError(f"{claim} ({source.name}), but {denial} ({earlier.name}).", source.field)


def _present(count: int) -> str:
    return "is in the word" if count == 1 else f"occurs at least {_times(count)}"


def _capped(count: int) -> str:
    return f"occurs only {_times(count)}" if count else "is not in the word"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
