"""A full club's day, with plain boards and with costly ones, over simulated plays."""

import datetime as dt
import time

from puzzlery._base.wire.clubs import ClubBoard
from puzzlery._base.wire.players import PlayerName
from puzzlery._features.clubs.formulas import formula
from puzzlery._features.clubs.limits import MAX_BOARDS, MAX_EXPRESSION_CHARACTERS, MAX_MEMBERS
from puzzlery._features.clubs.standings import Scorer
from puzzlery._features.clubs.store import CountedPlay
from puzzlery._rules.content.content import Content

CONTENT = Content.load({"augmentations/a.json": b"{}", "augmentations/b.json": b"{}"})
MEMBERS = [PlayerName(number, f"Player {number}") for number in range(MAX_MEMBERS)]
NOW = dt.datetime.now(dt.UTC)
PLAYS = {
    member.id: {
        game: CountedPlay(
            member.id,
            game,
            1,
            NOW,
            True,
            {"time": 60 + member.id, "list": [1] * 108 + [member.id]},
            [],
            {},
        )
        for game in CONTENT.games
    }
    for member in MEMBERS
}


def filled(start: str, term: str, end: str = "") -> str:
    room = MAX_EXPRESSION_CHARACTERS - len(start) - len(end) - len(" + 0")
    return start + term * min(room // len(term), 90) + end


KINDS = {
    "A race across two games": ("a.time + b.time", None),
    "Long arithmetic": (filled("a.time", "*b.time"),) * 2,
    "Lists made into text": (filled("(a.list+[1", ",.1", "]).length"),) * 2,
    "Text joined again and again": (filled("('é'+a.list", "+.1", ").length"),) * 2,
}


def seconds(boards: list[ClubBoard]) -> float:
    start = time.thread_time()
    for board in boards:
        standings = Scorer(board, CONTENT).standings(MEMBERS, PLAYS, {1})
        assert len(standings.entries) == MAX_MEMBERS
    return time.thread_time() - start


def main() -> None:
    formula("a.time")  # Builds the parser.
    plain = None
    print("| Boards | First look, ms | Later looks, ms | Times the race |\n|---|---|---|---|")
    for kind, (value, filter_) in KINDS.items():
        boards = [
            ClubBoard(
                n,
                kind,
                f"{value} + {n}",
                filter_ and f"{n} + {filter_}",
                "Lower=better",
                "%@",
                "all",
            )
            for n in range(MAX_BOARDS)
        ]
        first, later = seconds(boards), min(seconds(boards) for _ in range(3))
        plain = plain or later
        print(f"| {kind} | {first * 1000:.0f} | {later * 1000:.0f} | {later / plain:.1f} |")


if __name__ == "__main__":
    main()
