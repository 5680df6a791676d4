import json

import pytest

from puzzlery.client import ApiError
from support.history import assert_all_verified, deploy, merge, pass_days, settle
from support.puzzles import slidefive, solve
from support.sites import board, deeds, finish, write_content

HASTY = {
    "stableID": "hasty",
    "displayName": "Suspiciously hasty",
    "valueExp": "time < 2 && taps < 3",
    "description": "Nobody reads that quickly.",
}
RICH = {"stableID": "rich", "displayName": "Suspiciously rich", "valueExp": "points > 500"}
CONFIG = {"leaderboards": [board()], "suspicions": [HASTY, RICH]}
HONEST = {"points": 10, "time": 60, "taps": 9}
CHEATED = {"points": 90, "time": 0.008, "taps": 1}


def played(player, puzzle, **values):
    finish(player, puzzle, **values)
    return player.play(puzzle).id


def queue(site, status="waiting", **filters):
    return [play.id for play in site.admin.suspect_plays(status, **filters).plays]


def refusal(call, *arguments):
    with pytest.raises(ApiError) as caught:
        call(*arguments)
    return caught.value.status


def test_a_flagged_play_counts_until_an_admin_decides(start_site):
    site = start_site(CONFIG)
    puzzle, admin = site.puzzle(), site.admin
    ada, bo, cy = map(site.player, ("Ada", "Bo", "Cy"))
    honest = played(ada, puzzle, **HONEST)
    hasty = played(bo, puzzle, **CHEATED)
    both = played(cy, puzzle, **CHEATED | {"points": 900})
    finish(cy, puzzle, **CHEATED)  # Sent again.
    assert [entry.player.name for entry in ada.leaderboard("game-demo:points").entries] == [
        "Cy",
        "Bo",
        "Ada",
    ]
    assert admin.skips("demo") == []

    pass_days(site, 3)
    assert site.api("GET", "/admin/suspect-plays?limit=201", admin).status_code == 400
    first = admin.suspect_plays(limit=1)
    assert ([play.id for play in first.plays], first.total) == ([both], 2)
    older = admin.suspect_plays(cursor=first.next)
    [play], [flag] = older.plays, older.plays[0].flags
    assert (play.id, play.player.name, play.kind, older.next) == (hasty, "Bo", "daily", None)
    assert flag.evidence == "time (0.008) < 2 && taps (1) < 3 → true"
    assert "taps" not in admin.inspect_play(hasty).deeds  # It has been wiped.
    assert queue(site, stable_id="rich") == [both]
    assert queue(site, player_id=bo.id) == [hasty]
    assert queue(site, game="other") == []

    assert [admin.clear_play(hasty).flag_status for _ in range(2)] == ["cleared", "cleared"]
    admin.void_play(both)
    assert [queue(site, each) for each in ("waiting", "cleared", "voided")] == [[], [hasty], [both]]
    assert refusal(admin.clear_play, both) == 409
    assert refusal(admin.clear_play, honest) == 404
    assert refusal(admin.inspect_play, 999) == 404
    assert ada.leaderboard("game-demo:points", date=play.date).total == 2

    asked = site.api("POST", f"/admin/plays/{hasty}/void?confirmed=", admin)
    assert asked.json()["preview"]["warnings"] == [
        "An admin has looked at this play and cleared it."
    ]
    assert site.api("POST", f"/admin/plays/{both}/void?confirmed=", admin).status_code == 409
    health = site.http.get("/studio/health", headers={"Authorization": f"Bearer {admin.token}"})
    assert "2 flagged" in health.text
    assert "Never fired" not in health.text
    assert_all_verified(site)


def test_players_learn_nothing(start_site):
    site = start_site(CONFIG)
    own = HASTY | {"stableID": "own"}
    puzzle, bo = site.puzzle(augmentations={"suspicions": [own]}), site.player("Bo")
    report = {"deeds": deeds(**CHEATED)}
    begun = site.api("POST", f"/puzzles/{puzzle}/play", bo)
    play = begun.json()["id"]
    replies = [begun, site.api("POST", f"/plays/{play}/complete", bo, json=report)]
    assert len(site.admin.inspect_play(play).flags) == 2
    paths = (
        f"/plays/{play} /plays/{play}/results /puzzles/{puzzle} /me /me/plays /me/export /me/stats "
        "/games /games/demo /dailies/today /leaderboards?game=demo /events"
    )
    replies += [site.api("GET", path, bo) for path in paths.split()]
    for reply in replies:
        assert reply.status_code == 200, reply.url
        for secret in ("suspici", "suspect", "hasty", "flag", "time < 2"):
            assert secret not in reply.text.lower(), reply.url
    site.admin.set_roles(bo.id, ["designer", "analyst"])
    assert refusal(bo.suspect_plays) == refusal(bo.inspect_play, play) == 403
    assert refusal(bo.clear_play, play) == refusal(bo.clear_suspicion, "demo", "hasty") == 403


def test_a_flag_follows_a_merge_and_goes_with_a_deletion(start_site):
    site = start_site(CONFIG)
    old, new = site.puzzle(date="2025-03-11"), site.puzzle()
    ada, guest = site.player("Ada"), site.player()
    played(ada, new, **HONEST)
    cleared, dropped = (played(guest, puzzle, **CHEATED) for puzzle in (old, new))
    site.admin.clear_play(cleared)
    assert queue(site) == [dropped]
    merge(guest, ada)
    settle(site)
    [play] = site.admin.suspect_plays("cleared").plays
    assert (play.id, play.player.id, play.kind, queue(site)) == (cleared, ada.id, "archive", [])
    assert site.admin.inspect_play(dropped).player.deleted
    assert_all_verified(site)
    ada.delete_me()
    assert site.sql("select from suspect_plays") == []
    assert_all_verified(site)


