"""Reading an imported play's deeds as its game would have reported them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Self

from msgspec.structs import replace

from puzzlery._base.numbers import is_number
from puzzlery._base.wire.completions import Deed
from puzzlery._catalog.plays.completions import names_persisted_live
from puzzlery._features.site import Site
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.evaluation.deeds import PlayDeeds, read_deeds


class GameDeeds:
    def __init__(self, content: Content, persisted: Mapping[str, Collection[str]]) -> None:
        self.content = content
        self._persisted = persisted
        self._declarations = {g: content.resolve(g).augmentations.deeds for g in content.games}

    @classmethod
    async def of(cls, site: Site) -> Self:
        """A game need not declare what it persists, so its latest live plays are consulted too."""
        persisted = {}
        async with site.database.connection() as connection:
            content = (await site.revisions.production(connection)).content
            for game in content.games:
                # A config's own declaration of a deed replaces the one in the game's code.
                declared = content.code_layer(game).deeds
                in_code = {scope_name(deed.id) for deed in declared if deed.persist}
                persisted[game] = in_code | await names_persisted_live(connection, game)
        return cls(content, persisted)

    def as_reported(self, game: str, deeds: Sequence[Deed]) -> list[Deed]:
        """The numbers that the game persists now ask to be persisted, unless the file says not."""
        persisted = self._persisted[game]
        return [
            replace(deed, persist=True)
            if deed.persist is None and scope_name(deed.id) in persisted and is_number(deed.value)
            else deed
            for deed in deeds
        ]

    def read(self, game: str, deeds: Sequence[Deed]) -> PlayDeeds:
        """Raises PuzzleryError for an unknown game, or a deed that breaks its declaration."""
        self.content.config(game)
        return read_deeds(self.as_reported(game, deeds), self._declarations[game])
