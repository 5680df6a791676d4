import html
import json
import re

import pytest

import puzzlery_expr as expr
from puzzlery._features.operations.day_change import catch_up
from puzzlery.client import ApiError, ClubBoardRules
from support.sites import finish, standings

DEEDS = [
    {"id": "best-word", "text": True},
    {"id": "answer"},
    {"id": "lengths", "type": "list"},
]
GAMES = {
    "augmentations/demo.json": {"deeds": DEEDS},
    "augmentations/word-race.json": {"deeds": [{"id": "moves"}]},
}


class Friends:
    def __init__(self, site, *names):
        self.site = site
        self.players = [site.player(name) for name in names]
        self.owner = self.players[0]
        self.club = self.owner.create_club("Owls")
        for player in self.players:
            player.join_club(self.club.invitation)

    def write(self, value_exp, **more):
        rules = ClubBoardRules(**{"name": "Board", "value_exp": value_exp, **more})
        return self.owner.add_club_board(self.club.id, rules)

    def boards(self, date="today", reader=None):
        return (reader or self.owner).club_day(self.club.id, date).boards

    def preview(self, value_exp, **more):
        return self.site.http.post(
            f"/internal/clubs/{self.club.id}/preview",
            json={"name": "Board", "valueExp": value_exp, **more},
            headers={"Authorization": f"Bearer {self.owner.token}"},
        ).json()


def waiting(board):
    return {each.player.name: each.games for each in board.waiting}


def best_word(text):
    return {"id": "best-word", "value": 30, "textRepresentation": text, "persist": True}


def test_a_board_ranks_each_members_first_dailies_across_games(start_site):
    site = start_site(files=GAMES)
    club = Friends(site, "Ada", "Bo", "Cy", "Di", "Ed", "Flo")
    ada, bo, cy, di, ed, flo = club.players
    first, second, race = site.puzzle(), site.puzzle(), site.puzzle("word-race")
    cached = expr.compile.cache_info()
    club.write("demo.time + wordRace.time", order="Lower=better", format_string="[time]")
    club.write("demo.time + wordRace.time", needs="any", filter_exp="demo.solved")
    club.write("1 / (demo.time - 30)", filter_exp="wordRace.time > 0")
    for player, seconds in ((ada, 90), (cy, 30), (bo, 30), (di, 10)):
        finish(player, second, time=seconds, solved=player is not di)
        finish(player, race, time=40)
    finish(ada, first, time=1)
    finish(ed, first, time=5)

    every, either, odd = club.boards()
    assert expr.compile.cache_info() == cached
    assert standings(every) == [(1, "Di", 50), (2, "Cy", 70), (2, "Bo", 70), (4, "Ada", 130)]
    assert every.entries[-1].formatted == "2:10"
    assert waiting(every) == {"Ed": ["word-race"], "Flo": ["demo", "word-race"]}
    assert standings(either) == [(1, "Ada", 130), (2, "Cy", 70), (2, "Bo", 70), (4, "Ed", 5)]
    assert [player.name for player in either.unranked] == ["Di"]
    assert [player.name for player in odd.unranked] == ["Bo", "Cy"]
    assert waiting(odd) == {"Flo": ["demo"], "Ed": ["word-race"]}

    site.clock.advance(days=1)
    finish(flo, first, time=1)
    assert club.boards("2025-03-12") == [every, either, odd]
    assert club.boards()[0].entries == []
    site.admin.void_puzzle(second)
    assert standings(club.boards("2025-03-12")[0]) == [(1, "Ada", 41)]


def test_no_board_tells_a_reader_anything_of_a_puzzle_that_they_have_not_finished(start_site):
    site = start_site(files=GAMES)
    club = Friends(site, "Ada", "Bo")
    ada, bo = club.players
    puzzle, other = site.puzzle(), site.puzzle()
    finish(bo, puzzle, best_word("QUIZ"), points=7, answer=4242)
    club.write("demo.points")
    prying = [
        club.write("demo.bestWord", format_string="%TD (%@)"),
        club.write("demo.answer"),
        club.write("demo.points", filter_exp="demo.bestWordText[0] == 'Q'"),
        club.write("[demo][0]['answer']"),
        club.write("(wordRace || demo).answer", needs="any"),
        club.write("({a: demo}).a.bestWordText.length"),
    ]
    assert all("could spoil" in "".join(board.warnings) for board in prying)
    for attempt in ("this.demo.answer", "demo['ans' + 'wer']"):
        assert "hides what it reads" in club.preview(attempt)["remarks"][0]["message"]

    for _ in ("having played nothing", "having played another puzzle"):
        points, *sealed = club.boards()
        assert standings(points)[0] == (1, "Bo", 7)
        for board in sealed:
            assert (board.state, board.sealed_by) == ("sealed", ["demo"])
            assert board.entries == board.unranked == []
        assert "No spoilers" in club.preview("demo.answer")["html"]
        finish(ada, other, points=1)

    finish(ada, puzzle, points=1)
    shown = [board.entries[0].formatted for board in club.boards()[1:]]
    assert shown == ["QUIZ (30)", "4,242", "7", "4,242", "4,242", "4"]
    assert "4,242" in club.preview("demo.answer")["html"]