def test_a_rule_that_floods_the_queue_is_cleared_at_once(start_site):
    site = start_site(CONFIG)
    puzzle = site.puzzle()
    early = [played(site.player(), puzzle, **CHEATED) for _ in range(2)]
    both = played(site.player(), puzzle, **CHEATED | {"points": 900})
    body = {"game": "demo", "stableID": "hasty", "through": site.clock().isoformat()}
    late = played(site.player(), puzzle, **CHEATED)

    def send(digest):
        path = f"/admin/suspect-plays/clear?confirmed={digest}"
        return site.api("POST", path, site.admin, json=body).json()

    preview = send("")["preview"]
    assert preview["question"] == "Clear all 2 plays of demo that only hasty flagged?"
    assert len(queue(site)) == 4
    assert [send(preview["digest"]) for _ in range(2)] == [{"cleared": 2}, {"cleared": 0}]
    assert (queue(site), queue(site, "cleared")) == ([late, both], early[::-1])
    assert site.admin.clear_suspicion("demo", "hasty") == 1


def test_an_honest_play_costs_the_commit_nothing(start_site):
    site = start_site(CONFIG)
    puzzle = site.puzzle()
    site.sql("alter table suspect_plays rename to unreachable")
    site.sql("alter table skips add constraint none_at_all check (count < 0)")
    assert finish(site.player(), puzzle, **HONEST).leaderboards


def test_only_live_plays_that_count_are_flagged(start_site, puzzlery, tmp_path):
    # PostgreSQL stores neither a NUL nor half a surrogate pair, and the evidence quotes this text.
    source = r"('\u0000' + '\ud800').length > 0 && join(['\u0000', '\ud800'], '')"
    always = {"stableID": "always", "displayName": "Always", "valueExp": source}
    site_file = {"augmentations": {"suspicions": [always]}}
    site = start_site({}, files={"augmentations/slidefive.json": {}, "site.json": site_file})
    admin, puzzle = site.admin, slidefive(site, "today")
    practice = admin.practice("slidefive").id
    copy = "update puzzles set body = (select body from puzzles where id = $1) where id = $2"
    site.sql(copy, puzzle, practice)
    assert solve(admin, practice).kind == "practice"
    assert solve(admin, admin.play_in_staging(puzzle).id).kind == "staging"
    (tmp_path / "plays.csv").write_text("player,game,date,points\nada,demo,2025-03-10,5\n")
    imported = puzzlery("import-plays", "plays.csv", "--database-url", site.settings.database_url)
    assert imported.exit_code == 0, imported.output
    assert queue(site) == []
    assert admin.backtest("demo", "2025-03-10", "today").suspicions[0].staging.total == 0

    ada = site.player("Ada")
    begun = admin.inspect_play(ada.play(puzzle).id)
    assert (begun.finished_at, begun.solved, begun.flag_status) == (None, None, None)
    site.clock.advance(seconds=4)
    solve(ada, puzzle, "sloth")
    play = admin.inspect_play(begun.id)
    assert (queue(site), [flag.stable_id for flag in play.flags]) == ([play.id], ["site:always"])
    assert [(each.index, round(each.seconds)) for each in play.moves] == [(0, 4), (1, 4)]
    assert "sloth" in play.moves[0].move.values()


def test_a_backtest_counts_what_a_staged_rule_would_flag(start_site):
    site = start_site({"leaderboards": [board()]})
    puzzle = site.puzzle()
    for values in (HONEST, CHEATED):
        played(site.player(), puzzle, **values)
    site.admin.save_file("augmentations/demo.json", json.dumps(CONFIG))
    hasty, rich = site.admin.backtest("demo", "today", "today").suspicions
    assert (hasty.staging.total, hasty.production, rich.staging.total) == (1, None, 0)
    assert hasty.staging.examples == ["time (0.008) < 2 && taps (1) < 3 → true"]
    deploy(site, CONFIG)
    assert queue(site) == []


def test_check_and_try_know_the_section(puzzlery, tmp_path):
    declared = [{"id": name} for name in CHEATED]
    slips = [{"stableID": "blank", "displayName": "Blank"}, RICH | {"valueExp": "tapz > 1"}]
    files = {
        "good/augmentations/demo.json": CONFIG | {"deeds": declared},
        "bad/augmentations/demo.json": {"deeds": declared, "suspicions": slips},
        "deeds.json": deeds(**CHEATED),
    }
    write_content(tmp_path, files)
    problems = puzzlery("check", "bad").output
    assert 'The field "valueExp" is missing' in problems
    assert "Did you mean `taps`?" in problems

    trial = "try", "--game", "demo", "--deeds", "deeds.json", "--content", "good"
    assert "Suspicions\n  hasty  Suspiciously hasty\n" in puzzlery(*trial).output
    tried = json.loads(puzzlery(*trial, "--json").stdout)
    assert [each["stableID"] for each in tried["suspicions"]] == ["hasty"]
    assert [each["stableID"] for each in tried["skipped"]] == ["rich"]
