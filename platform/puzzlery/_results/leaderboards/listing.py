"""Which boards players are offered. Give it `public_content`, so that surprises stay secret."""

from collections.abc import Iterable, Sequence

from puzzlery._base.wire.leaderboards import ListedBoard
from puzzlery._rules.content.champions import with_champions
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.events import Run
from puzzlery._rules.content.game_order import offered_games
from puzzlery._rules.content.merge import merge
from puzzlery._rules.content.offerings import offerings_during
from puzzlery._rules.content.site import EVERY_GAME, is_site_wide
from puzzlery._rules.content.structs import Leaderboard


def listed_boards(content: Content, game: str, runs: Sequence[Run] = ()) -> dict[str, Leaderboard]:
    """The boards of site.json are listed once, under EVERY_GAME."""
    is_site = game == EVERY_GAME
    forms = (
        [merge([content.site.layer])]
        if is_site
        else [rules.augmentations for rules in offerings_during(content, game, runs)]
    )
    boards: dict[str, Leaderboard] = {}
    for rules in forms:
        for board in with_champions(sorted(rules.leaderboards, key=lambda b: b.sort_value or 0)):
            if not board.hidden and is_site_wide(board.stable_id) == is_site:
                boards.setdefault(board.stable_id, board)
    return boards


def likeliest_first(games: Iterable[str], stable_id: str) -> list[str]:
    """A board's id nearly always names its game, which saves looking through the others."""
    named = stable_id.removeprefix("game-").partition(":")[0]
    return sorted(games, key=lambda game: game != named)


def listed_with(
    content: Content, stable_id: str, runs: Sequence[Run]
) -> tuple[str | None, dict[str, Leaderboard]]:
    """The game that a board is listed under, if any, and all the boards that are listed there."""
    for game in likeliest_first((EVERY_GAME, *content.games), stable_id):
        if stable_id in (boards := listed_boards(content, game, runs)):
            return game, boards
    return None, {}


def described_boards(
    content: Content, runs: Sequence[Run], game: str | None = None
) -> list[ListedBoard]:
    """One game's boards, or else the site's and then those of each game that is listed."""
    if game is not None:
        content.config(game)  # An unknown game is refused, with a suggestion.
    return [
        ListedBoard(
            stable_id=board.stable_id,
            display_name=board.display_name,
            rotation=board.rotation or "Daily",
            order=board.order,
            game=None if owner == EVERY_GAME else owner,
            rules=board.rules,
        )
        for owner in ([EVERY_GAME, *offered_games(content)] if game is None else [game])
        for board in listed_boards(content, owner, runs).values()
    ]
