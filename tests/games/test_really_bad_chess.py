"""Really Bad Chess: its moves against published counts and another library, and its own rules."""

import pickle
from random import Random

import pytest

from puzzlery._base.errors import InvalidError
from puzzlery._rules.games.replay import Position as Play
from puzzlery._rules.games.replay import StoredMove
from puzzlery_games import BodyError, Order
from puzzlery_games._really_bad_chess import ReallyBadChess, rules
from puzzlery_games._really_bad_chess.board import EMPTY, is_dark, material
from puzzlery_games._really_bad_chess.body import read, write
from puzzlery_games._really_bad_chess.engine import choose
from puzzlery_games._really_bad_chess.generator import ADVANTAGES, has_mate_in_two
from puzzlery_games._really_bad_chess.moves import after, is_castling, is_en_passant, legal_moves
from puzzlery_games._really_bad_chess.notation import algebraic, from_uci, to_uci
from puzzlery_games._really_bad_chess.settings import ChessSettings

USUAL = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
# The knight's move to h4 allows mate on b1. The pawn mates by taking the rook.
BACK_RANKS = "1r4k1/P4ppp/8/5N2/8/8/5PPP/6K1 w - - 0 1"
UNDO, HINT, RESIGN = {"undo": True}, {"hint": True}, {"resign": True}


def game_with(**settings):
    return ReallyBadChess().with_settings(ChessSettings(**settings))


def play(fen, *actions, **settings):
    """A text such as "e2e4 e7e5" gives Black's reply too. Otherwise the computer chooses it."""
    position = Play.replay(game_with(**settings), read(fen), Random(0), [])
    for action in actions:
        move, *reply = action.split() if isinstance(action, str) else [None]
        position = position.after({"move": move} if move else action, 1.0)
        position = position.after_reply({"move": reply[0]} if reply else position.think())
    return position


def deeds(position):
    return {deed.id: deed.value for deed in position.outcome().deeds}


def generated(seed, level="3", **settings):
    order = Order(random=Random(seed), words=None, options={"level": level})
    return read(game_with(**settings).generate(order)).position


def leaves(position, depth):
    moves = legal_moves(position)
    return len(moves) if depth == 1 else sum(leaves(after(position, m), depth - 1) for m in moves)


# The "perft" counts that the Chess Programming Wiki publishes.
@pytest.mark.parametrize(
    ("fen", "depth", "count"),
    [
        (USUAL, 3, 8_902),
        (KIWIPETE, 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43_238),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3, 9_467),
    ],
)
def test_the_move_tree_has_its_published_size(fen, depth, count):
    assert leaves(read(fen).position, depth) == count


def test_another_library_finds_the_same_moves_and_writes_them_alike():
    spooky = pytest.importorskip("spooky_chess", reason="It has no wheel for this platform.")
    starts = [generated(seed, "1") for seed in range(3)] + [read(KIWIPETE).position]
    starts.append(generated(0, layout="dark-squares"))
    starts.append(read("4k3/pppppppp/8/1P2P2P/p2p2p1/8/PPPPPPPP/4K3").position)
    special = set()
    for seed, position in enumerate(starts):
        theirs, random = spooky.Game(8, 8, write(position), True), Random(seed)
        for _ in range(150):
            moves = legal_moves(position)
            expected = sorted(map(theirs.move_to_lan, theirs.legal_moves()))
            assert sorted(map(to_uci, moves)) == expected, write(position)
            if not moves:
                break
            rare = [m for m in moves if is_castling(position, m) or is_en_passant(position, m)]
            move = random.choice(rare or moves)
            text = algebraic(position, move)
            assert text == theirs.move_to_san(theirs.move_from_lan(to_uci(move))), write(position)
            special |= {"passing" if is_en_passant(position, move) else "", *text}
            assert theirs.make_move_from_lan(to_uci(move))
            position = after(position, move)
    assert {"passing", "O", "=", "+"} <= special


@pytest.mark.parametrize(("move", "text"), [("a1b2", "Qa1b2"), ("a3b2", "Q3b2"), ("c1b2", "Qcb2")])
def test_notation_tells_three_queens_apart(move, text):
    assert algebraic(read("8/7k/8/8/8/Q7/8/Q1Q1K3").position, from_uci(move)) == text


