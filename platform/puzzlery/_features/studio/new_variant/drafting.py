"""Turns what was typed into a variant's file."""

import json
import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import count
from typing import Any

from anyascii import anyascii

from puzzlery._features.studio.new_variant.settings_form import settings_of, shown
from puzzlery._features.studio.new_variant.styles import palettes_from
from puzzlery._features.studio.new_variant.wire import BoardDraft, Remark, VariantDraft
from puzzlery._rules.content.content import Content

_LONGEST_SLUG = 40
_LONGEST_PHRASE = 60
_HEX = re.compile("#[0-9a-fA-F]{6}")


def slug_from(name: str, taken: Container[str] = (), fallback: str = "variant") -> str:
    """A name in any script is spelt in Latin letters. An emoji counts only if it stands alone."""
    words = "".join(c if c.isalnum() or _is_mark(c) else " " for c in _joined(name))
    latin = _joined(anyascii(words.strip() or name)).lower()
    stem = "-".join(re.findall("[a-z0-9]+", latin))[:_LONGEST_SLUG].rstrip("-") or fallback
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(each for each in candidates if each not in taken)


def _joined(text: str) -> str:
    """An apostrophe does not end a word, and nor does a bar, which only breaks a line."""
    return re.sub("['’`|]", "", text)


def _is_mark(character: str) -> bool:
    """Such as a vowel sign in Devanagari."""
    return unicodedata.category(character).startswith("M")


class Drafted:
    """The variant as data, and what could not be read."""

    def __init__(self, draft: VariantDraft, slug: str, content: Content) -> None:
        self.remarks: list[Remark] = []
        self.summary: list[str] = []
        if not draft.name.strip():
            self.remarks.append(Remark("name", "Give the variant a name."))
        settings = dict(self._settings(draft, content))
        self.look = _without_blanks(
            {**self._colors(draft.color), "font": draft.font, "stylesheet": draft.stylesheet}
        )
        boards = [self._board(draft.board, f"game-{draft.game}:{slug}")] if draft.board else []
        self.data = _without_blanks(
            {
                "$schema": "../../schemas/variant.json",
                "displayName": draft.name.strip(),
                "emoji": draft.emoji.strip(),
                "shortDescription": draft.about.strip(),
                "help": draft.help.strip(),
                "augmentations": _without_blanks(
                    {"forceGameSettings": settings, "leaderboards": boards}
                ),
                "look": self.look,
            }
        )
        # Written even when false, which keeps the variant from anyone who guesses its slug.
        self.data["alwaysListed"] = draft.always_listed
        self.text = json.dumps(self.data, ensure_ascii=False, indent=2) + "\n"

    def _settings(self, draft: VariantDraft, content: Content) -> Iterator[tuple[str, Any]]:
        for setting in settings_of(content, draft.game):
            if not (text := draft.settings.get(setting.name, "").strip()):
                continue
            try:
                value = setting.read(text)
            except ValueError as error:
                self.remarks.append(Remark(f"settings.{setting.name}", str(error)))
                continue
            if value != setting.usual:
                said = ("on" if value else "off") if isinstance(value, bool) else shown(value)
                phrase = f"{setting.label}: {said}"
                self.summary.append(
                    phrase[:_LONGEST_PHRASE] + "…" * (len(phrase) > _LONGEST_PHRASE)
                )
                yield setting.name, value

    def _colors(self, color: str) -> dict[str, Any]:
        if _HEX.fullmatch(color):
            return {str(scheme): colors for scheme, colors in palettes_from(color).items()}
        if color:
            self.remarks.append(Remark("color", "Write a colour as hex digits, such as #2a7f62."))
        return {}

    def _board(self, board: BoardDraft, prefix: str) -> dict[str, Any]:
        name, formula = board.name.strip(), board.formula.strip()
        if not name:
            self.remarks.append(Remark("board.name", "Give the board a name."))
        else:
            self.summary.append(f"Board: {name[:_LONGEST_PHRASE]}")
        if not (board.deed or formula):
            self.remarks.append(Remark("board.formula", "Write a formula, such as points * 2."))
        return _without_blanks(
            {
                "stableID": f"{prefix}:{slug_from(name, fallback='board')}",
                "displayName": name,
                "deedID": board.deed,
                "valueExp": "" if board.deed else formula,
                "filterExp": "$play.solved" if board.solved_only else "",
                "order": board.order,
                "rotation": board.rotation,
                "formatString": "[time]" if board.deed == "time" else "%@",
                # Above the game's own boards, since it is the point of the day.
                "sortValue": -1,
            }
        )


def _without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
