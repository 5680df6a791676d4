"""Which deeds a file has, and where they do not match what each game's rules expect."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from puzzlery._base.files.limits import MAX_PROBLEMS
from puzzlery._base.files.spelling import quoted
from puzzlery._base.wire.completions import Deed
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.checker.known_deeds import ALWAYS_KNOWN
from puzzlery._rules.checker.near_misses import near_miss
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import reads_of
from puzzlery._rules.content.sections import LEADERBOARDS, SECTIONS
from puzzlery._rules.content.structs import Augmentations
from puzzlery._rules.evaluation.deeds import PlayDeeds


@dataclass
class _Seen:
    """One game's deeds in the file, by id as it is written."""

    first_line: int
    first_lines: dict[str, int] = field(default_factory=dict)
    plays: Counter[str] = field(default_factory=Counter)
    # Those that asked to be persisted and cannot be.
    unkept: set[str] = field(default_factory=set)
    # As expressions spell them, with their texts.
    names: set[str] = field(default_factory=set)


class Census:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._games: dict[str, _Seen] = {}

    def add(self, line: int, game: str, written: Sequence[Deed], read: PlayDeeds) -> None:
        seen = self._games.get(game) or self._games.setdefault(game, _Seen(line))
        for id_ in {deed.id for deed in written if deed.value is not None}:
            seen.first_lines.setdefault(id_, line)
            seen.plays[id_] += 1
        seen.unkept.update(read.undeclared)
        seen.names.update(read.scope)

    def warnings(self, file: str) -> list[Problem]:
        found = (each for game, seen in self._games.items() for each in self._doubts(game, seen))
        return [
            Problem(file, line, 1, "warning", message)
            for line, message in sorted(islice(found, MAX_PROBLEMS))
        ]

    def _doubts(self, game: str, seen: _Seen) -> Iterator[tuple[int, str]]:
        resolved = self._content.resolve(game)
        rules = resolved.augmentations
        declared = any(layer.deeds for layer in _layers(self._content, game))
        known = known_deeds(self._content, game)
        for id_, line in seen.first_lines.items():
            name, deed = scope_name(id_), f"The deed {quoted(id_)}"
            count = f"Plays that have it: {seen.plays[id_]:,}."
            if name not in known and (meant := near_miss(name, known)):
                advice = f"Did you mean {quoted(known[meant])}?"
                yield line, f"{deed} is not one that {game} knows. {advice} {count}"
            elif id_ in seen.unkept:
                yield line, f"{deed} will be wiped, because {game} does not declare it. {count}"
            elif name not in known and declared:
                yield line, f"{deed} is not one that {game} declares or reads. {count}"

        derived = (entry for entry in rules.persisted_deeds if entry.value_exp or entry.stable_id)
        worked_out = {scope_name(entry.key or "") for entry in derived}
        constants = resolved.names.keys() | self._content.events.name_types.keys()
        given = seen.names | worked_out | constants
        for name, readers in _readers(rules).items():
            if name not in given and name.removesuffix("Text") not in worked_out and readers:
                lack = f"No play of {game} in this file has {quoted(known[name])}"
                yield seen.first_line, f"{lack}, which is read by {', '.join(sorted(readers))}."


def known_deeds(content: Content, game: str) -> dict[str, str]:
    """The ids of the deeds that a game declares or reads, by their names in expressions."""
    layers = _layers(content, game)
    declared = {scope_name(deed.id): deed.id for layer in layers for deed in layer.deeds}
    read = (name for layer in layers for name in _readers(layer))
    return {name: name for name in (*ALWAYS_KNOWN, *read)} | declared


def _layers(content: Content, game: str) -> list[Augmentations]:
    variants = (one.augmentations for at, one in content.variants.items() if at.game == game)
    return [content.resolve(game).augmentations, *variants]


def _readers(rules: Augmentations) -> dict[str, set[str]]:
    """For each deed that a rule reads, the ids of the boards and stats among those rules."""
    readers: dict[str, set[str]] = defaultdict(set)
    for section in (section for section in SECTIONS if section.deeds_under is not None):
        for entry in section.entries(rules):
            under = section.deeds_under or ()
            paths = (path for path in reads_of(entry, section) if path[: len(under)] == under)
            names = {path[len(under)] for path in paths if path != under}
            names -= {"$play", "$player", "$today"}
            # A board that is fed only after the finish gets nothing from any import.
            counts = not entry.post_completion if section is LEADERBOARDS else bool(section.values)
            for name in (name for name in names if not section.has_name(name)):
                readers[name] |= {str(entry.key)} if counts else set()
    return readers