def test_a_win_counts_undone_moves_but_not_their_captures():
    won = play(BACK_RANKS, "f5g7 g8g7", UNDO, HINT, "a7b8r")
    assert won.outcome().solved
    assert deeds(won) == {
        "points": 2_800,
        "time": 1.0,
        "hints": 1,
        "moves": 2,
        "undos": 1,
        "checks": 1,
        "captures": 1,
        "losses": 0,
        "promotions": 1,
        "castles": 0,
        "en-passants": 0,
        "mate-piece": 1,
        "completion-type": 1,
    }
    assert won.outcome().share == "👑\nCheckmate in 2 moves 💡"


def test_castling_and_en_passant_are_counted_and_shared_without_their_squares():
    over = play("4k3/2pp4/8/4P3/8/8/8/4K2R w K", "e1g1 d7d5", "e5d6 c7d6", RESIGN)
    counted = [deeds(over)[id] for id in ("castles", "en-passants", "captures", "losses", "points")]
    assert counted == [1, 1, 1, 1, 0]
    assert over.view()["fen"] == "4k3/8/3p4/8/8/8/8/5RK1 w - - 0 3"
    assert over.outcome().share == "⬜🟨\nResigned after 2 moves"


def test_a_loss_waits_for_an_undo_unless_there_is_none():
    mated = play(BACK_RANKS, "f5h4")
    assert (mated.view()["ending"], mated.view()["legal"], mated.outcome()) == ("loss", [], None)
    assert play(BACK_RANKS, "f5h4", UNDO).view()["fen"] == BACK_RANKS
    for lost in (play(BACK_RANKS, "f5h4", RESIGN), play(BACK_RANKS, "f5h4", undo=False)):
        assert (lost.outcome().solved, deeds(lost)["completion-type"]) == (False, 2)


@pytest.mark.parametrize(
    ("fen", "moves", "ending"),
    [
        ("7k/8/8/6Q1/8/8/8/K7", ["g5g6"], "stalemate"),
        ("7k/8/8/8/8/8/1r6/K5N1", ["a1b2"], "material"),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 1", ["b1b2"], "fifty-moves"),
        (USUAL, ["g1f3 g8f6", "f3g1 f6g8"] * 2, "repetition"),
        # No pawn could take on e6, so the position after e5 is the first of the three.
        (USUAL, ["e2e4 e7e5", *["g1f3 g8f6", "f3g1 f6g8"] * 2], "repetition"),
    ],
)
def test_a_draw_can_be_undone_and_solves_nothing(fen, moves, ending):
    assert play(fen, *moves).view()["ending"] == ending
    before, undone = play(fen, *moves[:-1]).view(), play(fen, *moves, UNDO).view()
    assert (undone["fen"], undone["ending"]) == (before["fen"], None)
    assert not play(fen, *moves, RESIGN).outcome().solved


def test_mate_on_the_last_idle_move_is_a_win():
    assert play("7k/8/6K1/8/8/8/8/R7 w - - 99 1", "a1a8").outcome().solved


def test_the_last_move_allowed_ends_the_play_for_good():
    over = play(USUAL, *["e2e4 e7e5", UNDO] * (rules.MAX_MOVES - 1), "e2e4")
    assert (deeds(over)["moves"], over.view()["ending"]) == (rules.MAX_MOVES, "move-limit")


@pytest.mark.parametrize(
    ("actions", "settings", "code"),
    [
        (["g1g3"], {}, "illegal"),
        (["b8b7"], {}, "illegal"),
        (["h2h3q"], {}, "illegal"),
        ([{"move": "h2h3\n"}], {}, "malformed"),
        (["a7a8"], {}, "promotion"),
        (["h2h3 b8b1", "h3h4"], {}, "check"),
        (["f5h4", "h2h3"], {}, "ended"),
        ([RESIGN, UNDO], {}, "over"),
        ([UNDO], {}, "nothing-to-undo"),
        (["h2h3 h7h6", "h3h4 h6h5", UNDO, HINT, UNDO], {}, "undo-twice"),
        (["h2h3", UNDO], {"undo": False}, "no-undo"),
        ([HINT], {"hints": False}, "no-hints"),
        ([HINT, HINT], {}, "hint-shown"),
        ([HINT, "h2h3 h7h6", UNDO] * rules.MAX_HINTS + [HINT], {}, "hints-spent"),
    ],
)
def test_a_refusal_names_its_reason(actions, settings, code):
    before = play(BACK_RANKS, *actions[:-1], **settings)
    with pytest.raises(InvalidError) as refusal:
        before.after({"move": actions[-1]} if isinstance(actions[-1], str) else actions[-1], 1.0)
    assert refusal.value.code == code


