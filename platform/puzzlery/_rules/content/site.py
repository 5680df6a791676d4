"""`site.json`: what applies to every game."""

from typing import Annotated

from msgspec import field
from msgspec.structs import replace

from puzzlery._rules.content.access import Access
from puzzlery._rules.content.fields import SchemaHint, Shape, Slug, about, section
from puzzlery._rules.content.structs import Augmentations, Names

# It begins the id of a site-wide board, achievement or news rule.
SITE_PREFIX = "site:"


class GameEntry(Shape, frozen=True, kw_only=True):
    """A game's place on Today."""

    game: Annotated[Slug, about("The game's slug.")]
    hidden: Annotated[bool, about("Leave it out of Today, Practice and Boards.")] = False


class SiteFile(Shape, frozen=True, kw_only=True):
    """What applies to every game."""

    schema: SchemaHint = field(default=None, name="$schema")
    games: Annotated[tuple[GameEntry, ...], section("Today's order. Other games follow.")] = ()
    augmentations: Annotated[Augmentations, about("Rules for every game's completions.")] = (
        Augmentations()
    )
    names: Names = field(default_factory=dict)
    access: Annotated[Access, about("What is kept for subscribers.")] = field(
        default_factory=Access
    )

    def hides(self, game: str) -> bool:
        return any(entry.hidden and entry.game == game for entry in self.games)

    @property
    def layer(self) -> Augmentations:
        """Its rules, with ids that no game's own achievement or news rule replaces by chance."""
        rules = self.augmentations
        return replace(
            rules,
            achievements=tuple(replace(e, stable_id=_own(e.stable_id)) for e in rules.achievements),
            news=tuple(replace(e, stable_id=_own(e.stable_id)) for e in rules.news),
        )


def is_site_wide(stable_id: str) -> bool:
    return stable_id.startswith(SITE_PREFIX)


def _own(stable_id: str) -> str:
    return SITE_PREFIX + stable_id.removeprefix(SITE_PREFIX)


# Where a game is asked for, this stands for the game of a rule in site.json.
EVERY_GAME = "*"
