"""One play under the draft, as if it were its player's first. Nothing is stored."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

import puzzlery_expr as expr
from puzzlery._completion.deeds import DeedError, PlayDeeds, read_deeds
from puzzlery._completion.deeds_file import DeedsFile
from puzzlery._completion.effects import Priors
from puzzlery._completion.evaluation import evaluate
from puzzlery._completion.explanation import explain
from puzzlery._content.content import Content, Resolved
from puzzlery._content.layout import address_of, game_of
from puzzlery._content.structs import DeedDeclaration, FrontMatter, VariantChoice
from puzzlery._errors import FileError, InvalidError
from puzzlery._files.document import read_document
from puzzlery._numbers import is_number
from puzzlery._stats.displays import stat_lines
from puzzlery._studio.past import PastPlay
from puzzlery._wire import Deeds


def try_play(
    files: Mapping[str, bytes], path: str, play: PastPlay | None, typed: str
) -> dict[str, Any]:
    """What the template shows."""
    rules = _rules(files, path, play.puzzle.front_matter if play else FrontMatter())
    augmentations = rules.augmentations
    deeds = play.deeds if play else _typed_deeds(typed, augmentations.deeds)
    effects = evaluate(augmentations, deeds, Priors(seconds_since_open=deeds.scope.get("time", 0)))
    return {
        "rules": rules,
        "solved": play.solved if play else True,
        "gone": sorted(play.gone) if play else [],
        "completion": effects.completion("daily"),
        "profile": stat_lines(augmentations.user_stat_displays, effects.user_stats),
        "explanations": explain(effects),
        "board_names": {each.stable_id: each.display_name for each in augmentations.leaderboards},
        "scope": {name: expr.to_text(value) for name, value in effects.scope.items()},
    }


def _rules(files: Mapping[str, bytes], path: str, front_matter: FrontMatter) -> Resolved:
    game, variant, subvariant = address_of(path)
    if path not in files:
        raise InvalidError("This file is to be deleted, so there is nothing to try.", field="path")
    if variant:
        choice = VariantChoice(slug=variant, subvariant_slug=subvariant)
        front_matter = msgspec.structs.replace(front_matter, variant=choice)
    try:
        own = {each: data for each, data in files.items() if game_of(address_of(each)) == game}
        return Content.load(own).resolve(game, front_matter)
    except FileError as error:
        first = error.problems[0]
        message = f"To try the draft, first fix line {first.line} of {first.file}."
        raise InvalidError(message, field="drafts") from None


def _typed_deeds(typed: str, declarations: Sequence[DeedDeclaration]) -> PlayDeeds:
    """Lines of `name: value`, or a list of deeds as a game reports them."""
    try:
        if typed.lstrip().startswith("["):
            return DeedsFile.read(typed.encode(), "deeds.json").deeds(declarations)
        values = read_document(typed.encode(), "deeds.yaml").value if typed.strip() else {}
        if not isinstance(values, dict):
            raise InvalidError("Write one deed a line, such as points: 120.", field="deeds")
        deeds = [{"id": id_, "value": v, "persist": is_number(v)} for id_, v in values.items()]
        kind: Any = Deeds
        return read_deeds(msgspec.convert(deeds, kind), declarations)
    except FileError as error:
        message = f"Line {error.problems[0].line} of the deeds: {error.problems[0].message}"
    except DeedError as error:
        message = error.fault
    except msgspec.ValidationError as error:
        message = f"There are too many deeds, or a name is too long. {error}."
    raise InvalidError(message, field="deeds")
