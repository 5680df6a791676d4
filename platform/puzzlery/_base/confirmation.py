"""Asking before an action that reaches players at once.

A page sends its request with `?confirmed=` and is refused with a preview of the effect. If the
person agrees, the page repeats the request with the preview's digest. The action works the preview
out again and goes ahead only if the digest still matches, so it does nothing that was not shown.
Programs and commands send no `confirmed`, and are never asked.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from puzzlery._base.errors import PuzzleryError
from puzzlery._base.languages import english_json


class Preview(NamedTuple):
    question: str
    # The label of the button that goes ahead.
    action: str
    effects: Sequence[str] = ()
    warnings: Sequence[str] = ()
    # Shown, but left out of the digest, because it changes as people play.
    aside: str = ""
    # Anything else that must not have changed. It is not shown.
    state: object = None

    @property
    def digest(self) -> str:
        agreed = [self.question, self.effects, self.warnings, self.state]
        return hashlib.sha256(english_json(agreed)).hexdigest()[:32]

    def shown(self) -> dict[str, object]:
        fields = {name: value for name, value in self._asdict().items() if name != "state"}
        return {**fields, "digest": self.digest}


class UnconfirmedError(PuzzleryError):
    status = 428

    def __init__(self, preview: Preview) -> None:
        super().__init__(preview.question)
        self.preview = preview


@dataclass(frozen=True)
class Confirmation:
    """What a page says that the person agreed to. It is empty until they have been asked."""

    digest: str

    def require(self, preview: Preview) -> None:
        """Call it under the action's locks. It raises, which rolls the transaction back."""
        if self.digest != preview.digest:
            raise UnconfirmedError(preview)


def shortened(lines: Sequence[str], most: int = 12) -> list[str]:
    """For a preview's list. Put the whole of it in the preview's `state`."""
    more = len(lines) - most
    return [*lines[:most], f"…and {more:,} more."] if more > 1 else list(lines)
