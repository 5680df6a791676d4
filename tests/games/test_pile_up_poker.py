"""Pile-Up Poker's rules."""

import json
import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from puzzlery._base.errors import InvalidError
from puzzlery._base.games import refereed
from puzzlery._rules.games.replay import Position
from puzzlery._rules.games.settings import configured
from puzzlery_games import BodyError, word_list
from puzzlery_games._pile_up_poker.cards import PAYOUTS, deck_of, hand_of
from puzzlery_games._pile_up_poker.settings import PokerSettings
from support.poker import PRO, WORKED, body_of, row_by_row

SIX_LOW = deck_of(6, joker=False)


def start(body="1\n7", seed=0, **settings):
    game = configured(refereed("pile-up-poker"), settings)
    return Position.replay(game, game.parse(body, word_list("en")), Random(seed), [])


def played(rounds, **settings):
    position = start(body_of(rounds), **settings)
    for move in row_by_row(rounds):
        position = position.after(move, 1.0)
    return position


def deeds(position):
    return {deed.id: deed.value for deed in position.outcome().deeds}


def dollars(position):
    return [line["dollars"] for line in position.view()["lines"]]


def test_the_published_grid_scores_6925():
    end = played(WORKED)
    assert dollars(end) == [80, 5, 80, 125, 5, 5, 5, 180, 900, 0]
    assert [end.view()[key] for key in ("subtotal", "multiplier", "points")] == [1385, 5, 6925]
    assert (deeds(end)["hands"], deeds(end)["quality-hands"]) == (9, 3)
    assert end.outcome().share == "$6,925 with 9 of 10 hands\n↔️🟩🟩🟩⭐ 🔲⭐\n↕️🟩🟩🟩⭐ 🗑️⬜"


def test_a_grid_with_few_paying_hands_is_solved_but_not_praised():
    poor = ["6H 8S 10D QC 6S", "7C 9D JS KH 7D", "8D 10H AC 6C 9S", "9H JC KS AD QH"]
    assert [
        (end.solved, end.modest) for end in (played(poor).outcome(), played(WORKED).outcome())
    ] == [
        (True, True),
        (True, False),
    ]


def test_the_discards_pay_triple_but_only_if_every_other_hand_pays():
    two_pair = [*WORKED[:2], "AD 10D JD 9D QS", "KH 10S 10C 10H AS"]
    end = played(two_pair)
    assert (dollars(end)[-1], deeds(end)["points"]) == (180, (1385 + 180) * 6)
    assert deeds(end)["quality-hands"] == 3  # Two pair is no quality hand, even tripled.
    spoiled = played([two_pair[0], "KS 7S 6C 8H QC", *two_pair[2:]])
    assert spoiled.view()["lines"][-1]["hand"] == "two-pair"
    assert (dollars(spoiled)[-1], deeds(spoiled)["hands"]) == (0, 7)


def test_every_four_cards_make_the_hands_that_counting_predicts():
    found = Counter(hand_of(cards, 4, PAYOUTS) for cards in combinations(SIX_LOW, 4))
    del found[None]
    # Nine ranks make 6 runs of four, 36 pairs of ranks and 126 sets of four ranks.
    assert found == {
        "straight-flush": 6 * 4,
        "four-of-a-kind": 9,
        "straight": 6 * (4**4 - 4),
        "three-of-a-kind": 9 * 4 * 32,
        "flush": (126 - 6) * 4,
        "two-pair": 36 * 6 * 6,
        "pair": 9 * 6 * 28 * 4 * 4,
    }


