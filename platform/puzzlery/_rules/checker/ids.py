"""Ids that are malformed, that clash, or that disable nothing."""

import re
from collections.abc import Collection, Iterator

from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._rules.checker.findings import Finding, fields_of
from puzzlery._rules.checker.scopes import is_name
from puzzlery._rules.checker.survey import OUR_NAMES, Survey
from puzzlery._rules.content import structs
from puzzlery._rules.content.layout import Address
from puzzlery._rules.content.names import SLUG, scope_name
from puzzlery._rules.content.site import EVERY_GAME, SITE_PREFIX, is_site_wide

_KEY_FIELDS = ("stableID", "displayID", "id", "deedID")
_BOARD_ID = re.compile(rf"game-({SLUG.pattern}):.+")
_UNFIT_FOR_URL = frozenset(" /\\?#%")
_RESERVED = OUR_NAMES | {"true", "false", "null", "undefined", "this"}


def check_id(
    entry: structs.Entry, taken: dict[str, str], inherited: Collection[str] | None
) -> Iterator[Finding]:
    """Adds the id to `taken`. `inherited` is None if a layer beneath could not be read."""
    if entry.key is None:
        if entry.disabled or isinstance(entry, structs.PersistedDeed):
            purpose = "the entry to disable" if entry.disabled else "the deed to keep"
            yield Finding((), f'Add a "stableID" that names {purpose}.')
        return
    key, path = str(entry.key), (key_field(entry),)
    is_deed = isinstance(entry, structs.DeedDeclaration | structs.PersistedDeed)
    name = scope_name(key)
    folded = name if is_deed else name.casefold()
    if unfit := next((c for c in key if c in _UNFIT_FOR_URL or not c.isprintable()), None):
        what = "a space" if unfit == " " else quoted(unfit)
        yield Finding(path, f"An id cannot hold {what}, as it goes in web addresses. Use a hyphen.")
    elif (twin := taken.get(folded)) == key:
        yield Finding(path, f"An entry above already has the id {quoted(key)}. Change one of them.")
    elif twin and is_deed:
        yield Finding(path, f"This and {quoted(twin)} are both `{name}` in expressions. Keep one.")
    elif twin:
        yield Finding(
            path, f"This is easily taken for {quoted(twin)} above. Rename one.", "warning"
        )
    elif entry.disabled and inherited is not None and key not in inherited:
        advice = suggest(key, inherited) if inherited else "It only keeps this entry switched off."
        message = f"This disables nothing: no inherited entry has the id {quoted(key)}."
        yield Finding(path, f"{message} {advice}", "warning")
    elif is_deed and (name in _RESERVED or not is_name(name)):
        why = "already has a meaning there" if name in _RESERVED else "is not a name"
        message = f"Expressions may not reach this deed, because `{name}` {why}."
        yield Finding(path, f'{message} Use an id like "words-found".', "warning")
    taken[folded] = key


def key_field(entry: structs.Entry) -> str:
    fields = fields_of(entry)
    return next(name for name in _KEY_FIELDS if fields.get(name) is not None)


def check_board_id(
    board: structs.Leaderboard, game: str, address: Address | None, survey: Survey
) -> Iterator[Finding]:
    """A puzzle has no `address`."""
    path = ("stableID",)
    site_wide = {each.stable_id for each in survey.site.layer.leaderboards}
    if game == EVERY_GAME or (board.stable_id in site_wide and is_site_wide(board.stable_id)):
        if not re.fullmatch(f"{SITE_PREFIX}.+", board.stable_id):
            example = quoted(SITE_PREFIX + (board.stable_id.split(":", 1)[-1] or "points"))
            yield Finding(
                path, f"A site-wide board's id has the form site:<name>. Write {example}."
            )
        return
    match = _BOARD_ID.fullmatch(board.stable_id)
    example = quoted(f"game-{game}:{board.stable_id.split(':', 1)[-1] or 'points'}")
    if match is None:
        yield Finding(path, f"A board's id has the form game-<slug>:<name>. Write {example}.")
        return
    owner, first = survey.boards.get(board.stable_id, [(address, board)])[0]
    if owner and owner.game != game and not board.disabled:
        message = f"The game {quoted(owner.game)} already has this board"
        yield Finding(path, f"{message}, and their scores would mix. Write {example}.")
    elif match[1] != game:
        message = f"This names the game {quoted(match[1])}, not {quoted(game)}."
        yield Finding(path, f"{message} Did you mean {example}?", "warning")
    elif owner and owner != address and not board.disabled:
        where = f"the variant {quoted(owner.variant)}" if owner.variant else "the game's config"
        theirs = _ranking(first)
        for field, value in _ranking(board).items():
            if value != theirs[field]:
                message = f"This board's {field} is {value} here, but {theirs[field]} in {where}."
                yield Finding((field,), f"{message} Match it, or use a new stableID.", "warning")


def _ranking(board: structs.Leaderboard) -> dict[str, str]:
    return {
        "order": board.order,
        "rotation": board.rotation or "Daily",
        "scoreTechnique": board.score_technique or "the best entry",
    }
