"""A puzzle's card, which shows where its player has got to and starts no clock."""

from msgspec.structs import asdict

from puzzlery._base.wire.cards import PuzzleCard
from puzzlery._base.wire.completions import Row
from puzzlery._base.wire.games import GameKind
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.games.listing import icon_of
from puzzlery._catalog.players.player import Player
from puzzlery._catalog.plays.completions import is_voided
from puzzlery._catalog.plays.retelling import retold
from puzzlery._catalog.plays.store import StoredPlay
from puzzlery._catalog.puzzles.described import described
from puzzlery._catalog.puzzles.looks import described_look
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._catalog.referee.referee import game_of
from puzzlery._play.plays import gates
from puzzlery._play.plays.playing import find_puzzle
from puzzlery._play.plays.results import earned, what_is_voided
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.game_order import hue_of


async def find_card(catalog: Catalog, player: Player | None, puzzle_id: int) -> PuzzleCard:
    """Of a puzzle that this player may play. Any other is not found."""
    puzzle, play, revision = await find_puzzle(catalog, player.id if player else None, puzzle_id)
    voided = False
    if play and play.receipt:
        async with catalog.database.connection() as connection:
            voided = await is_voided(connection, play.id)
    return await card_of(catalog, revision.content, puzzle, player, play, is_play_voided=voided)


def _kind(content: Content, puzzle: Puzzle) -> GameKind:
    """Not always its game's, if the site has changed between a built-in game and its own."""
    if puzzle.is_refereed:
        return "refereed"
    return "hosted" if puzzle.game in content.builds else "reported"


async def card_of(
    catalog: Catalog,
    content: Content,
    puzzle: Puzzle,
    player: Player | None,
    play: StoredPlay | None,
    *,
    is_play_voided: bool = False,
) -> PuzzleCard:
    voided = what_is_voided(play, puzzle, is_play_voided=is_play_voided) if play else None
    rules = content.resolve(puzzle.game, puzzle.front_matter)
    needs = gates.missing_entitlement(catalog, content, player, puzzle.game, puzzle.date)
    is_locked = needs is not None and play is None
    # A thumbnail may be the whole puzzle, and a puzzle's own help or look may give its theme away.
    game = None if is_locked or puzzle.is_placeholder else game_of(puzzle)
    return PuzzleCard(
        **asdict(described(puzzle, content)),
        status=None if player is None else play.status if play else "new",
        play_id=play.id if play else None,
        needs=needs if is_locked else None,
        date=puzzle.date,
        kind=_kind(content, puzzle),
        hue=hue_of(content, puzzle.game),
        icon=icon_of(content, puzzle.game),
        thumbnail=(await catalog.referee.open(game, puzzle)).thumbnail if game else (),
        summary=summary_of(play, content, puzzle) if play and not voided else [],
        help=None if is_locked else rules.help,
        look=None if is_locked else described_look(puzzle.id, rules.look, content.assets),
        voided=voided,
    )


def summary_of(play: StoredPlay, content: Content, puzzle: Puzzle) -> list[Row]:
    if play.receipt is None:
        return []
    rules = content.resolve(puzzle.game, puzzle.front_matter)
    completion = earned(retold(play.receipt, content, puzzle).completion, rules)
    return [Row(row.title, row.formatted) for row in completion.table or completion.sidebar]
