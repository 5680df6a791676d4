"""Flipart's rules. The solutions and pars are checked by searches that share no code with it."""

from itertools import pairwise, product
from random import Random

import msgspec
import pytest

from puzzlery._rules.content.content import Content
from puzzlery._rules.content.folder import read_folder
from puzzlery._rules.games.generating import settings_for
from puzzlery._rules.games.settings import configured
from puzzlery_games import BodyError, IllegalMoveError, Order, word_list
from puzzlery_games._flipart import Flipart, pieces
from puzzlery_games._flipart.wire import Move

GAME = Flipart()
BODY = "1\nAabB\nacdb\ncCDd\nA1 B2\n"


def start(body, game=GAME):
    return game.start(game.parse(body, word_list("en")), Random(0))


def generated(seed, game=GAME, **options):
    return game.generate(Order(random=Random(seed), words=word_list, options=options))


def spins(view):
    """Each piece after 0 to 3 turns. A cell is a complex number, so a turn is a multiplication."""
    points = [
        (complex(*reversed(piece["pivot"])), [complex(x, y) for y, x in piece["cells"]])
        for piece in view["pieces"]
    ]
    return [
        [frozenset(pivot + (cell - pivot) * turn for cell in cells) for turn in (1, 1j, -1, -1j)]
        for pivot, cells in points
    ]


def frame_of(view):
    return {complex(x, y) for y in range(view["rows"]) for x in range(view["columns"])}


def covers(view):
    """Every exact cover, found by always filling the first bare cell."""
    positions = spins(view)

    def fill(bare, turns):
        if not bare:
            yield [turns[piece] for piece in range(len(positions))]
            return
        first = min(bare, key=lambda cell: (cell.imag, cell.real))
        for piece, quarters in product(range(len(positions)), range(4)):
            cells = positions[piece][quarters]
            if piece not in turns and first in cells and cells <= bare:
                yield from fill(bare - cells, {**turns, piece: quarters})

    return list(fill(frame_of(view), {}))


def taps(turns):
    return tuple(piece for piece, quarters in enumerate(turns) for _ in range(quarters))


@pytest.mark.parametrize("size", GAME.options["size"])
def test_a_generated_puzzle_has_one_solution_and_par_is_its_turns(size):
    for seed in range(25):
        state = start(generated(seed, size=size))
        view = GAME.view(state)
        assert f"{view['columns']}x{view['rows']}" == size
        [solution] = covers(view)
        assert view["par"] == sum(solution) > 0
        end, result = GAME.apply(state, Move(taps(solution)), 1)
        assert GAME.view(end)["solved"]
        assert result == {"turned": view["par"]}
        # The page shows one cell beyond the frame.
        cells = [cell for piece in view["pieces"] for cell in piece["cells"]]
        assert all(-1 <= y <= view["rows"] and -1 <= x <= view["columns"] for y, x in cells)


def test_no_way_of_turning_the_pieces_beats_par():
    for seed in range(10):
        view = GAME.view(start(generated(seed, size="4x5")))
        positions, frame = spins(view), frame_of(view)
        costs = [
            sum(turns)
            for turns in product(range(4), repeat=len(positions))
            if set().union(*map(list.__getitem__, positions, turns)) == frame
        ]
        assert costs == [view["par"]]


def test_a_written_body_is_accepted_exactly_when_it_has_one_solution():
    random, verdicts = Random(1), []
    for seed in range(150):
        picture = generated(seed, size="5x6").lower().splitlines()[1:-1]
        shapes = {}
        for y, x in product(range(6), range(5)):
            shapes.setdefault(picture[y][x], []).append((y, x))
        drawn = [{"pivot": random.choice(cells), "cells": cells} for cells in shapes.values()]
        view = {"rows": 6, "columns": 5, "pieces": drawn}
        rows = [list(row) for row in picture]
        for y, x in (piece["pivot"] for piece in drawn):
            rows[y][x] = rows[y][x].upper()
        body = "\n".join(["1", *map("".join, rows), "A3"])
        verdicts.append(len(covers(view)) == 1)
        if verdicts[-1]:
            assert GAME.view(start(body))["par"] == 3
        else:
            with pytest.raises(BodyError, match=r"second solution|same after a half turn"):
                start(body)
    assert 10 < sum(verdicts) < 140


