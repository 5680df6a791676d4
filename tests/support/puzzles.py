"""Puzzles whose answers the tests know, and a player who can finish any."""

from importlib import import_module

from puzzlery._base.games import refereed
from puzzlery._catalog.puzzles.store import puzzles_by_id
from puzzlery._catalog.referee.store import moves_of

# CRANE, with SLOTH, CRATE and others to miss on.
SLIDEFIVE = "1\nscbdfgp\nlraeiou\noaeiurl\ntnrslkc\nhesdyrt\ncrane\n"


def slidefive(site, date="today"):
    return site.admin.add_puzzle("slidefive", SLIDEFIVE, date).id


def solve(player, puzzle, *misses):
    play = player.play(puzzle)
    for index, word in enumerate([*misses, "crane"], play.moves):
        reply = player.move(play.id, index, {"word": word})
    return reply.completion


def play_out(site, player, puzzle, random, *, seconds=0, moves=None):
    """Make the moves that `tests/games/players` chooses: that many, or until the end."""
    play = player.play(puzzle.id)
    next_move = import_module(f"games.players.{puzzle.game}").next_move

    async def choose(inner):
        async with inner.database.connection() as connection:
            [stored] = (await puzzles_by_id(connection, [puzzle.id])).values()
            made = await moves_of(connection, play.id)
        opened = await inner.referee.open(refereed(puzzle.game), stored)
        position = await inner.referee.replay(opened, play.id, made)
        return len(made), next_move(opened.game, opened.puzzle, position.state, random)

    site.clock.advance(seconds=seconds)
    while True:
        index, move = site.run(choose)
        reply = player.move(play.id, index, move)
        if reply.completion or index + 1 == moves:
            return reply
