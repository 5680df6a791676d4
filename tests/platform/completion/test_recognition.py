import datetime as dt
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.events import Event, Events
from support.sites import board, deeds, finish, write_content

CONFIG = {
    "deeds": [{"id": "best-word", "text": True}, {"id": "words-found"}],
    "leaderboards": [board(valueExp="points * (boost || 1)")],
    "userAggregateStats": [
        {"stableID": "all-words", "valueExp": "prior + deeds.wordsFound * (boost || 1)"}
    ],
    "siteStats": [
        {"stableID": "words", "deedID": "words-found"},
        {"stableID": "plays", "valueExp": "1"},
        {"stableID": "record", "valueExp": "max(prior, points)"},
    ],
    "news": [
        {"stableID": "word", "deedID": "best-word", "formatString": "played %TD for %@"},
        {"stableID": "best", "deedID": "points", "filterExp": "points > previousBest.points"},
        {"stableID": "run", "valueExp": "streak", "filterExp": "streak > 1", "spoiler": True},
    ],
    "completionNotables": [{"notableName": "jokinAround", "valueExp": "points >= 10"}],
    "checklists": [
        {
            "stableID": "first",
            "items": [{"incrementExp": "wordsFound", "targetCount": 5}, {}, {"filterExp": "hints"}],
        }
    ],
}
ACHIEVEMENTS = {
    "game": "demo",
    "achievements": [
        {
            "stableID": "wordy",
            "name": "Wordy",
            "icon": "📚",
            "unlockExp": "round.won && game.player.allWords >= 6 && game.everyone.plays > 1",
        },
        {"stableID": "later", "name": "Later", "unlockExp": "round.won", "status": "draft"},
    ],
}
EVENT = {
    "displayName": "Boost",
    "from": "2025-03-13",
    "to": "2025-03-13",
    "names": {"boost": 3},
    "goal": {"siteStatStableID": "words", "target": 100},
    "games": [{"game": "demo", "leaderboards": [board("boosted", valueExp="boost * hints")]}],
}
FILES = {"achievements/demo.json": ACHIEVEMENTS, "events/boost.json": EVENT}
WORD = {"id": "best-word", "value": 9, "textRepresentation": "QUIZ"}


def values(completion):
    return {each.display_name: each.value for each in completion.leaderboards}


def badges(completion):
    return [(each.name, each.title) for each in completion.notables]


def news(site):
    return site.sql("select stable_id, value, text, guarded_text from news order by id")


def totals(site):
    return {
        f"{name}{during and '@'}{during}": n for name, during, n in site.sql("table site_stats")
    }


def test_config_alone_adds_news_a_badge_and_an_event(start_site):
    site = start_site({})
    files = {"augmentations/demo.json": CONFIG, **FILES}
    assert site.admin.save_files({p: json.dumps(v) for p, v in files.items()}).warnings == []
    site.admin.deploy()
    ada, puzzle = site.player(), site.puzzle()
    # A client cannot pose as the event.
    first = finish(ada, puzzle, WORD, points=10, words_found=3, boost=50)
    assert (values(first), badges(first)) == ({"points": 10}, [("jokinAround", "Jokin Around")])
    assert finish(ada, puzzle, points=99) == first
    assert news(site) == [
        ("word", 9, "played QUIZ for 9", "played ••• for 9"),
        ("jokinAround", None, "Jokin Around", "Jokin Around"),
    ]
    assert site.sql("select step, banked from checklist_progress") == [(0, 3)]

    site.clock.advance(days=1)
    play = ada.play(site.puzzle())
    site.clock.advance(hours=13)  # Past the event's end, but still the day's play.
    second = ada.complete(play.id, deeds(points=20, words_found=2, hints=0))
    assert values(second) == {"points": 60, "boosted": 0}
    assert (second.user_stats, badges(second)) == ({"all-words": 9}, [("demo:wordy", "Wordy")])
    assert [row[:2] for row in news(site)[2:]] == [("best", 20), ("run", 2), ("demo:wordy", None)]
    assert news(site)[3][3] is None
    assert site.sql("select step, banked from checklist_progress") == [(2, 0)]
    recorded = f"select {RECEIPT}::jsonb -> 'event_values' from completions c order by id"
    assert site.sql(recorded) == [
        (None,),
        ({"boost": 3},),
    ]

    third = finish(ada, site.puzzle(), points=5, words_found=1, solved=False)
    assert (values(third), badges(third), len(news(site))) == ({"points": 5}, [], 5)
    assert totals(site) == {"words": 6, "words@boost": 2, "plays": 3, "record": 20}
    assert ada.leaderboard("game-demo:boosted", date="2025-03-13").total == 1


def test_staging_and_archive_plays_make_no_news_of_their_own(start_site):
    site = start_site(CONFIG, files=FILES)
    staged = finish(site.admin, site.admin.play_in_staging(site.puzzle()).id, WORD, points=10)
    assert badges(staged) == [("jokinAround", "Jokin Around")]
    for table in ("news", "badges", "site_stats", "checklist_progress"):
        assert site.sql(f"table {table}") == []
    finish(site.player(), site.puzzle(date="2025-03-01"), WORD, points=1, words_found=4)
    assert (news(site), totals(site)["words"]) == ([], 4)
    own = {"news": [{"stableID": "own", "formatString": "found QUIXOTE"}]}
    finish(site.player(), site.puzzle(augmentations=own), points=1)
    assert news(site) == [("own", None, "found QUIXOTE", None)]


