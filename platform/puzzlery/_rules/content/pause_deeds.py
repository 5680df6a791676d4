"""The deeds that the site adds to every refereed play, since the clock is the site's."""

from collections.abc import Sequence

from msgspec.structs import replace

from puzzlery._base.wire.completions import Deed
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.structs import Augmentations, DeedDeclaration

_DECLARATIONS = (
    DeedDeclaration(
        id="pauses", persist=True, min=0, description="How many times the player stopped the clock."
    ),
    DeedDeclaration(
        id="paused-time",
        persist=True,
        min=0,
        description="Seconds spent in those pauses, which time leaves out.",
    ),
)


def declaring_pauses(layer: Augmentations) -> Augmentations:
    """A game that declares no deeds is left so, because declaring any rules out the rest."""
    own = {scope_name(deed.id) for deed in layer.deeds}
    added = [deed for deed in _DECLARATIONS if scope_name(deed.id) not in own]
    return replace(layer, deeds=(*layer.deeds, *added)) if own else layer


def with_pauses(deeds: Sequence[Deed], pauses: int, seconds: float) -> list[Deed]:
    """A game that reports a deed of either name keeps its own."""
    own = {scope_name(deed.id) for deed in deeds}
    added = Deed("pauses", pauses, persist=True), Deed("paused-time", seconds, persist=True)
    return [*deeds, *(deed for deed in added if scope_name(deed.id) not in own)]