def test_a_past_day_is_right_or_withheld_and_a_large_deed_is_not_read(start_site):
    event = {
        "displayName": "Twice",
        "from": "2025-03-12",
        "to": "2025-03-12",
        "names": {"boost": 2},
    }
    site = start_site(files=GAMES | {"events/twice.json": event})
    club = Friends(site, "Ada", "Bo")
    ada, bo = club.players
    puzzle = site.puzzle()
    finish(ada, puzzle, best_word("QUIZ"), points=5, answer=1, lengths=[4] * 100)
    finish(bo, puzzle, points=4, lengths=[1] * 50_000)
    assert club.write("demo.points * (boost || 1)").warnings == []
    assert "wiped" not in "".join(club.write("demo.bestWordText.length").warnings)
    assert "`demo.answer` is wiped" in club.write("demo.points + demo.answer").warnings[0]
    club.write("demo.points + sum(demo.lengths)")
    club.write("sum(demo.lengths) + sum(demo.lengths) + sum(demo.lengths)")
    club.write("demo.points + wordRace.points", needs="any")
    today = club.boards()
    assert [[entry.value for entry in board.entries] for board in today] == [
        *([10, 8], [4], [6, 4], [405], [], [5, 4])
    ]

    site.clock.advance(days=1)
    site.run(catch_up)
    site.admin.delete_file("augmentations/word-race.json")
    site.admin.deploy()
    past = club.boards("2025-03-12")
    assert past[:2] == today[:2]
    assert [(board.state, board.entries) for board in past[2:]] == [("expired", [])] * 4


def test_a_mistake_is_refused_with_its_field_and_its_fix(start_site):
    club = Friends(start_site(files=GAMES), "Ada")
    for field, advice, value_exp, more in [
        ("valueExp", "Did you mean `points`", "demo.ponts", {}),
        ("valueExp", "Choose from `points`", "demo.zebra", {}),
        ("valueExp", "Did you mean `wordRace`", "wordrace.time", {}),
        ("valueExp", "write `wordRace`", "word-race.time", {}),
        ("valueExp", "write `bestWord`", "demo.best-word", {}),
        ("valueExp", "as in `demo.points`", "points", {}),
        ("valueExp", "never be a number", "demo.bestWordText", {}),
        ("valueExp", "reads no game", "1", {}),
        ("valueExp", "Write an expression", " ", {}),
        ("valueExp", "limit is 400", "demo.time" + " + 1" * 100, {}),
        ("filterExp", "", "demo.time", {"filter_exp": "demo.time >"}),
        ("filterExp", "may offend", "demo.time", {"filter_exp": "demo.bestWordText != 'fuck'"}),
        ("name", "limit is 40", "demo.time", {"name": "x" * 41}),
        ("name", "may offend", "demo.time", {"name": "fuck"}),
        ("formatString", "may offend", "demo.time", {"format_string": "%@ f%p(x|u)c%+k"}),
        ("formatString", "whole format", "demo.time", {"format_string": "in [time]"}),
        ("formatString", "has no text", "demo.answer", {"format_string": "%TD"}),
    ]:
        with pytest.raises(ApiError) as refusal:
            club.write(value_exp, **more)
        assert (refusal.value.status, refusal.value.field) == (422, field), value_exp
        assert advice in refusal.value.detail
    assert club.boards() == []


def test_every_template_of_the_built_in_games_is_clean(start_site):
    club = Friends(start_site(), "Ada")
    for language in ("en", "ru"):
        headers = {"Authorization": f"Bearer {club.owner.token}", "Accept-Language": language}
        page = club.site.http.get(f"/clubs/{club.club.id}/boards/new", headers=headers).text
        offered = [json.loads(html.unescape(x)) for x in re.findall('data-rules="(.*?)"', page)]
        assert len(offered) >= 4
        for rules in offered:
            assert club.preview(rules["valueExp"], **rules)["remarks"] == []


def test_puzzmos_sample_day_means_the_same_here(start_site, shared):
    scope = json.loads((shared / "samples/puzzmo/player/club-day-scope.json").read_text())
    games = {"type-shift": scope.pop("typeshift"), "spell-tower": scope.pop("spelltower")}
    event = {"displayName": "Pup", "from": "2025-03-12", "to": "2025-03-12", "names": scope}
    # Under other slugs, since ours are refereed and take no reported deeds.
    files = {f"augmentations/{game}.json": {} for game in games} | {"events/pup.json": event}
    club = Friends(start_site(files=files), "Ada")
    for game, deeds in games.items():
        reported = [
            {"id": name, "value": value, "textRepresentation": deeds.get(f"{name}Text")}
            for name, value in deeds.items()
            if not name.endswith("Text")
        ]
        finish(club.owner, club.site.puzzle(game), *reported)
    club.write("typeShift.time + spellTower.time", format_string="[time]")
    club.write("typeShift.points * pupMultiplier", filter_exp="pupEvent")
    club.write("spellTower.bestWordText.length + spellTower.longWordCounts[0]")
    club.write("spellTower.longestWord", format_string="%TD")
    assert [b.entries[0].formatted for b in club.boards()] == ["13:18", "9,568", "5", "LANTS"]


def test_list_functions_work_on_a_board_within_a_smaller_limit(start_site):
    site = start_site(files=GAMES)
    club = Friends(site, "Ada")
    finish(club.players[0], site.puzzle(), points=7, answer=4242)
    ten = list(range(10))
    club.write(f"sum(map({ten}, a => sum(map({ten}, b => demo.points))))")
    club.write(f"sum(map({ten}, a => sum(map({ten}, b => sum(map({ten}, c => demo.points))))))")
    assert "could spoil" in "".join(club.write("sum(map([demo], d => d.answer))").warnings)
    within, past, _ = club.boards()
    assert ([entry.value for entry in within.entries], past.entries) == ([700], [])
