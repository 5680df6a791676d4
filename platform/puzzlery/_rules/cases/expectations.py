"""A case's `expect`, as a list of single expectations with ids that exist."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from puzzlery._base.files.source import FieldPath
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._base.languages import languages
from puzzlery._rules.cases.setting import CaseError, Setting
from puzzlery._rules.cases.subjects import BADGES, SUBJECTS, Subject
from puzzlery._rules.content.cases import Case
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.offerings import every_form


class Expected(NamedTuple):
    subject: Subject
    id: str
    # None is nothing, and True is anything.
    value: Any
    path: FieldPath


class Wanted(NamedTuple):
    expected: list[Expected]
    # Those given as a list, of which the play must have nothing else.
    exhaustive: list[Subject]
    slips: list[CaseError]
    language: str


def wanted_of(case: Case, settings: Sequence[Setting], content: Content) -> Wanted:
    """An id may be of any form of the last game, since a case may expect that it has no effect."""
    expect = case.expect
    written = msgspec.to_builtins(expect)
    game = settings[-1].play.game
    forms = [*every_form(content, game), *(s.rules for s in settings if s.play.game == game)]
    wanted = Wanted([], [], [], case.language)
    if case.language not in languages():
        message = f"The site has no such language. {suggest(case.language, languages())}"
        wanted.slips.append(CaseError(("language",), message))
    for subject in (each for each in SUBJECTS if each.name in written):
        if not isinstance(given := written[subject.name], dict):
            wanted.exhaustive.append(subject)
        rules = subject.rules
        known = list(dict.fromkeys(id_ for f in forms for id_, _ in rules(f))) if rules else None
        for place, id_, value in _entries(given):
            path = ("expect", subject.name, place)
            if known is None:
                wanted.expected.append(Expected(subject, scope_name(id_), value, path))
            elif whole := _whole_id(subject, id_, known):
                value = None if value is False else value
                wanted.expected.append(Expected(subject, whole, value, path))
            else:
                message = f"{game} has no {subject.noun} {quoted(id_)}. {suggest(id_, known)}"
                wanted.slips.append(CaseError(path, message))
    is_empty = expect.refused is None and expect.variant is None
    if is_empty and not (wanted.expected or wanted.exhaustive or wanted.slips):
        wanted.slips.append(CaseError(("expect",), "This case expects nothing, so it cannot fail."))
    if expect.refused is not None and settings[-1].play.moves is None:
        wanted.slips.append(CaseError(("expect", "refused"), "The last play has no moves."))
    elif expect.refused and (wanted.expected or wanted.exhaustive):
        message = "A play whose last move is refused has no results. Expect only this."
        wanted.slips.append(CaseError(("expect", "refused"), message))
    return wanted


def _entries(given: Any) -> Iterator[tuple[str | int, str, Any]]:
    if isinstance(given, dict):
        return ((id_, id_, value) for id_, value in given.items())
    return ((place, id_, True) for place, id_ in enumerate(given))


def _whole_id(subject: Subject, id_: str, known: Sequence[str]) -> str | None:
    """An achievement may be written without the game in front of it."""
    if id_ in known:
        return id_
    alike = [each for each in known if subject is BADGES and each.endswith(f":{id_}")]
    return alike[0] if len(alike) == 1 else None
