import msgspec
import pytest

from puzzlery._base.wire.completions import Deed
from puzzlery._rules.content.structs import Augmentations
from puzzlery._rules.evaluation.deeds import read_deeds
from puzzlery._rules.evaluation.effects import Priors
from puzzlery._rules.evaluation.evaluate import evaluate
from support.sites import board, deeds

FIRST_PLAY = Priors()


def effects(config, reported, priors=FIRST_PLAY, show=()):
    play = read_deeds(msgspec.convert(reported, list[Deed]), [])
    return evaluate(msgspec.convert(config, Augmentations), play, priors, show)


def posted(config, reported):
    return {p.board.display_name: p.value for p in effects(config, reported).postings}


@pytest.mark.parametrize(
    ("filter_exp", "passes"),
    [("true", True), ("0.1", True), ("0", False), ("-1", False), ("'yes'", False), ("gone", False)],
)
def test_a_filter_passes_on_true_or_a_number_above_zero(filter_exp, passes):
    assert bool(posted({"leaderboards": [board(filterExp=filter_exp)]}, deeds(points=1))) == passes


@pytest.mark.parametrize(
    ("value_exp", "words"),
    [
        ("1 / 0", "infinite"),
        ("0 / 0", "NaN"),
        ("gone", "undefined"),
        ("'7'", "text"),
        ("points > 0", "true or false"),
        ("[1]", "a list"),
        ("null", "null"),
        ("1 +", "failed"),
    ],
)
def test_a_value_that_is_no_finite_number_skips_only_its_own_board(value_exp, words):
    result = effects({"leaderboards": [board("bad", valueExp=value_exp), board()]}, deeds(points=3))
    assert [posting.value for posting in result.postings] == [3]
    [skip] = result.skips
    assert skip.stable_id == "game-demo:bad"
    assert words in skip.reason


def test_fractions_zero_and_negatives_are_posted_as_given():
    boards = [board(name, valueExp=name) for name in "abc"]
    assert posted({"leaderboards": boards}, deeds(a=1.9, b=0, c=-4)) == {"a": 1.9, "b": 0, "c": -4}


def test_with_both_the_expression_gives_the_value_and_the_deed_the_text():
    config = {"leaderboards": [board(deedID="word", valueExp="word * 2", formatString="%TD %@")]}
    result = effects(config, [{"id": "word", "value": 600, "textRepresentation": "QUIZ"}])
    assert result.postings[0].formatted == "QUIZ 1,200"


def test_persisted_deeds_run_first_floor_and_join_the_scope():
    config = {
        "leaderboards": [board(valueExp="bonusPoints + more")],
        "completionTable": [{"title": "Bonus", "persistedDeedID": "bonus-points"}],
        "persistedDeeds": [
            {"stableID": "bonus-points", "valueExp": "points / 4"},
            {"stableID": "more", "valueExp": "-bonusPoints / 4"},
            {"deedID": "pace"},
        ],
    }
    result = effects(config, deeds(points=11, pace=2.9))
    assert result.scope == {"points": 11, "pace": 2, "bonusPoints": 2, "more": -1}
    assert result.persisted == result.scope.keys()
    assert (result.postings[0].value, result.table[0].formatted) == (1, "2")


def test_a_table_leaves_out_a_deed_that_is_missing_or_transient():
    rows = [{"title": name, "persistedDeedID": name} for name in ("points", "gone", "brief")]
    result = effects({"completionTable": rows}, deeds(points=1, brief=2))
    assert [row.title for row in result.table] == ["points"]


def test_the_sidebar_mixes_rows_with_boards_by_sort_value_and_repeats_none():
    config = {
        "leaderboards": [board(secondaryName="Points", sortValue=1)],
        "completionSidebar": [
            {"displayName": "Last", "valueExp": "3", "sortValue": 2},
            {"displayName": "Points", "deedID": "points"},
            {"displayName": "First", "valueExp": "1", "sortValue": -1},
        ],
    }
    sidebar = effects(config, deeds(points=2)).sidebar
    assert [(row.title, row.formatted, row.stable_id) for row in sidebar] == [
        ("First", "1", None),
        ("Points", "2", "game-demo:points"),
        ("Last", "3", None),
    ]


def test_a_hidden_board_is_fed_but_shown_only_when_the_play_names_it():
    config = {"leaderboards": [board(hidden=True)]}
    unnamed = effects(config, deeds(points=2))
    assert (len(unnamed.postings), unnamed.completion("daily").leaderboards) == (1, [])
    assert unnamed.sidebar == []
    named = effects(config, deeds(points=2), show=["game-demo:points"])
    assert named.completion("daily").leaderboards[0].value == 2


def test_a_missing_subscore_keeps_the_entry_but_a_broken_one_skips_it():
    boards = [board("missing", subscoreExp="gone"), board("broken", subscoreExp="1 / 0")]
    assert posted({"leaderboards": boards}, deeds(points=1)) == {"missing": 1}


def test_a_deed_id_adds_to_a_stat_and_an_expression_replaces_it():
    stats = [
        {"stableID": "sum", "deedID": "points"},
        {"stableID": "last", "valueExp": "points"},
        {"stableID": "fresh", "valueExp": "prior === undefined ? 1 : 2"},
        {"stableID": "clock", "valueExp": "wallClockComplete"},
    ]
    priors = Priors(puzzle={"sum": 10, "last": 10, "old": 1}, seconds_since_open=90.5)
    result = effects({"puzzleAggregateStats": stats}, deeds(points=2.5), priors)
    assert result.puzzle_stats == {"sum": 12.5, "last": 2.5, "old": 1, "fresh": 1, "clock": 90.5}


def test_a_deed_never_shadows_a_name_of_ours():
    stats = [{"stableID": "n", "valueExp": "prior + wallClockComplete + 1"}]
    reported = deeds(prior=1000, wall_clock_complete=1000)
    assert effects({"puzzleAggregateStats": stats}, reported).puzzle_stats == {"n": 1}


def test_user_stats_see_prefixed_deeds_and_totals_from_before_this_play():
    stats = [
        {"stableID": "total", "deedID": "points"},
        {"stableID": "bare", "valueExp": "points"},
        {"stableID": "mixed", "valueExp": "deeds.points + uas.total + pileUp.hands"},
    ]
    priors = Priors(player={"total": 10}, player_by_symbol={"pileUp": {"hands": 100}})
    result = effects({"userAggregateStats": stats}, deeds(points=1), priors)
    assert result.user_stats == {"total": 11, "mixed": 111}


def test_a_total_that_would_overflow_is_skipped_and_kept():
    config = {"puzzleAggregateStats": [{"stableID": "sum", "deedID": "points"}]}
    result = effects(config, deeds(points=1.5e308), Priors(puzzle={"sum": 1.5e308}))
    assert result.puzzle_stats == {"sum": 1.5e308}
    assert "infinite" in result.skips[0].reason