def test_each_day_of_the_week_has_more_wrong_positions_that_fit():
    content, decoys = Content.load(read_folder(None)), []
    for rule in content.games["flipart"].schedule:
        game = configured(GAME, settings_for(content, "flipart", rule))
        puzzles = [start(generated(seed, game, **rule.options)).puzzle for seed in range(20)]
        fitting = [pieces.positions(each.frame, each.pieces) for each in puzzles]
        decoys.append(sum(len(piece) - 1 for each in fitting for piece in each))
    assert len(decoys) == 7
    assert all(earlier < later for earlier, later in pairwise(decoys)), decoys


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("1\nAa\nbB\nA1", 2, "second solution: from the picture, turn A1 B1"),
        ("1\naAa\nBbb\nA1", 2, "A looks the same after a half turn"),
        ("1\nAaa\nbbb\nA1", 3, "B needs one capital, its pivot, and has 0"),
        ("1\nAb\nBa\nA1", 3, "A is in parts"),
        ("1\nAa\naB\nA1", 3, "B needs 2 to 8 cells, not 1"),
        ("1\nAaa\naaa\naaa\nA1", 2, "A needs 2 to 8 cells, not 9"),
        ("1\nAaa\nBb\nA1", 3, "has 2 cells, and the first has 3"),
        ("1\nAaaaaBbbbb\nCccccDdddd\nA1", 2, "needs 2 to 9 cells"),
        ("1\n" + "Aa\n" * 10 + "A1", 11, "needs 2 to 9 rows"),
        (BODY.replace("A1 B2", ""), 4, "last line must give the turns"),
        (BODY.replace("B2", "B4"), 5, "not 'B4'"),
        (BODY.replace("B2", "Z2"), 5, "no piece Z"),
        (BODY.replace("B2", "A2"), 5, "given twice"),
        (BODY.replace("A1 B2", "A0"), 5, "start solved"),
    ],
)
def test_a_bad_body_is_refused_at_its_line(body, line, message):
    with pytest.raises(BodyError, match=message) as caught:
        start(body)
    assert caught.value.line == line


def test_a_body_whose_proof_does_not_end_is_refused(monkeypatch):
    monkeypatch.setattr(pieces, "MOST_SEARCH_STEPS", 3)
    with pytest.raises(BodyError, match="too many ways"):
        start(BODY)


def test_spacing_and_the_choice_of_letters_make_no_difference():
    assert start("\ufeff1\r\n\r\nZ z b B\r\nz c d b\r\nc C D d\r\nb2, z1, c0\r\n") == start(BODY)


def test_a_turn_is_a_quarter_clockwise_and_may_leave_the_frame():
    state = start(BODY)
    assert GAME.view(state)["pieces"][0]["cells"] == [[-1, 0], [0, 0], [0, 1]]
    state, _ = GAME.apply(state, Move((0,)), 1)
    assert GAME.view(state)["pieces"][0]["cells"] == [[0, 0], [0, 1], [1, 0]]
    assert GAME.outcome(state, 1) is None


def test_the_play_ends_at_the_solving_turn_and_scores_its_excess():
    end, result = GAME.apply(start(BODY), Move((3, 3, 3, 3, 0, 1, 1, 2, 2)), 61.4)
    assert result == {"turned": 7}
    outcome = GAME.outcome(end, 99)
    deeds = {deed.id: deed.value for deed in outcome.deeds}
    assert (deeds["moves"], deeds["excess-moves"], deeds["points"]) == (7, 4, 3000 - 200 - 307)
    assert outcome.share == "🖼️ Par +4 · 1:01\n🟪🟦🟩🌀"
    slow, _ = GAME.apply(start(BODY), Move((0, 1, 1)), 3600)
    assert GAME.outcome(slow, 3600).deeds[0].value == 100


def test_a_move_for_another_board_is_refused():
    end, _ = GAME.apply(start(BODY), Move((0, 1, 1), after=0), 1)
    for state, move, code in [
        (start(BODY), Move((0, 4)), "no-such-piece"),
        (start(BODY), Move((0,), after=2), "stale"),
        (end, Move((0,)), "finished"),
    ]:
        with pytest.raises(IllegalMoveError) as caught:
            GAME.apply(state, move, 2)
        assert caught.value.code == code


def test_a_move_holds_at_most_500_turns():
    assert len(msgspec.convert({"turns": [0] * 500}, Move).turns) == 500
    with pytest.raises(msgspec.ValidationError, match="500"):
        msgspec.convert({"turns": [0] * 501}, Move)
