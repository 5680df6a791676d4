"""A play is not replayed for each move, and the stored moves stay the truth."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery._base.games import refereed
from puzzlery._catalog.referee import referee, snapshots
from puzzlery.client import ApiError
from puzzlery_games._caching import MB
from support.crosswords import PETS, across
from support.puzzles import slidefive

FILES = {"augmentations/crossword.json": {"refereed": True}}
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@pytest.fixture
def applied(monkeypatch):
    """The moves that the game has been asked to apply. Snapshots start at the third."""
    monkeypatch.setattr(snapshots, "FEWEST_MOVES", 3)
    kind, moves = type(refereed("crossword")), []
    apply = kind.apply
    monkeypatch.setattr(kind, "apply", lambda *given: moves.append(given[2]) or apply(*given))
    return moves


def letter(index):
    return {"letters": [[0, index % 3, LETTERS[index]]]}


def top_row(reply):
    return "".join(cell.get("letter", "-") for cell in reply.view["grid"][0])


def begin(site, moves, puzzle=None):
    player = site.player()
    puzzle = puzzle or site.admin.add_puzzle("crossword", PETS, "today").id
    play = player.play(puzzle).id
    for index in range(moves):
        player.move(play, index, letter(index))
    return player, puzzle, play


def test_each_server_replays_only_the_moves_that_it_has_not_seen(start_site, applied):
    one, other = start_site(files=FILES), start_site()
    player, puzzle, play = begin(one, 6)
    elsewhere = other.client(player.token)

    def cost(call, *arguments):
        applied.clear()
        return top_row(call(*arguments)), len(applied)

    assert cost(player.move, play, 6, letter(6)) == ("GEF", 1)
    assert cost(elsewhere.move, play, 7, letter(7)) == ("GHF", 8)
    assert cost(elsewhere.move, play, 8, letter(8)) == ("GHI", 1)
    assert cost(player.move, play, 9, letter(9)) == ("JHI", 3)
    assert cost(elsewhere.play, puzzle) == ("JHI", 1)
    assert elsewhere.play(puzzle).moves == 10
    # A move that is sent again gets its first answer, however old it is.
    assert cost(player.move, play, 9, letter(9)) == ("JHI", 0)
    assert cost(player.move, play, 4, letter(4)) == ("DEC", 5)
    for index, move in ((9, letter(0)), (4, letter(0)), (11, letter(0)), (10, {"hint": "D2"})):
        with pytest.raises(ApiError):
            player.move(play, index, move)
    assert cost(player.move, play, 10, letter(10)) == ("JKI", 1)

    def race(client, text):
        try:
            return top_row(client.move(play, 11, {"letters": across(0, text)}))
        except ApiError:
            return None

    with ThreadPoolExecutor() as pool:
        [won] = filter(None, pool.map(race, (player, elsewhere), ("XXX", "YYY")))
    assert top_row(player.play(puzzle)) == top_row(elsewhere.play(puzzle)) == won


def test_a_snapshot_is_dropped_when_its_moves_are_lost_or_replaced(start_site, applied):
    one, other = start_site(files=FILES), start_site()
    player, puzzle, play = begin(one, 6)
    one.sql("delete from moves where index >= 4")
    assert (top_row(player.play(puzzle)), player.play(puzzle).moves) == ("DBC", 4)
    one.sql("delete from moves where index >= 2")
    for index in (2, 3, 4):
        other.client(player.token).move(play, index, letter(index + 9))
    assert top_row(player.move(play, 5, {"letters": [[2, 2, "E"]]})) == "MNL"


def test_snapshots_are_bounded_and_go_with_their_puzzle(start_site, applied, monkeypatch):
    monkeypatch.setattr(snapshots, "_BYTES_A_MOVE", MB)
    monkeypatch.setattr(snapshots, "LONG_PLAYS_BYTES", 7 * MB)
    monkeypatch.setattr(referee, "CACHED_PUZZLE_BYTES", 1)
    site = start_site(files=FILES)
    kept = site.app.state.site.referee.snapshots
    first, puzzle, play = begin(site, 3)
    later = [begin(site, moves, puzzle)[2] for moves in (3, 3, 2)]
    assert [bool(kept.get(each)) for each in (play, *later)] == [False, True, True, False]
    assert top_row(first.move(play, 3, letter(3))) == "DBC"
    begin(site, 1)
    assert len(kept) == 0


def test_a_quick_game_s_short_plays_push_out_only_each_other(start_site, applied, monkeypatch):
    monkeypatch.setattr(snapshots, "_BYTES_A_MOVE", MB)
    monkeypatch.setattr(snapshots, "LONG_PLAYS_BYTES", 4 * MB)
    monkeypatch.setattr(snapshots, "SHORT_PLAYS_BYTES", 2 * MB)
    site = start_site(files=FILES | {"augmentations/slidefive.json": {}})
    kept, puzzle = site.app.state.site.referee.snapshots, slidefive(site)
    *_, long_play = begin(site, 3)
    plays = {player: player.play(puzzle).id for player in (site.player(), site.player())}
    for player, play in plays.items():
        player.move(play, 0, {"word": "sloth"})
    assert [bool(kept.get(each)) for each in (long_play, *plays.values())] == [True, False, True]
    for player, play in reversed(plays.items()):
        guesses = player.move(play, 1, {"word": "crate"}).view["guesses"]
        assert [guess["word"] for guess in guesses] == ["sloth", "crate"]
