"""Measures whether Really Bad Chess's boards can be won, and whether its week gets harder.

Two simulated players take White against the usual computer: a search with eight times its nodes,
and the demo's casual player. The figures are in docs/players/games/really-bad-chess.md.
"""

import argparse
import time
from collections.abc import Callable
from random import Random
from statistics import median

import msgspec

from puzzlery_games import Order, word_list
from puzzlery_games._protocol import Json
from puzzlery_games._really_bad_chess import ReallyBadChess
from puzzlery_games._really_bad_chess.engine import choose
from puzzlery_games._really_bad_chess.game import HINT_NODES
from puzzlery_games._really_bad_chess.generator import ADVANTAGES
from puzzlery_games._really_bad_chess.notation import to_uci
from puzzlery_games._really_bad_chess.rules import Action, State
from puzzlery_games._really_bad_chess.settings import ChessSettings
from puzzlery_games._really_bad_chess.simulated import next_action

# The stronger search has failed if it has not mated by then.
MOST_MOVES = 80

Player = Callable[[State, Random], Json]


def stronger(state: State, random: Random) -> Json:
    if state.ending or state.moves == MOST_MOVES:
        return {"resign": True}
    return {"move": to_uci(choose(state.position, HINT_NODES, state.positions).move)}


def play(game: ReallyBadChess, body: str, player: Player, replies: list[float]) -> State:
    random = Random(body)
    state = game.start(game.parse(body, word_list("en")), random)
    while not state.is_over:
        state, _ = game.apply(state, msgspec.convert(player(state, random), Action), 0)
        began = time.process_time()
        if reply := game.think(state):
            replies.append(time.process_time() - began)
            state = game.apply_reply(state, reply)
    return state


def record(plays: list[State]) -> str:
    wins = [state.moves for state in plays if state.ending == "win"]
    return f"{len(wins)} of {len(plays)} | {f'{median(wins):g}' if wins else '-'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stronger", type=int, default=4, help="Its boards for each row.")
    parser.add_argument("--casual", type=int, default=20, help="Its boards for each row.")
    asked = parser.parse_args()
    plain = ReallyBadChess()
    rows = [(level, plain, {"level": level}) for level in ADVANTAGES]
    on_dark_squares = ChessSettings(layout="dark-squares", advantage=1.7)
    rows.append(("Dark squares", plain.with_settings(on_dark_squares), {}))
    generating: list[float] = []
    replies: list[float] = []
    print("| Level | Stronger search wins | Median moves | Casual player wins | Median moves |")
    for name, game, options in rows:
        bodies = []
        for seed in range(max(asked.stronger, asked.casual)):
            began = time.process_time()
            order = Order(random=Random(f"{name}/{seed}"), words=word_list, options=options)
            bodies.append(game.generate(order))
            generating.append(time.process_time() - began)
        records = [
            record([play(game, body, player, replies) for body in bodies[:count]])
            for player, count in ((stronger, asked.stronger), (next_action, asked.casual))
        ]
        print(f"| {name} | {' | '.join(records)} |", flush=True)
    for what, seconds in (("A board", generating), ("A reply", replies)):
        print(f"{what}: median {median(seconds) * 1e3:.0f} ms, most {max(seconds) * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