def test_each_effect_happens_once_however_completions_race(start_site):
    sites = start_site(CONFIG, files=FILES), start_site(CONFIG, files=FILES)
    puzzles = [sites[0].puzzle() for _ in range(3)]
    players = [sites[0].player() for _ in range(8)]
    report = {"deeds": [WORD, *deeds(points=10, words_found=1)]}
    paths = [(p, f"/plays/{p.play(z).id}/complete") for p in players for z in puzzles]
    with ThreadPoolExecutor(16) as pool:
        sends = [(site, *each) for each in paths for site in sites]
        replies = pool.map(lambda s: s[0].api("POST", s[2], s[1], json=report), sends)
        assert sum(len(reply.json()["notables"]) for reply in replies) == 8 * 2
    assert totals(sites[0]) == {"words": 24, "plays": 24, "record": 10}
    assert len(news(sites[0])) == 24 + 8
    assert sites[0].sql("select step, banked from checklist_progress") == [(0, 3)] * 8


def test_a_streak_in_news_bridges_a_voided_day_and_ends_at_a_gap(start_site):
    site = start_site({"news": [{"stableID": "run", "valueExp": "streak"}]})
    ada = site.player()
    for day in "playing playing missed playing voided playing".split():  # noqa: SIM905
        puzzle = site.puzzle()
        if day == "playing":
            finish(ada, puzzle, points=1)
        elif day == "voided":
            site.admin.void_puzzle(puzzle)
        site.clock.advance(days=1)
    assert [row[1] for row in news(site)] == [1, 2, 1, 2]


@pytest.mark.parametrize(
    ("first", "last", "every", "moment", "starts"),
    [
        ("2025-03-01", "2025-03-02", None, "2025-03-02T23:59", "2025-03-01"),
        ("2025-03-01", "2025-03-02", None, "2025-03-03", None),
        ("2025-03-01T18:00", "2025-03-01T19:00", None, "2025-03-01T17:59", None),
        ("2025-03-01T18:00", "2025-03-01T19:00", None, "2025-03-01T19:00", None),
        ("2025-03-01", "2025-03-02", "week", "2025-03-16", "2025-03-15"),
        ("2025-03-01", "2025-03-02", "week", "2025-03-17", None),
        ("2025-03-01", "2025-03-02", "week", "2025-02-22", None),
        ("2024-12-30", "2025-01-02", "year", "2031-01-02", "2030-12-30"),
        ("2024-12-30", "2025-01-02", "year", "2031-01-03", None),
        ("2024-02-29", "2024-02-29", "year", "2025-03-01", None),
    ],
)
def test_when_an_event_runs(first, last, every, moment, starts):
    events = Events({"e": Event(display_name="E", first=first, last=last, every=every)})
    runs = events.running_at(dt.datetime.fromisoformat(moment))
    assert [str(run.starts.date()) for run in runs] == ([starts] if starts else [])


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("augmentations", "points * (boost", "points * (bost", "Did you mean `boost`?"),
        ("augmentations", "previousBest.points", "previousBest.pionts", "points"),
        ("augmentations", "streak > 1", "straek > 1", "Did you mean `streak`?"),
        ("augmentations", "points >= 10", "previousBest", "only in news"),
        ("augmentations", "max(prior, points)", "prior * 2", "can never start"),
        ("augmentations", '"valueExp": "streak", ', "", "Nothing gives this a value"),
        ("achievements", "round.won &&", "wordsFound &&", "`round.wordsFound`"),
        ("achievements", "round.won &&", "round.wordsFuond &&", "Did you mean `wordsFound`?"),
        ("achievements", "allWords", "allWrods", "allWords"),
        ("events", '"to": "2025-03-13"', '"to": "2025-03-12"', "would never run"),
        ("events", '"to": "2025-03-13"', '"to": "2025-04-31"', "no such day"),
        ("events", '"to": "2025-03-13"', '"to": "2025-04-13", "every": "week"', "overlap itself"),
        ("events", '"boost": 3', '"boost": 3, "points": 1', "a deed's"),
        ("events", '"boost": 3', '"boost": 3, "a-b": 1', "could not read"),
        ("events", '"words"', '"wrods"', 'Did you mean "words"'),
        ("events", '"game": "demo"', '"game": "dmeo"', 'Did you mean "demo"'),
        ("events", "boost * hints", "boost * hnits", "Did you mean `hints`?"),
    ],
)
def test_the_checker_catches_a_slip_in_a_new_section(path, old, new, expected):
    files = {p: json.dumps(v) for p, v in {"augmentations/demo.json": CONFIG, **FILES}.items()}
    [name] = (each for each in files if each.startswith(path))
    files[name] = files[name].replace(old, new)
    [problem] = check_content({p: text.encode() for p, text in files.items()})
    assert (problem.file, problem.severity) == (name, "error")
    assert expected in problem.message


def test_try_shows_them_all_with_an_event_supposed(puzzlery, tmp_path):
    played = [WORD, *deeds(points=10, words_found=2, hints=1)]
    write_content(tmp_path, {"augmentations/demo.json": CONFIG, **FILES, "d.json": played})
    words = ["try", "--game", "demo", "--deeds", "d.json", "--content", ".", "--event", "boost"]
    tried = json.loads(puzzlery(*words, "--json").stdout)
    assert [each["value"] for each in tried["leaderboards"]] == [30, 3]
    assert [each["text"] for each in tried["news"]] == ["played QUIZ for 9"]
    assert [each["name"] for each in tried["notables"]] == ["jokinAround"]
    assert (tried["siteStats"]["words"], tried["checklists"]) == (2, {"first": [2, 1, 1]})
    assert "unlockExp    round.won (true) && game.player.allWords (6)" in puzzlery(*words).output


def test_puzzmos_achievements_file_passes(puzzlery, shared):
    result = puzzlery(
        "check", shared / "samples/puzzmo/guide/achievements.json", "--game", "wardle"
    )
    assert result.exit_code == 0, result.output
