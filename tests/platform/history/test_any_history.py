"""Whatever happens to a site, and in whatever order, `verify` must agree with all of it."""

import copy

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from puzzlery._history import recomputing
from puzzlery._history.backfill import backfilling
from support.history import assert_all_verified, deploy, merge, pass_days, settle, verify
from support.sites import board, finish, leave_out_jobs

RULES = {
    "persistedDeeds": [{"stableID": "par", "valueExp": "points + frogs"}],
    "leaderboards": [
        board(subscoreExp="frogs"),
        board("week", rotation="Weekly", scoreTechnique="AggregateOfBest"),
        board("gain", valueExp="points - $player.average.points", championsLeague=True),
        board("crown", championsLeague=True),
    ],
    "puzzleAggregateStats": [
        {"stableID": "mean", "valueExp": "((prior || points) + points) / 2"},
        {"stableID": "old", "valueExp": "(prior || 0) + $player.played"},
    ],
    "userAggregateStats": [
        {"stableID": "sum", "deedID": "par"},
        {"stableID": "last", "valueExp": "deeds.points * (boost || 1)"},
        {"stableID": "run", "valueExp": "deeds.frogs > 0 ? (prior || 0) + 1 : 0"},
        {"stableID": "lagging", "valueExp": "(uas.sum || 0) - (prior || 0)"},
    ],
    "siteStats": [
        {"stableID": "all", "displayName": "All", "valueExp": "points / 10"},
        {"stableID": "drift", "displayName": "Drift", "valueExp": "(prior || 0) / 2 + points"},
        {"stableID": "runs", "displayName": "Runs", "valueExp": "$player.stats.run"},
    ],
    "news": [
        {"stableID": "streak", "displayName": "Streak", "valueExp": "streak"},
        {"stableID": "best", "displayName": "Best", "valueExp": "previousBest.points"},
    ],
    "completionNotables": [{"notableName": "high", "valueExp": "points > 5"}],
    "achievements": [
        {"stableID": "keen", "name": "Keen", "unlockExp": "game.player.run >= 2"},
        {"stableID": "crowd", "name": "Crowd", "unlockExp": "game.everyone.drift > 8"},
    ],
}
EVENT = {
    "displayName": "Boost",
    "from": "2025-03-12",
    "to": "2025-03-14",
    "every": "week",
    "names": {"boost": 2},
    "goal": {"siteStatStableID": "drift", "target": 100},
}
# Each is a section, an entry's place in it, the field to change, and what goes before a number.
EDITS = [
    ("leaderboards", 1, "filterExp", "points >"),
    ("leaderboards", 2, "filterExp", "$today.games.demo.par + $player.streak >"),
    ("leaderboards", 3, "filterExp", "$play.hour + points > 12 +"),
    ("puzzleAggregateStats", 1, "filterExp", "$player.best.points >"),
    ("siteStats", 2, "filterExp", "$player.stats.sum >"),
    ("persistedDeeds", 0, "valueExp", "points + frogs +"),
    ("puzzleAggregateStats", 0, "filterExp", "points >"),
    ("userAggregateStats", 0, "filterExp", "deeds.points >"),
    ("userAggregateStats", 3, "filterExp", "deeds.points >"),
    ("siteStats", 1, "filterExp", "points >"),
    ("completionNotables", 0, "valueExp", "points >"),
    ("achievements", 0, "unlockExp", "game.player.run >="),
]
places = st.integers(0, 5)
numbers = st.integers(0, 8)


