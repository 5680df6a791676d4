"""Plays today's Wardle in a terminal, through Puzzlery's public client alone."""

import argparse
import os
import sys
import textwrap
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any
from urllib.parse import quote

from puzzlery.client import ApiError, Client, ListedPuzzle, Play, Results

GAME = "wardle"
BOARD_ROWS = 5
STATUSES = {"new": " ", "playing": "…", "complete": "✓"}
# The brackets say the same as the colours, for a terminal or a reader without colour.
TILES = {"correct": ("[{}]", "30;42"), "present": ("({})", "30;43"), "absent": (" {} ", "97;100")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="the site, such as http://127.0.0.1:8000")
    parser.add_argument("--name", help="your name on the boards")
    parser.add_argument("--language", help="of the site's text, such as ru")
    parser.add_argument("--practice", action="store_true", help="play an unranked puzzle")
    parser.add_argument(
        "--tokens",
        type=Path,
        default=Path.home() / ".puzzlery-terminal",
        help="the folder that remembers who you are on each site (default: %(default)s)",
    )
    options = parser.parse_args()
    token_file = options.tokens / quote(options.url.rstrip("/"), safe="")
    token = token_file.read_text().strip() if token_file.exists() else None
    try:
        with Client(options.url, token, language=options.language) as site:
            if token is None:
                options.tokens.mkdir(mode=0o700, parents=True, exist_ok=True)
                guest = site.join(options.name)
                token_file.touch(mode=0o600)
                token_file.write_text(guest.token)
            elif options.name:
                site.rename(options.name)
            visit(site, practice=options.practice)
    except ApiError as error:
        advice = f" Delete {token_file} to start as a new guest." if error.status == 401 else ""
        sys.exit(error.message + advice)
    except (EOFError, KeyboardInterrupt):
        print("\nSee you later. Run this again to go on.")


def visit(site: Client, *, practice: bool) -> None:
    daily = site.daily()
    print(f"Hello, {site.me().name}. The puzzles of {daily.date}:\n")
    for puzzle in daily.puzzles:
        about = f": {puzzle.short_description}" if puzzle.short_description else ""
        print(f"  {STATUSES[puzzle.status or 'new']} {name_of(puzzle)}{about}")
    puzzle_id = practice_puzzle(site) if practice else todays_puzzle(daily.puzzles)
    # Reading a card starts no clock, so the help can take as long as it needs.
    card = site.puzzle(puzzle_id)
    print(f"\n{name_of(card)}\n")
    if card.status == "new":
        for paragraph in (card.help or site.game(GAME).help or "").split("\n\n"):
            print(textwrap.fill(paragraph), end="\n\n")
        input("Press Enter to start the clock. ")
    play = site.play(puzzle_id)
    draw(play.view or {})
    if play.status == "playing":
        guess_to_the_end(site, play)
    results = site.results(play.id)
    show_finish(results)
    if results.placings:
        show_board(site, results.placings[0].stable_id, results)
    elif boards := site.leaderboards(GAME):
        show_board(site, boards[0].stable_id, results)


def todays_puzzle(puzzles: list[ListedPuzzle]) -> int:
    ours = [puzzle for puzzle in puzzles if puzzle.game == GAME and not puzzle.imported]
    if not ours:
        sys.exit("This site has no Wardle today.")
    return next((puzzle for puzzle in ours if puzzle.status != "complete"), ours[0]).id


def practice_puzzle(site: Client) -> int:
    unfinished = site.my_plays(game=GAME, practice=True, status="playing", limit=1).plays
    return unfinished[0].puzzle_id if unfinished else site.practice(GAME).id


def guess_to_the_end(site: Client, play: Play) -> None:
    print("[A] is in the right place, and (A) is elsewhere in the word. Ctrl-D pauses.")
    while play.status == "playing":
        try:
            word = input("Your guess: ").strip()
        except (EOFError, KeyboardInterrupt):
            site.pause(play.id)
            raise
        try:
            site.move(play.id, play.moves or 0, {"word": word})
        except ApiError as error:
            # The rules refuse a move with 422. A 409 means that another device moved first.
            if error.status not in (409, 422):
                raise
            print(error.message)
            if error.status == 422:
                continue
        play = site.get_play(play.id)
        draw(play.view or {})


def draw(view: Mapping[str, Any]) -> None:
    """`site.game("wardle").schemas.view` describes every field of a view."""
    rules = view["rules"]
    empty = " · " * rules["wordLength"]
    sides = [view["player"], view["computer"]] if rules["computer"] else [view["player"]]
    print(
        "\n  " + "    ".join(name.ljust(len(empty)) for name in ["You", "Computer"][: len(sides)])
    )
    for _, *guesses in zip_longest(range(rules["guesses"]), *sides):
        print("  " + "    ".join(tiles(guess) if guess else empty for guess in guesses))
    print(f"\nThe word was {view['target'].upper()}.\n" if "target" in view else "")


def tiles(guess: Mapping[str, Any]) -> str:
    is_coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    row = ""
    for letter, mark in zip(guess["word"].upper(), guess["marks"], strict=True):
        shape, colour = TILES[mark]
        row += (
            f"\x1b[{colour}m{shape.format(letter)}\x1b[0m" if is_coloured else shape.format(letter)
        )
    return row


def show_finish(results: Results) -> None:
    print("Solved!" if results.verdict == "solved" else "Not this time.")
    for row in filter(None, [results.headline, *results.details]):
        print(f"  {row.title}: {row.formatted}")
    if results.streak:
        print(f"  Streak: {results.streak}")
    for badge in results.badges:
        print(f"  New badge: {badge.title}")
    print(f"\n{results.share}\n")


def show_board(site: Client, stable_id: str, results: Results) -> None:
    board = site.leaderboard(stable_id, results.date, limit=BOARD_ROWS)
    below = [board.me] if board.me and board.me not in board.entries else []
    print(board.display_name)
    for entry in [*board.entries, *below]:
        pointer = ">" if entry == board.me else " "
        print(f"{pointer} {entry.rank:>3}  {entry.player.name:<24} {entry.formatted}")
    if not board.entries:
        print("  Nobody is on it yet.")


def name_of(puzzle: ListedPuzzle) -> str:
    """A vertical bar marks where a name may break."""
    return f"{puzzle.emoji or ''} {puzzle.display_name.replace('|', '')}".strip()


if __name__ == "__main__":
    main()