def test_a_replay_reads_replies_and_hints_and_never_searches(monkeypatch):
    monkeypatch.delattr("puzzlery_games._really_bad_chess.game.choose")
    moves = [
        StoredMove(1, 0, 1.0, {"move": "a2a3"}, {"move": "h7h6"}),
        StoredMove(1, 1, 2.0, HINT, {"hint": "a1a2"}),
    ]
    replayed = Play.replay(game_with(), read(USUAL), Random(0), moves)
    assert (replayed.view()["history"][1]["move"], replayed.view()["hint"]) == ("h7h6", "a1a2")
    assert pickle.loads(pickle.dumps(replayed.state)) == replayed.state


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("r3k3/8/8/3N4/8/8/P7/4K3", "d5c7"),  # A fork
        ("8/5P1k/5K2/8/8/8/8/8", "f7f8r"),  # A queen would stalemate.
        ("kbK5/pp6/1P6/8/8/8/8/R7", "a1a6"),  # Mate in two, by giving up the rook
    ],
)
def test_the_search_finds_a_tactic(fen, move):
    assert to_uci(choose(read(fen).position, 8_000).move) == move


@pytest.mark.parametrize("nodes", [1, 100, 1_000])
def test_the_search_keeps_to_its_nodes_on_a_board_of_queens(nodes):
    position = read("qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ").position
    choice = choose(position, nodes)
    assert choice.nodes <= nodes
    assert choice.move in legal_moves(position)


def test_everyone_gets_these_replies():
    """A change to them would give one day's players different games, so needs a rules_version."""
    history = play(USUAL, "e2e4", "f1c4", "d1f3").view()["history"]
    assert [each["notation"] for each in history[1::2]] == ["Nc6", "Ne5", "Nxf3+"]


@pytest.mark.parametrize(
    ("fen", "is_forced"),
    [(BACK_RANKS, True), ("kbK5/pp6/1P6/8/8/8/8/R7", True), ("7k/8/8/6Q1/8/8/8/K7", False)],
)
def test_a_mate_in_two_is_seen_and_a_stalemate_is_not_one(fen, is_forced):
    assert has_mate_in_two(read(fen).position) == is_forced


@pytest.mark.parametrize("level", ADVANTAGES)
def test_each_level_deals_full_armies_with_its_advantage(level):
    board = generated(level, level).board
    assert (board[4], board[60], board[16:48]) == ("k", "K", EMPTY * 32)
    assert (board[:16] + board[48:].swapcase()).islower()
    assert board.count(EMPTY) == 32
    advantage = material(board, is_white=True) / material(board, is_white=False)
    assert advantage == pytest.approx(ADVANTAGES[level], abs=0.1)


def test_the_other_layout_fills_the_dark_squares_of_three_ranks():
    board = generated(1, layout="dark-squares").board
    filled = [square for square, piece in enumerate(board) if piece != EMPTY]
    assert filled == [square for square in (*range(24), *range(40, 64)) if is_dark(square)]


def test_a_body_is_read_however_it_was_saved():
    assert read(f"\ufeff\r\n  {KIWIPETE.replace(' ', '  ')} \r\n\r\n") == read(KIWIPETE)
    assert "e5d6" in play("4k3/8/8/3pP3/8/8/8/4K3 w - d6").view()["legal"]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("4k3/8/8/8/8/8/4K3", "8 ranks, not 7"),
        ("4k3/8/8/8/8/8/7/4K3", "Rank 2 must have 8 squares, not 7"),
        ("4k3/8/8/3x4/8/8/8/4K3", "Rank 5 has 'x'"),
        ("4k3/8/8/8/8/8/8/3KK3", "White must have one king, not 2"),
        ("P3k3/8/8/8/8/8/8/4K3", "pawn cannot stand on rank 8"),
        ("4k3/8/8/8/8/8/8/R3K3 b", "the player is White"),
        ("4k3/8/8/8/8/8/8/R3K3 w K", "castling right K"),
        ("4k3/8/8/8/8/8/8/R3K3 w Q e6", "passed over e6"),
        ("4k3/8/8/8/8/8/4R3/4K3", "Black is in check"),
        ("7k/8/8/8/8/1q6/8/K7", "White has no legal move"),
    ],
)
def test_a_bad_body_is_refused_with_its_cause(body, fault):
    with pytest.raises(BodyError, match=fault) as refusal:
        read(f"\n{body}\n")
    assert refusal.value.line == 2