class History(RuleBasedStateMachine):
    """Examples share one site, which is slow to start, so each adds to the history before it."""

    def __init__(self, site, rules, happened):
        super().__init__()
        self.site, self.rules, self.happened = site, rules, happened
        self.players = [site.player() for _ in range(3)]
        self.puzzles = [site.puzzle() for _ in range(2)]
        for place in range(6):
            self.play([(place, place // 3, place + 2, place % 2)])

    @rule(
        plays=st.lists(
            st.tuples(places, places, numbers, st.integers(0, 2)), min_size=1, max_size=4
        )
    )
    def play(self, plays):
        for player, puzzle, points, frogs in plays:
            puzzle = pick(self.puzzles[::-1], puzzle)
            finish(
                pick(self.players, player), puzzle, points=points, frogs=frogs, solved=points > 0
            )

    @rule(player=places, puzzle=places)
    def start(self, player, puzzle):
        pick(self.players, player).play(pick(self.puzzles, puzzle))

    @rule(days=st.integers(1, 2))
    def next_day(self, days):
        pass_days(self.site, days)
        self.puzzles.append(self.site.puzzle())
        self.play([(place, 0, place + 4, 1) for place in range(2)])

    @rule(guest=places, player=places)
    def merge(self, guest, player):
        guest = self._replace(guest)
        self.happened.add(
            "both played" if merge(guest, pick(self.players, player)).puzzles else "merge"
        )

    @rule(player=places)
    def delete(self, player):
        self._replace(player).delete_me()
        self.happened.add("delete")

    @rule(place=numbers)
    def void_play(self, place):
        plays = self.site.sql("select play_id from completions where not voided order by id desc")
        assert self.site.admin.void_play(pick(plays, place)[0]).not_undone == []
        self.happened.add("void play")

    @rule(place=places)
    def void_puzzle(self, place):
        self.site.admin.void_puzzle(self.puzzles.pop(place % len(self.puzzles)))
        self.puzzles.append(self.site.puzzle())
        self.happened.add("void puzzle")

    @rule(edit=st.sampled_from(EDITS), number=st.integers(0, 4), backfills=st.booleans())
    def deploy(self, edit, number, backfills):
        section, place, field, start = edit
        entry = self.rules[section][place]
        entry[field] = f"{start} {number}"
        self.rules["siteStats"][0]["displayName"] = f"All {self.site.clock()}"
        deploy(self.site, self.rules)
        if backfills and section != "persistedDeeds":
            settle(self.site)
            stable_id = entry.get("stableID") or entry["notableName"]
            self.site.admin.start_backfill("demo", stable_id, section=section)
            self.happened.add("backfill")
            self.step_backfill(number + 1)

    @rule(steps=st.integers(1, 6))
    def step_backfill(self, steps):
        """What happens next then finds the backfill under way."""
        for _ in range(steps):
            self.site.run(backfilling.step)

    @rule()
    def cancel_backfill(self):
        query = "select id from backfills where phase not in ('ended', 'clearing')"
        for (id_,) in self.site.sql(query):
            self.site.admin.cancel_backfill(id_)
            self.happened.add("cancel")

    @invariant()
    def verifies(self):
        if self.site.sql("select from backfills where phase <> 'ended'"):
            assert verify(self.site).differences == []
        else:
            assert_all_verified(self.site)

    def teardown(self):
        settle(self.site)
        assert_all_verified(self.site)

    def _replace(self, place):
        self.players.append(self.site.player())
        return self.players.pop(place % (len(self.players) - 1))


def pick(items, place):
    return items[place % len(items)]


def test_verify_excuses_nothing_after_any_mix_of_changes(start_site, monkeypatch):
    leave_out_jobs(monkeypatch, "backfills", "recomputing", "recomputing site stats")
    monkeypatch.setattr(recomputing, "PLAYS_A_STEP", 5)
    monkeypatch.setattr(recomputing, "BOARDS_A_STEP", 2)
    site = start_site(RULES, files={"events/boost.json": EVENT}, keep_transient_days=999)
    rules, happened = copy.deepcopy(RULES), set()
    run_state_machine_as_test(
        lambda: History(site, rules, happened),
        settings=settings(
            max_examples=7,
            stateful_step_count=20,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert happened >= {"both played", "delete", "void play", "void puzzle", "backfill", "cancel"}
