"""A puzzle's look, as the API and the play page give it."""

from collections.abc import Mapping

from puzzlery._base.public_url import url
from puzzlery._base.wire.plays import PlayLook
from puzzlery._rules.content.look import Look
from puzzlery._rules.looks.css import usable
from puzzlery._rules.looks.tokens import FONTS

_NO_LOOK = Look()


def described_look(puzzle_id: int, look: Look, assets: Mapping[str, bytes]) -> PlayLook | None:
    """Its files are served under the puzzle, so only those who can open it can fetch them."""
    if look == _NO_LOOK:
        return None
    home = url(f"/api/v1/puzzles/{puzzle_id}")
    font, picture = usable(look.font, "font", assets), usable(look.background, "picture", assets)
    return PlayLook(
        light=look.light.given(),
        dark=look.dark.given(),
        css=f"{home}/look.css",
        font=look.font if look.font in FONTS else font and f"{home}/{font}",
        radius=look.radius,
        stroke=look.stroke,
        background=picture and f"{home}/{picture}",
    )
