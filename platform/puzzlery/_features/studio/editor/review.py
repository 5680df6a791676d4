"""The checker's view of a draft: each problem in its place, and the names that can be used."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import read_document
from puzzlery._base.files.source import FieldPath, Node, about_field
from puzzlery._base.games import settings_schema
from puzzlery._base.wire.problems import Problem
from puzzlery._features.studio.editor.wire import DeedName, Fix, Names, Remark, Review, SettingName
from puzzlery._rules.checker.checks import Checker
from puzzlery._rules.checker.constants import name_types
from puzzlery._rules.checker.known_deeds import ALWAYS_KNOWN
from puzzlery._rules.checker.settings import described
from puzzlery._rules.checker.survey import Survey
from puzzlery._rules.content.assets import is_asset
from puzzlery._rules.content.layout import ACHIEVEMENTS, Address, Annex, address_of
from puzzlery._rules.content.merge import merge
from puzzlery._rules.content.names import best_name, scope_name
from puzzlery._rules.content.page_files import is_page
from puzzlery._rules.content.structs import DeedDeclaration

_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|[\w$]+(?:-[\w$]+)*|.?')
_WORD = re.compile(r"[\w$]+")
_MEANT_TEXT = re.compile(r'Did you mean "([^"\\…]+)"\?')
_MEANT_NAME = re.compile(r"(?:Did you mean|Write|In an expression, write) `([\w$.]+)`[?.]")
_SUBTRACTION = re.compile(r"`([\w$-]+)` is read as a subtraction")


def with_drafts(files: Mapping[str, bytes], drafts: Mapping[str, str | None]) -> dict[str, bytes]:
    kept = {path: data for path, data in files.items() if path not in drafts}
    return kept | {path: text.encode() for path, text in drafts.items() if text is not None}


def review(files: Mapping[str, bytes], path: str, text: str, game: str | None = None) -> Review:
    """`text` is the open file's, as the page has it. `game` is the one chosen for an event."""
    address = address_of(path)
    checker = Checker(files)
    root = None
    with suppress(FileError):
        root = None if is_asset(path) or is_page(path) else read_document(text.encode(), path).root
    here = checker.check_file(path) if path in files else []
    remarks = [_remark(problem, text, root) for problem in here]
    remarks += [
        Remark(other, problem.line, problem.severity, problem.message)
        for other in sorted(files.keys() - {path})
        for problem in checker.check_file(other)
        if problem.severity == "error"
    ]
    return Review(remarks, root.data() if root else None, _names(checker.survey, address, game))


def _remark(problem: Problem, text: str, root: Node | None) -> Remark:
    above = text.split("\n")[: problem.line - 1]
    start = min(sum(len(line) + 1 for line in above) + problem.column - 1, len(text))
    token = next(_TOKEN.finditer(text, start))
    field = _field_at(root, start) if root else ()
    fix = _fix(problem.message, text, token) if field else None
    return Remark(
        problem.file,
        problem.line,
        problem.severity,
        problem.message.removeprefix(about_field(field, "")),
        _utf16_offset(text, start),
        _utf16_offset(text, token.end()),
        field,
        fix,
    )


def _field_at(node: Node, offset: int) -> FieldPath:
    if isinstance(node.value, dict):
        for key, child in node.value.items():
            if node.key_starts[key] <= offset < child.end:
                return (key, *_field_at(child, offset))
    elif isinstance(node.value, list):
        for index, child in enumerate(node.value):
            if child.start <= offset < child.end:
                return (index, *_field_at(child, offset))
    return ()


def _fix(message: str, text: str, token: re.Match[str]) -> Fix | None:
    """A one-click fix, if the message suggests a replacement for the name that it points at."""
    start, end = token.span()
    if meant := _MEANT_TEXT.search(message):
        if token[0].startswith('"'):
            written = json.dumps(meant[1], ensure_ascii=False)
        elif f'"{token[0]}"' in message:
            written = meant[1]
        else:
            return None
    elif (meant := _MEANT_NAME.search(message)) and (word := _WORD.match(text, start)):
        subtraction = _SUBTRACTION.search(message)
        wrong = subtraction[1] if subtraction else word[0]
        if not (text.startswith(wrong, start) and f"{wrong}`" in message):
            return None
        owner, _, name = meant[1].rpartition(".")
        written = name if text.endswith(f"{owner}.", 0, start) else meant[1]
        end = start + len(wrong)
    else:
        return None
    return Fix(meant[1], _utf16_offset(text, start), _utf16_offset(text, end), written)


def _utf16_offset(text: str, offset: int) -> int:
    return len(text[:offset].encode("utf-16-le")) // 2


def _games_for(survey: Survey, slug: str) -> list[str]:
    event = survey.events.by_slug.get(slug)
    own = {each.game for each in event.games} if event else set()
    return sorted(survey.games, key=lambda game: game not in own)


def _names(survey: Survey, opened: Address | Annex, chosen: str | None) -> Names:
    games: list[str] = []
    if isinstance(opened, Address):
        address = opened
    elif opened.folder == ACHIEVEMENTS:
        address = Address(opened.slug)
    else:
        games = _games_for(survey, opened.slug)
        address = Address(chosen if chosen and chosen in games else next(iter(games), ""))
    layers = [survey.layers[at] for at in survey.lineage(address) if at in survey.layers]
    rules = merge(layers)
    known = survey.deeds(address.game, layers, whole=True)
    guessed = known.used.values() if known.basis == "nothing" else ()
    plain = [*ALWAYS_KNOWN, *guessed, *(entry.key for entry in rules.persisted_deeds if entry.key)]
    declared = [*(DeedDeclaration(id=id_) for id_ in plain), *rules.deeds]
    deeds = {scope_name(deed.id): deed for deed in declared}
    stats = sorted(survey.user_stats.get(address.game) or ())
    # A board that the draft itself defines may still be changing its id.
    boards = [id_ for id_, uses in survey.boards.items() if any(at != opened for at, _ in uses)]
    boards += [board.stable_id for board in survey.code_layer(address.game).leaderboards]
    bests = [best_name(b.stable_id) for b in rules.leaderboards if not b.score_technique]
    site_stats = sorted({s.stable_id for one in survey.layers.values() for s in one.site_stats})
    return Names(
        [
            DeedName(deed.id, name, deed.kind, deed.description or "", deed.text, _example(deed))
            for name, deed in deeds.items()
        ],
        stats,
        [*boards, *stats, *site_stats, *(stat.stable_id for stat in rules.puzzle_aggregate_stats)],
        max((display.display_id + 1 for display in rules.user_stat_displays), default=0),
        address.game,
        games,
        [*survey.events.name_types, *name_types(survey.names_of(address.game))],
        list(dict.fromkeys(["points", "time", *bests])),
        site_stats,
        _settings(address.game) if survey.has_code(address.game) else [],
    )


def _settings(game: str) -> list[SettingName]:
    return [
        SettingName(
            name,
            f"{field.get('description', '')} It is {described(field)}.",
            [str(word) for kind in field.get("anyOf", [field]) for word in kind.get("enum", ())],
        )
        for name, field in (settings_schema(game) or {}).get("properties", {}).items()
    ]


def _example(deed: DeedDeclaration) -> object:
    if deed.kind != "number":
        return {"boolean": True, "text": "word", "list": [], "object": {}}[deed.kind]
    usual: float = {"points": 100, "time": 95, "hints": 0}.get(deed.id, 1)
    usual = usual if deed.min is None else max(usual, deed.min)
    return usual if deed.max is None else min(usual, deed.max)
