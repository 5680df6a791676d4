from typing import Annotated, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Reply

ConfigChoice = Literal["keep", "replace"]


class AddedGame(Reply, frozen=True):
    game: str
    build: Annotated[str, Meta(description="What the game's config now names in `build`.")]
    revision: Annotated[
        int, Meta(description="Staging's. Players get the game once it is deployed.")
    ]
    warnings: list[str]
