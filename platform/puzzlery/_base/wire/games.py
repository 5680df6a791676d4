"""The games that a site offers."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Reply

GameKind = Annotated[
    Literal["refereed", "hosted", "reported"],
    Meta(
        description="A `refereed` game takes moves. The others report their deeds, and a `hosted` "
        "one is also played in this site's pages."
    ),
]
Hue = Annotated[str, Meta(description="The name of the game's colour here, such as `mint`.")]
Icon = Annotated[str | None, Meta(description="The address of a hosted game's SVG icon.")]


class Choice(Reply, frozen=True):
    value: str
    display_name: str


class GameOption(Reply, frozen=True):
    name: str
    display_name: str
    choices: list[Choice]
    ignored_by: Annotated[
        list[str],
        Meta(description='The variants whose settings override it. The plain game is `""`.'),
    ] = []


class PracticeOffer(Reply, frozen=True):
    """What a request for a practice puzzle or a match may ask for."""

    variants: Annotated[list[Choice], Meta(description="Those that players may know of.")]
    options: list[GameOption]
    matches: Annotated[bool, Meta(description="Two people can play each other.")]


class GameTool(Reply, frozen=True):
    name: str
    title: Annotated[str | None, Meta(description="Set if it has a page, at /games/GAME/NAME.")]


class ListedGame(Reply, frozen=True):
    game: str
    display_name: Annotated[str, Meta(description="A vertical bar marks a line break.")]
    emoji: str | None
    short_description: str | None
    kind: GameKind
    hue: Hue
    icon: Icon
    practice: Annotated[PracticeOffer | None, Meta(description="Null if it makes no puzzles.")]
    tools: list[GameTool]
    teams: Annotated[bool, Meta(description="Friends can solve its puzzles together.")]


class Games(Reply, frozen=True):
    games: list[ListedGame]


class GameSchemas(Reply, frozen=True):
    """JSON Schemas, of draft 2020-12. A game that is not refereed has none."""

    move: dict[str, Any] | None = None
    result: Annotated[dict[str, Any] | None, Meta(description="Of one move.")] = None
    view: dict[str, Any] | None = None
    settings: Annotated[dict[str, Any] | None, Meta(description="Of `forceGameSettings`.")] = None


class GameDetails(ListedGame, frozen=True):
    description: str | None
    help: Annotated[str | None, Meta(description="Markdown. A puzzle's card may have its own.")]
    schemas: GameSchemas