@pytest.mark.parametrize(
    ("cards", "size", "hand"),
    [
        ("AS 2S 3H 4S 5S", 5, None),
        ("10S JS QH KS AS", 5, "straight"),
        ("9S 9H 9D KS KH", 5, "full-house"),
        ("9S 9H KS KH JOKER", 5, "full-house"),
        ("9S 9H 9D 9C JOKER", 5, "four-of-a-kind"),
        ("2S 5S 9S KS JOKER", 5, "flush"),
        ("JS QS KS AS JOKER", 5, "straight-flush"),
        ("9S 9H 2S 4H JOKER", 5, "three-of-a-kind"),
        ("JOKER", 5, None),
        ("JOKER 2S", 5, "pair"),
        ("6S 7S 8S 9S", 5, None),
        ("6S 7S 8S", 4, None),
        ("6S 6H 6D", 4, "three-of-a-kind"),
    ],
)
def test_five_cards_jokers_and_unfinished_lines(cards, size, hand):
    assert hand_of(cards.split(), size, PAYOUTS) == hand


def test_in_pro_the_centre_joins_the_corners_and_the_joker_differs_between_hands():
    rounds = [
        "2S 2H 2D 9C 3S 4C",
        "5H 6H 7H 8H 9H 4D",
        "KS KH JOKER QS QH 4H",
        "AS AH 2C AD AC JC",
        "5S 7D 10C JD 6S JH",
    ]
    end = played(rounds, **PRO)
    assert dollars(end) == [125, 450, 230, 325, 0, 5, 0, 125, 0, 0, 900, 0]
    assert (deeds(end)["hands"], deeds(end)["multiplier"]) == (7, 3)
    assert start(**PRO).view()["multiplier"] == 1


def test_payouts_change_the_score_and_what_the_joker_becomes():
    assert deeds(played(WORKED, payouts={"pair": 105}))["points"] == (1385 + 4 * 100) * 5
    assert hand_of(["6S", "6H", "9D", "JOKER"], 4, {**PAYOUTS, "two-pair": 200}) == "two-pair"


def test_fantasyland_deals_everything_and_takes_one_move():
    position = start(body_of(WORKED), fantasyland=True)
    assert (len(position.view()["held"]), position.view()["toPlace"]) == (20, 16)
    end = position.after({"place": [p for move in row_by_row(WORKED) for p in move["place"]]}, 1)
    assert end.result == {"discarded": ["AC", "QC", "8C", "6H"], "points": 6925}
    assert deeds(end)["points"] == 6925


def test_a_deck_too_small_for_the_grid_is_refused():
    with pytest.raises(ValueError, match="needs 30 cards, but a lowestCard of 8 leaves 28"):
        PokerSettings(size=5, lowest_card=8)


@pytest.mark.parametrize(
    ("last", "code"),
    [
        ([], "count"),
        ([["8H", 1, 3], ["QC", 2, 0]], "count"),
        ([["KS", 1, 3]], "not-held"),
        ([["8H", 1, 4]], "off-grid"),
        ([["8H", 1, 0]], "taken"),
        ([["8H", 0, 0]], "taken"),
        ([["8H", 1, -1]], "malformed"),
        ([["8H", 1, 3]] * 22, "count"),
        ([["8H", 1, 3]] * 23, "malformed"),
    ],
)
def test_a_bad_round_is_refused(last, code):
    first, second, *_ = row_by_row(WORKED)
    with pytest.raises(InvalidError) as refusal:
        start(body_of(WORKED)).after(first, 1).after({"place": second["place"][:3] + last}, 2)
    assert refusal.value.code == code


def test_what_a_player_is_told_does_not_depend_on_the_cards_to_come():
    def told(position):
        refusals = []
        for card in sorted(set(SIX_LOW) - {*WORKED[0].split()}):
            place = [[card, 0, 0], ["9H", 0, 1], ["7H", 0, 2], ["JH", 0, 3]]
            with pytest.raises(InvalidError) as refusal:
                position.after({"place": place}, 1)
            refusals.append((refusal.value.code, str(refusal.value)))
        return position.view(), position.deeds_so_far(), position.review(), refusals

    other = [WORKED[0], "6S 8S 9S JS QS", "6D 7D 8D QD KD", "6C 9C JC KC AH"]
    assert told(start(body_of(WORKED))) == told(start(body_of(other)))


