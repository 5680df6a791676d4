"""`site.json`: how the site presents itself, and what applies to every game."""

import re
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from puzzlery._rules.content.access import Access
from puzzlery._rules.content.fields import (
    Label,
    SchemaHint,
    Shape,
    ShownAddress,
    ShownLabel,
    Slug,
    about,
    section,
)
from puzzlery._rules.content.limits import MAX_LINKS
from puzzlery._rules.content.look import Colors
from puzzlery._rules.content.structs import Augmentations, Leaderboard, Names

# It begins the id of a site-wide board, achievement, news rule or suspicion.
SITE_PREFIX = "site:"


HUES = ("sun", "mint", "sky", "rose", "lilac", "tangerine")
# Browsers read `//host` and `/\host` as another site.
LINK_TARGET = re.compile(r"(?i:https?://|mailto:|tel:)[^\s\\]+|/(?!/)[^\s\\]*")


class SiteColors(Colors, frozen=True, kw_only=True):
    """The light theme's colours, each as hex digits. Those left out stay as they are."""

    dark: Annotated[Colors, about("The dark theme's colours.")] = Colors()


class Link(Shape, frozen=True, kw_only=True):
    """A link at the foot of each page."""

    label: Annotated[ShownLabel, about("The words that players see.")]
    url: Annotated[ShownAddress, about("A whole address, or a path such as /pages/privacy.")]


class GameEntry(Shape, frozen=True, kw_only=True):
    """A game's place on Today."""

    game: Annotated[Slug, about("The game's slug.")]
    hidden: Annotated[bool, about("Leave it out of Today, Practice and Boards.")] = False


class SiteFile(Shape, frozen=True, kw_only=True):
    """How the site presents itself, and what applies to every game."""

    schema: SchemaHint = field(default=None, name="$schema")
    name: Annotated[ShownLabel | None, about("The site's name.")] = None
    tagline: Annotated[ShownLabel | None, about("One line about the site.")] = None
    logo: Annotated[ShownLabel | None, about("A picture in assets/, shown for the name.")] = None
    icon: Annotated[
        Label | None, about("A square picture in assets/, for tabs and home screens.")
    ] = None
    colors: Annotated[SiteColors, about("The colours of every page.")] = SiteColors()
    links: Annotated[
        tuple[Link, ...], Meta(description="The footer's links.", max_length=MAX_LINKS)
    ] = ()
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
        """Its rules, with ids that no game's own rule replaces by chance."""
        rules = self.augmentations
        return replace(
            rules,
            achievements=tuple(replace(e, stable_id=_own(e.stable_id)) for e in rules.achievements),
            news=tuple(replace(e, stable_id=_own(e.stable_id)) for e in rules.news),
            suspicions=tuple(replace(e, stable_id=_own(e.stable_id)) for e in rules.suspicions),
        )


def is_site_wide(stable_id: str) -> bool:
    return stable_id.startswith(SITE_PREFIX)


def has_bests(board: Leaderboard) -> bool:
    """A board that sums plays has no personal bests, and nor does one that all games share."""
    return not board.score_technique and not is_site_wide(board.stable_id)


def _own(stable_id: str) -> str:
    return SITE_PREFIX + stable_id.removeprefix(SITE_PREFIX)


# Where a game is asked for, this stands for the game of a rule in site.json.
EVERY_GAME = "*"
