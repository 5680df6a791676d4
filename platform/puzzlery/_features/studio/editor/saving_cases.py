"""Turning what is in the Try pane into a test case."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from puzzlery._base.errors import FileError, InvalidError
from puzzlery._base.languages import content_json
from puzzlery._base.wire.completions import Deed
from puzzlery._features.studio.editing.saving import etag_of
from puzzlery._features.studio.editor.review import with_drafts
from puzzlery._features.studio.editor.trying import Tried, TriedPlay, prepare
from puzzlery._features.studio.editor.wire import AddedCase, NewCase
from puzzlery._rules.cases.playing import listed_deeds
from puzzlery._rules.cases.setting import CaseError
from puzzlery._rules.cases.writing import case_text, with_case
from puzzlery._rules.content.cases import CasePlay
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.structs import FrontMatter
from puzzlery._rules.evaluation.deeds import PlayDeeds, text_name


def add_case(
    staged: Mapping[str, bytes], new: NewCase, play: TriedPlay | None, now: dt.datetime
) -> AddedCase:
    """The page keeps the result as another draft. `now` is the time on the site's clock."""
    files = with_drafts(staged, new.drafts)
    tried = prepare(files, new, play)
    try:
        # Try loads only one game, but a case runs among them all.
        content = Content.load(files)
        case = case_text(new.name, _case_play(tried, play.event_time if play else now), content)
    except FileError as error:
        first = error.problems[0]
        message = f"To add a case, first fix line {first.line} of {first.file}."
        raise InvalidError(message, field="drafts") from None
    except CaseError as error:
        raise InvalidError(error.message, field="deeds") from None
    path, text = with_case(files, tried.rules.game, case)
    return AddedCase(path, text, etag_of(staged[path]) if path in staged else "")


def _case_play(tried: Tried, at: dt.datetime) -> CasePlay:
    rules = tried.rules
    own = replace(tried.front_matter, variant=None)
    header = content_json(own).decode()
    events = tuple(run.slug for run in tried.runs)
    by_date = tuple(run.slug for run in tried.content.events.running_at(at))
    return CasePlay(
        game=rules.game,
        date=at.date().isoformat(),
        variant="/".join(filter(None, (rules.variant, rules.subvariant))) or None,
        deeds=_written(tried.deeds),
        # The body is left out, since it holds the answer and deeds need none.
        puzzle=None if own == FrontMatter() else f"---\n{header}\n---\n",
        solved=None if tried.deeds.solved else False,
        finished_at=f"{at:%H:%M}",
        events=None if events == by_date else events,
    )


def _written(deeds: PlayDeeds) -> dict[str, Any] | list[Deed]:
    """Values by name, unless that short form would lose a text or change what is persisted."""
    scope = deeds.scope
    texts = {name: text for name in scope if isinstance(text := scope.get(text_name(name)), str)}
    values = {name: scope[name] for name in scope if name not in map(text_name, texts)}
    asked = {deed.id for deed in listed_deeds(values) if deed.persist}
    if not texts and asked == {*deeds.persisted, *map(scope_name, deeds.undeclared)}:
        return values
    return [
        Deed(name, value, texts.get(name), name in deeds.persisted)
        for name, value in values.items()
    ]
