from dataclasses import replace
from random import Random

import msgspec
import pytest

from puzzlery_games import BodyError, IllegalMoveError, Order, WordList, word_list
from puzzlery_games._targets import plain_words
from puzzlery_games._wardle import Wardle, computer
from puzzlery_games._wardle.clues import Clues
from puzzlery_games._wardle.race import Level, Row
from puzzlery_games._wardle.tactics import best_for_race

GAME = Wardle()
WORDS = word_list("en")
HINT = {"hint": True}
MISSES = ("about", "fuzzy", "jumpy", "vivid", "mummy", "puppy")
every_level = pytest.mark.parametrize("level", list(Level), ids=lambda level: level.name)


def listed(common, rare="", offensive=""):
    kinds = {"\tc": common, "": rare, "\tx": offensive}
    lines = sorted(word + mark for mark, words in kinds.items() for word in words.split())
    return WordList("\n".join(lines).encode())


def start(target="crane", level=1, rng=7, words=WORDS):
    return GAME.start(GAME.parse(f"1\n{target}\n{level:d}\n{rng}\n", words), Random(0))


def move(state, made):
    made = {"word": made} if isinstance(made, str) else made
    return GAME.apply(state, msgspec.convert(made, GAME.move_type), 0)


def play(state, *moves, replies=None):
    """The computer thinks, unless its replies are given."""
    scripted = iter(replies or ())
    for made in moves:
        state, _ = move(state, made)
        if reply := GAME.think(state):
            state = GAME.apply_reply(state, {"word": next(scripted)} if replies else reply)
        if state.winner:
            break
    return state


def rows(target, *words):
    return tuple(Row.marked(word, target) for word in words)


def deeds(state):
    return {deed.id: deed.value for deed in GAME.outcome(state, 42).deeds}


def generate(seed, **order):
    return GAME.parse(GAME.generate(Order(random=Random(seed), words=word_list, **order)), WORDS)


def test_a_body_loads_however_it_was_saved():
    assert GAME.parse("\ufeff1\r\n\r\n CrAnE \r\n2\r\n7", WORDS) == start("crane", 2).puzzle


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("", 1, "The version is missing"),
        ("2\ncrane\n1\n7", 1, "The version must be 1"),
        ("1\n\ncranes\n1\n7", 3, "The target must be 5 letters"),
        ("1\ncrane\n4\n7", 3, "The level must be"),
        ("1\ncrane\n1\n0.5", 4, "The rng must be"),
        ("1\ncrane\n1", 3, "The rng is missing"),
        ("1\ncrane\n1\n7\n8", 5, "Nothing may follow"),
    ],
)
def test_a_bad_body_is_refused_at_its_line(body, line, message):
    with pytest.raises(BodyError, match=message) as refusal:
        GAME.parse(body, WORDS)
    assert refusal.value.line == line


def test_greens_claim_repeated_letters_before_yellows():
    _, result = move(start("those"), "GEESE")
    assert result == {"marks": ["absent", "absent", "absent", "correct", "correct"]}
    _, result = move(start("abide"), "speed")
    assert result == {"marks": ["absent", "absent", "present", "absent", "present"]}


@pytest.mark.parametrize(
    ("before", "made", "code"),
    [
        ([], "cat", "length"),
        ([], "zzzzz", "not-a-word"),
        ([], "\N{KELVIN SIGN}nife", "not-a-word"),
        (["about"], "ABOUT", "repeat"),
        ([HINT], HINT, "hinted"),
        (["crane"], "about", "finished"),
        (["crane"], HINT, "finished"),
    ],
)
def test_an_illegal_move_is_refused_with_its_code(before, made, code):
    with pytest.raises(IllegalMoveError) as refusal:
        move(play(start(), *before), made)
    assert refusal.value.code == code


@pytest.mark.parametrize("made", [{}, {"hint": False}, {"word": "crane", "hint": True}])
def test_a_move_is_either_a_word_or_a_hint(made):
    with pytest.raises(msgspec.ValidationError, match="either"):
        move(start(), made)


def test_a_hint_counts_once_a_turn_and_gets_no_reply():
    state, result = move(start(), HINT)
    assert (result, GAME.think(state)) == ({}, None)
    assert GAME.view(state) == {
        "level": 1,
        "player": [],
        "computer": [],
        "hints": 1,
        "hinted": True,
        "winner": None,
        "rules": {
            "wordLength": 5,
            "guesses": 6,
            "hardMode": False,
            "computer": True,
            "hints": True,
            "colours": "honest",
        },
    }
    state = play(state, "about")
    assert not GAME.view(state)["hinted"]
    assert deeds(play(state, HINT, "crane"))["hints"] == 2


def test_a_win_scores_by_its_guesses_and_shares_only_colours():
    state = play(start(level=2), "react", HINT, "crane", replies=["fuzzy"])
    assert deeds(state) == {
        "points": 500,
        "time": 42,
        "hints": 1,
        "moves": 2,
        "completion-type": 1,
        "mode": 2,
        "cpu-guesses": 1,
        "greens": 6,
        "yellows": 3,
        "words": ["react", "crane"],
    }
    outcome = GAME.outcome(state, 42)
    assert outcome.solved
    assert outcome.share == "🏆 Beat the hard computer, 2/6\n🟨🟨🟩🟨⬛\n🟩🟩🟩🟩🟩 💡"