def test_a_shuffle_differs_between_plays_and_favours_no_card():
    deals = [start(seed=seed).state.deal for seed in range(900)]
    assert len(set(deals)) == 900
    assert all(len(set(deal)) == 20 for deal in deals)
    counts = Counter(card for deal in deals for card in deal)
    # Each is expected 500 times, with a standard deviation of 15.
    assert counts.keys() == set(SIX_LOW)
    assert all(440 < count < 560 for count in counts.values())


def test_a_body_as_people_write_it():
    messy = "\ufeff1\r\n\r\n" + "\r\n".join(WORKED).lower().replace(" ", ", ").replace("10", "t")
    signs = body_of(WORKED).translate(str.maketrans({"S": "♠", "H": "♥\ufe0f", "D": "♦", "C": "♣"}))
    assert start(messy).state == start(signs).state == start(body_of(WORKED)).state


@pytest.mark.parametrize(
    ("rounds", "line", "message"),
    [
        ([], 1, "4 rounds, not 0"),
        (WORKED[:3], 4, "4 rounds, not 3"),
        ([*WORKED, "6S"], 6, "4 rounds, not 5"),
        ([WORKED[0], "KS 7S"], 3, "5 cards, not 2"),
        ([WORKED[0], "KS 7S 7C 8H QH"], 3, "QH is dealt twice"),
        (["2H 9H 7H JH AC"], 2, "'2H' is not in the deck, which runs from 6 to A"),
        (["9" * 19], 2, "at most 18 digits"),
    ],
)
def test_a_bad_body_is_refused_at_its_line(rounds, line, message):
    with pytest.raises(BodyError, match=message) as refusal:
        start(body_of(rounds))
    assert refusal.value.line == line


def test_a_site_gives_each_player_a_deal_and_no_card_before_its_round(
    start_site, puzzlery, database_url
):
    site = start_site(files={"augmentations/pile-up-poker.json": {"refereed": True}})
    [puzzle] = site.admin.daily().puzzles
    deals = []
    for player in (site.player(), site.player()):
        play = player.play(puzzle.id)
        view, seen = play.view, []
        assert play.body is None
        for row in range(4):
            seen += view["held"]
            paths = [f"/plays/{play.id}", f"/puzzles/{puzzle.id}", "/dailies/today", "/me/plays"]
            told = "".join(site.api("GET", path, player).raise_for_status().text for path in paths)
            assert set(re.findall(r'"((?:10|[6-9JQKA])[SHDC])"', told)) == set(seen)
            place = [[card, row, column] for column, card in enumerate(view["held"][:4])]
            view = player.move(play.id, row, {"place": place}).view
        deals.append(seen)
    assert deals[0] != deals[1]
    verified = puzzlery("verify", env={"DATABASE_URL": database_url})
    assert verified.exit_code == 0, verified.output


@pytest.mark.parametrize("name", ["augmentations-2024-partial.json", "completion-sidebar.json"])
def test_puzzmos_published_config_works_on_this_game(name, shared, start_site):
    published = json.loads((shared / "samples/puzzmo/pile-up-poker" / name).read_text())
    site = start_site(files={"augmentations/pile-up-poker.json": {"refereed": True, **published}})
    ada = site.player()

    def finish(rounds):
        play = ada.play(site.admin.add_puzzle("pile-up-poker", body_of(rounds), "today").id)
        replies = [ada.move(play.id, *each) for each in enumerate(row_by_row(rounds))]
        return replies[-1].completion

    completion = finish(WORKED)
    assert [row.formatted for row in completion.sidebar] == ["$6,925", "9 / 10", "3"]
    assert site.sql("select from skips") == []
    if "leaderboards" in published:
        assert [row.formatted for row in completion.table] == ["9", "3"]
        finish([WORKED[0], "KS 7S 6C 8H QC", *WORKED[2:]])  # A worse deal on the same day.
        site.clock.advance(days=1)
        finish(WORKED)
        [entry] = ada.leaderboard("game-pile-up-poker:multiplied").entries
        assert entry.formatted == "$13,850"
