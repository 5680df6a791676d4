"""A receipt is stored in English. This gives it back its other languages.

Its titles, and its results on boards, are translated from the live content, so a translation that
is added later reaches old receipts too. Other results were made from values that are not kept, so
the receipt holds their translations.
"""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from puzzlery._base.formats import read_again
from puzzlery._base.languages import ENGLISH, Translated
from puzzlery._base.wire.completions import Completion
from puzzlery._catalog.plays.completions import Receipt
from puzzlery._catalog.plays.store import StoredPlay
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._rules.content.champions import with_champions
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.offerings import with_every_event
from puzzlery._rules.content.structs import Augmentations
from puzzlery._rules.fold.records import POINTS, TIME


def translations_to_keep(completion: Completion) -> dict[str, dict[str, str]]:
    """By language, then by the English."""
    results = [
        *(row.formatted for row in completion.table),
        *(row.formatted for row in completion.sidebar if row.stable_id is None),
        *(text for best in completion.personal_bests for text in (best.formatted, best.previous)),
    ]
    kept: dict[str, dict[str, str]] = {}
    for result in results:
        if isinstance(result, Translated):
            for language, text in result.versions.items():
                if text != result:
                    kept.setdefault(language, {})[str(result)] = text
    return kept


def retold_play(play: StoredPlay, content: Content, puzzle: Puzzle) -> StoredPlay:
    return play._replace(receipt=retold(play.receipt, content, puzzle)) if play.receipt else play


def retold(receipt: Receipt, content: Content, puzzle: Puzzle) -> Receipt:
    """What the content has since reworded or removed stays in English, as it was told."""
    if puzzle.game not in content.games:
        return receipt
    rules = with_every_event(content, puzzle.game, puzzle.front_matter).augmentations
    phrases: dict[str, str] = {text: text for text in _titles(rules) if type(text) is Translated}
    formats = {board.stable_id: board.format_string for board in with_champions(rules.leaderboards)}
    told = receipt.completion

    def title(english: str) -> str:
        return phrases.get(english, english)

    def result(english: str, board_id: str | None = None) -> str:
        if board_id in formats and (value := posted.get(board_id)) is not None:
            return read_again(english, formats[board_id], value)
        return _with_kept(english, receipt.translations)

    posted: dict[str | None, float] = {post.stable_id: post.value for post in receipt.posted}
    posted |= {board.stable_id: board.value for board in told.leaderboards}
    completion = replace(
        told,
        leaderboards=[
            replace(
                b, display_name=title(b.display_name), formatted=result(b.formatted, b.stable_id)
            )
            for b in told.leaderboards
        ],
        table=[replace(r, title=title(r.title), formatted=result(r.formatted)) for r in told.table],
        sidebar=[
            replace(r, title=title(r.title), formatted=result(r.formatted, r.stable_id))
            for r in told.sidebar
        ],
        notables=[
            replace(b, title=title(b.title), description=b.description and title(b.description))
            for b in told.notables
        ],
        personal_bests=[
            replace(
                b, title=title(b.title), formatted=result(b.formatted), previous=result(b.previous)
            )
            for b in told.personal_bests
        ],
    )
    return replace(receipt, completion=completion)


def _with_kept(english: str, kept: Mapping[str, Mapping[str, str]]) -> str:
    others = {language: texts[english] for language, texts in kept.items() if english in texts}
    return Translated({ENGLISH: english, **others}) if others else english


def _titles(rules: Augmentations) -> Iterator[str | None]:
    yield from (POINTS.title, TIME.title)
    for shown in (*with_champions(rules.leaderboards), *rules.completion_sidebar):
        yield from (shown.display_name, shown.secondary_name)
    yield from (row.title for row in rules.completion_table)
    for notable in rules.completion_notables:
        yield from (notable.title, notable.description)
    for achievement in rules.achievements:
        yield from (achievement.name, achievement.description)
