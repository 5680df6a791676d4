import datetime as dt
import json

import msgspec
import pytest

from puzzlery._base.games import installed, refereed
from puzzlery._features.operations import day_change
from puzzlery._rules.content.schedule import rule_for
from puzzlery._rules.content.structs import ScheduleRule
from puzzlery_games import Game
from support.puzzles import slidefive
from support.sites import write_content

SLIDEFIVE_ONLY = {"augmentations/slidefive.json": {}}


def test_the_first_start_has_a_puzzle_of_every_game_with_a_generator(start_site):
    generated = {slug for slug in installed() if type(refereed(slug)).generate is not Game.generate}
    assert len(generated) >= 6
    assert {puzzle.game for puzzle in start_site().client().daily().puzzles} == generated


def test_servers_share_one_puzzle_a_day_and_a_scheduled_one_takes_its_place(start_site):
    one, two = start_site(files=SLIDEFIVE_ONLY), start_site()
    by_hand = slidefive(one, "2025-03-14")
    one.clock.advance(days=1)
    assert len(one.admin.daily().puzzles) == 1
    assert one.admin.daily() == two.admin.daily()
    one.clock.advance(days=1)
    assert [puzzle.id for puzzle in two.admin.daily().puzzles] == [by_hand]


def test_tomorrow_is_prepared_ahead_and_later_changes_still_count(start_site, monkeypatch):
    site, game, orders = start_site(files=SLIDEFIVE_ONLY), refereed("slidefive"), []
    generate = game.generate
    monkeypatch.setattr(game, "generate", lambda order: orders.append(order) or generate(order))

    for _ in range(2):
        site.run(lambda inner: inner.filler.prepare_tomorrow())
    assert (len(orders), site.sql("select count(*) from puzzles")) == (1, [(1,)])
    site.clock.advance(days=1)
    assert (len(site.admin.daily().puzzles), len(orders)) == (1, 1)

    site.run(lambda inner: inner.filler.prepare_tomorrow())
    by_hand = slidefive(site, "2025-03-14")
    site.clock.advance(days=1)
    assert [puzzle.id for puzzle in site.admin.daily().puzzles] == [by_hand]

    # A later puzzle's target must be avoided, so the prepared one is made again.
    site.run(lambda inner: inner.filler.prepare_tomorrow())
    slidefive(site, "2025-03-20")
    site.clock.advance(days=1)
    assert (len(site.admin.daily().puzzles), len(orders)) == (1, 4)


def test_missed_days_are_filled_and_no_target_repeats(start_site):
    site = start_site(files=SLIDEFIVE_ONLY)
    site.run(day_change.catch_up)
    site.clock.advance(days=12)
    site.run(day_change.catch_up)
    counts = "select count(*), count(distinct date), count(distinct targets) from puzzles"
    assert site.sql(counts) == [(13, 13, 13)]


def test_a_generator_is_told_every_other_target_and_seeded_by_the_sites_secret(
    start_site, monkeypatch
):
    game, orders = refereed("slidefive"), []
    generate = game.generate
    monkeypatch.setattr(game, "generate", lambda order: orders.append(order) or generate(order))
    site = start_site(files=SLIDEFIVE_ONLY)
    slidefive(site, "2030-01-01")
    [(body, [target])] = site.sql("select body, targets from puzzles where date = '2025-03-12'")
    site.sql("delete from puzzles where date = '2025-03-12'")
    site.sql("update site set secret = 'another'")
    start_site()
    assert site.sql("select body from puzzles where date = '2025-03-12'") != [(body,)]
    assert target in body.lower()
    assert [list(order.used) for order in orders] == [[], ["crane"]]


def test_the_schedule_picks_the_variant(start_site):
    names = {puzzle.game: puzzle.display_name for puzzle in start_site().admin.daily().puzzles}
    assert names["typeshift"] == "|Center|shift"  # The built-in choice for a Wednesday.


@pytest.mark.parametrize(
    ("date", "chosen"),
    [
        ("2025-03-11", "any"),
        ("2025-03-12", "later"),
        ("2026-04-01", "yearly"),
        ("2025-04-01", "once"),
    ],
)
def test_the_most_particular_rule_wins_and_then_the_later(date, chosen):
    rules = {
        "once": {"dates": ["2025-04-01"]},
        "yearly": {"dates": ["04-01"]},
        "earlier": {"weekdays": ["Wednesday"]},
        "later": {"weekdays": ["Wednesday"]},
        "any": {},
    }
    written = [{**rule, "variant": {"slug": name}} for name, rule in rules.items()]
    schedule = msgspec.convert(written, list[ScheduleRule])
    assert rule_for(schedule, dt.date.fromisoformat(date)).variant.slug == chosen


def test_the_checker_knows_a_games_code_and_its_schedule(puzzlery, tmp_path):
    config = {
        "leaderboards": [
            {"stableID": "game-slidefive:time", "disabled": True},
            {"stableID": "game-slidefive:x", "displayName": "X", "valueExp": "wrongLeters"},
        ],
        "schedule": [{"dates": ["13-01"], "variant": {"slug": "hard"}, "options": {"level": "9"}}],
    }
    write_content(tmp_path / "site", {"augmentations/slidefive.json": config})
    problems = json.loads(puzzlery("check", "site", "--json").stdout)["problems"]
    words = ["`wrongLetters`", 'no date "13-01"', 'no variant "hard"', "no option 'level'"]
    assert [problem["severity"] for problem in problems] == ["error"] * len(words)
    assert all(each in problem["message"] for each, problem in zip(words, problems, strict=True))


def test_generate_is_seeded_and_lets_an_editor_skip_a_target(puzzlery, tmp_path):
    def generate(out, *flags, **options):
        result = puzzlery("generate", "slidefive", "--seed", 7, "--out", out, *flags, **options)
        return result, [path.read_text() for path in sorted((tmp_path / out).iterdir())]

    _, three = generate("a", "--count", 3)
    assert generate("b", "--count", 3)[1] == three
    review, kept = generate("c", "--count", 2, "--review", input="y\nn\ny\n")
    assert kept == [three[0], three[2]]
    assert three[1].split()[-1].upper() in review.stdout
    assert puzzlery("check", "a", "--game", "slidefive").exit_code == 0
    assert "holds another puzzle" in generate("c", "--count", 3)[0].stderr
