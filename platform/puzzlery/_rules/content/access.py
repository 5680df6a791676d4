"""`access` in site.json: which plays are kept for readers with an entitlement."""

from typing import Annotated

from msgspec import field

from puzzlery._rules.content.fields import Id, Shape, ShownLabel, ShownProse, Slug, about, section


class Access(Shape, frozen=True, kw_only=True):
    """What is kept for subscribers, and what everyone else is told."""

    archive: Annotated[Id | None, about("The entitlement that a past day's puzzle needs.")] = None
    games: Annotated[
        dict[Slug, Id], section("By game, the entitlement that any play of it needs.")
    ] = field(default_factory=dict)
    message: Annotated[ShownProse | None, about("What a player without it is told.")] = None
    link: Annotated[ShownProse | None, about("Where to subscribe. It starts with https://")] = None
    link_text: Annotated[ShownLabel | None, about("The words on that link's button.")] = None

    @property
    def has_gates(self) -> bool:
        return bool(self.archive or self.games)

    def needs(self, game: str | None, *, is_past: bool) -> list[str]:
        """A past puzzle of a gated game needs both entitlements."""
        needed = (self.games.get(game) if game else None, self.archive if is_past else None)
        return [each for each in needed if each]