@pytest.mark.parametrize(
    ("last", "winner", "ending"), [("crane", "computer", 2), ("puppy", "nobody", 0)]
)
def test_the_computer_has_the_last_guess(last, winner, ending):
    state = play(start(), *MISSES, replies=[*MISSES[:5], last])
    assert (GAME.view(state)["winner"], GAME.view(state)["target"]) == (winner, "crane")
    assert (deeds(state)["completion-type"], deeds(state)["points"]) == (ending, 0)
    assert not GAME.outcome(state, 42).solved


@every_level
@pytest.mark.parametrize("shown", [(), ("batch",), ("batch", "fuzzy")])
def test_the_same_clues_with_different_targets_give_the_same_guess(level, shown):
    for rng in range(3):
        views, replies = [], []
        for target in ("light", "might", "night", "sight", "right"):
            state = play(start(target, level, rng), *shown, replies=shown)
            state, _ = move(state, "dough")
            views.append(GAME.view(state))
            replies.append(GAME.think(state))
        assert views == views[:1] * 5
        assert replies == replies[:1] * 5


def test_each_level_is_given_only_what_it_may_know():
    own, player = rows("crane", "fuzzy"), rows("crane", "react")
    assert Clues.allowed(Level.EASY, own, player) == Clues(Level.EASY, own)
    assert Clues.allowed(Level.HARD, own, player) == Clues(Level.HARD, own, {"t"}, {(2, "a")})
    assert Clues.allowed(Level.EXPERT, own, player).player_rows == player


def test_easy_may_retry_a_yellow_slot_and_hard_never_does():
    own, words = rows("crane", "robin"), ["crane", "rerun", "crate", "brand"]
    assert list(Clues(Level.EASY, own).possible(words)) == ["crane", "rerun"]
    assert list(Clues(Level.HARD, own).possible(words)) == ["crane"]


def test_hard_opens_with_five_distinct_letters_that_respect_the_players():
    openers = {play(start(level=2, rng=rng), "blast").computer[0].word for rng in range(20)}
    assert len(openers) > 5
    for word in openers:
        assert (len(set(word) - set("blst")), word[2]) == (5, "a")


@every_level
def test_no_clues_rule_out_the_target(level):
    random = Random(0)
    doubled = [word for word in WORDS.polite(5) if len(set(word)) < 5]
    for _ in range(500):
        target, *guesses = random.sample(doubled, 7)
        clues = Clues.allowed(level, rows(target, *guesses[:3]), rows(target, *guesses[3:]))
        assert list(clues.possible([target])) == [target]


@every_level
def test_the_computer_finds_a_rare_target_once_no_common_word_fits(level):
    words = listed("about fuzzy jumpy vivid mummy puppy crane", rare="crake")
    assert play(start("crake", level, words=words), *MISSES).winner == "computer"


@every_level
@pytest.mark.parametrize("target", ["crake", "craze"])
def test_only_the_player_can_find_an_offensive_or_unlisted_target(level, target):
    words = listed(" ".join(MISSES) + " crane light might night sight right", offensive="crake")
    state = play(start(target, level, words=words), *MISSES[:5], target)
    assert state.winner == "player"
    assert len({row.word for row in state.computer} & set(words.polite())) == 5


@every_level
def test_the_rng_fixes_the_computers_choices(level):
    def grids():
        return [play(start("light", level, rng), "batch", "fuzzy").computer for rng in range(6)]

    assert grids() == grids()
    assert len(set(grids())) > 1


def test_the_expert_waits_when_a_miss_would_hand_the_player_the_target():
    # Each of these tells the others apart, so trying one wins 1 in 3, and waiting 2 in 3.
    left = ["crane", "crank", "drank"]
    assert best_for_race([*left, "fuzzy"], left, turns=3) == "fuzzy"
    assert best_for_race(["fuzzy", *left], left, turns=1) == "crane"
    words = listed("crane crank drank fuzzy")
    assert computer.choose(Clues(Level.EXPERT, ()), words, 0) == "fuzzy"


def test_the_generator_takes_the_level_and_its_rng_is_no_clue():
    puzzle = generate(1, options={"level": "3"})
    other = generate(1, options={"level": "3"}, used=[puzzle.target])
    assert puzzle.level is Level.EXPERT
    assert {puzzle.target, other.target} <= set(plain_words(WORDS, 5))
    assert other.target != puzzle.target
    assert replace(other, target=puzzle.target) == puzzle


def test_the_review_weighs_each_guess_on_what_both_grids_showed():
    words = listed("light might night sight crane", rare="limns")
    assert GAME.review(start()) is None
    state = play(start("sight", words=words), "light", "sight", replies=["might"])
    first, second = GAME.review(state)["turns"]
    assert first == {
        "word": "light",
        "marks": ["absent", *["correct"] * 4],
        "before": 5,
        "left": 3,
        "expected": pytest.approx(11 / 5),
        "best": "limns",
        "bestExpected": 1,
        "bestLeft": 1,
        "luck": pytest.approx(1.5 / 5),
    }
    assert (second["before"], second["left"], second["best"]) == (2, 1, "sight")


def test_the_review_counts_a_target_outside_the_word_list():
    review = GAME.review(play(start("qwert"), "about", "qwert"))
    assert review["target"] == "qwert"
    assert review["turns"][0]["before"] == len(plain_words(WORDS, 5)) + 1
    assert review["turns"][1]["left"] == 1


def test_a_newcomer_is_offered_an_easy_game_in_place_of_a_harder_one():
    offers = [GAME.warm_up(generate(1, options={"level": level})) for level in "123"]
    assert offers == [None, {"level": "1"}, {"level": "1"}]
