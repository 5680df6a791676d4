"""A finish screen leaves out a result that the play does not have."""

from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery.client import Row
from support.sites import finish

# The move that ends a play which has made no other, and the rows that the play then has.
GIVING_UP = {
    "spelltower": ({"done": True}, ["Points", "Par", "Time"]),
    "cube-clear": ({"done": True}, ["Cubes left", "Words", "Par", "Points", "Time"]),
    "wordbind": ({"done": True}, ["Score", "Rank", "Words found", "Hints"]),
    "balda": ({"pass": True}, ["Result", "Level", "Words", "Bonuses", "Time"]),
    "really-bad-chess": (
        {"resign": True},
        ["Result", "Moves", "Pieces taken", "Pieces lost", "Time"],
    ),
}


def test_a_play_that_gives_up_at_once_has_no_best_word_or_mating_piece(start_site):
    site = start_site()
    ada, puzzles = site.player(), {each.game: each for each in site.admin.daily().puzzles}
    for game, (move, titles) in GIVING_UP.items():
        play = ada.play(puzzles[game].id)
        index = 0
        while not ada.move(play.id, index, move).completion:
            index = ada.play(puzzles[game].id).moves
        results = ada.results(play.id)
        assert [row.title for row in results.table] == titles
        assert "Best word" not in [each.display_name for each in results.placings]


def test_an_empty_row_that_an_earlier_release_stored_is_left_out(start_site):
    site = start_site({"completionTable": [{"title": "Hints", "persistedDeedID": "hints"}]})
    puzzle, ada = site.puzzle(), site.player()
    finish(ada, puzzle, hints=0)
    for formatted in (" (0)", ""):
        stored = f"jsonb_insert({RECEIPT}::jsonb, '{{completion,table,0}}', $1)"
        row = {"title": "Best word", "formatted": formatted}
        site.sql(f"update completions c set receipt = {stored}", row)
    results = ada.results(ada.play(puzzle).id)
    assert (results.headline, results.details) == (Row("Hints", "0"), [])
    assert "Best word" not in results.share
