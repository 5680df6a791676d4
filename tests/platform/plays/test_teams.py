import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery._play.plays import moving
from puzzlery.client import ApiError
from support.crossword_page import simulated
from support.crosswords import PETS, across, begin, solution_of
from support.furnished import bearer
from support.history import assert_all_verified
from support.served import wait_until

FILES = {
    "augmentations/crossword.json": {"refereed": True},
    "augmentations/wardle.json": {},
}
ANSWERS = [*across(0, "CAT"), *across(1, "AGO"), *across(2, "BEE")]
PASSWORD = "a fine password"


@pytest.fixture
def site(start_site):
    return start_site(files=FILES)


def crossword(site, body=PETS, date="today"):
    return site.admin.add_puzzle("crossword", body, date).id


def team_of(site, puzzle_id, *names):
    """The invitation, the play's id and the members."""
    host, *friends = members = [site.player(name) for name in names]
    team = host.start_team(puzzle_id, unranked=True)
    for friend in friends:
        friend.join_team(team.invitation, unranked=True)
    return team, host.play(team.id).id, *members


def refusal(call, *arguments, **options):
    with pytest.raises(ApiError) as caught:
        call(*arguments, **options)
    return caught.value.status, caught.value.code


def row(view, number):
    return "".join(cell.get("letter", ".") for cell in view["grid"][number])


def solve(player, puzzle_id):
    play = player.play(puzzle_id)
    return player.move(play.id, play.moves, {"letters": ANSWERS}).completion


def test_friends_on_two_servers_solve_one_grid_that_counts_for_nothing(site, start_site):
    other, puzzle = start_site(files=FILES), crossword(site)
    team, play_id, ada, bo = team_of(site, puzzle, "Ada", "Bo")
    bo = other.client(bo.token)
    news = bo.team_news(play_id)
    assert [(m.name, m.present) for m in news.team.members] == [("Ada", False), ("Bo", True)]

    def heard(action):
        with ThreadPoolExecutor() as pool:
            waiting = pool.submit(bo.team_news, play_id, after=news.version)
            wait_until(lambda: other.app.state.site.long_polls.waiting)
            action()
            return waiting.result()

    news = heard(lambda: ada.show_cursor(play_id, {"cell": [0, 1]}))
    assert (news.team.members[0].cursor, news.team.moves, news.view) == ({"cell": [0, 1]}, 0, None)
    news = heard(lambda: ada.move(play_id, 0, {"letters": across(0, "COT")}))
    assert row(news.view, 0) == "COT"

    # Each counts their own moves, and the last letter wins. A retry does not win it back.
    assert row(bo.move(play_id, 0, {"letters": across(0, "A", 1)}).view, 0) == "CAT"
    again = ada.move(play_id, 0, {"letters": across(0, "COT")})
    assert (row(again.view, 0), again.team.moves) == ("CAT", 2)
    assert refusal(ada.move, play_id, 0, {"letters": across(0, "X")})[0] == 409
    assert refusal(ada.move, play_id, 2, {"letters": across(0, "X")})[0] == 409
    assert refusal(bo.pause, play_id) == (409, "no-clock")
    assert (ada.play(team.id).moves, bo.play(team.id).team.seat) == (1, 1)

    site.clock.advance(seconds=21)
    assert bo.team_news(play_id).team.members[0].cursor is None
    last = bo.move(play_id, 1, {"letters": ANSWERS})
    assert (last.status, last.completion.kind) == ("complete", "practice")
    assert ada.team_news(play_id, after=news.version).status == "complete"
    assert ada.move(play_id, 0, {"letters": across(0, "COT")}).completion == last.completion
    assert refusal(ada.move, play_id, 1, {"letters": across(0, "X")})[0] == 409
    for member in (ada, bo):
        results = member.results(play_id)
        assert ([m.name for m in results.team], results.verdict) == (["Ada", "Bo"], "solved")
        assert results.next.id != puzzle
        assert (results.placings, results.badges, results.streak) == ([], [], 0)
        assert [(t.id, t.status) for t in member.teams()] == [(team.id, "complete")]
        assert (member.my_stats("crossword").played, member.my_plays().plays) == (0, [])
    assert refusal(site.player().join_team, team.invitation, unranked=True) == (409, "over")
    assert site.sql("select count(*) from moves") == [(3,)]
    assert site.sql("select count(*) from analytics.completions") == [(0,)]
    assert_all_verified(site)


def test_a_practice_puzzle_and_a_teams_copy_say_whether_they_are_generated(site):
    ada = site.player()

    def is_generated(puzzle_id):
        page = site.http.get(f"/play/{puzzle_id}", headers={"Cookie": f"puzzlery={ada.token}"})
        return re.search(r"generated\W+(?:34;|quot;)?\W*(true|false)", page.text)[1] == "true"

    practice = ada.practice("crossword").id
    assert is_generated(practice)
    assert is_generated(ada.start_team(practice).id)
    assert not is_generated(ada.start_team(crossword(site), unranked=True).id)


def test_letters_sent_at_once_and_twice_are_each_written_once(site, start_site):
    servers = site, start_site(files=FILES)
    body = simulated(8, "ABCDE", "A simulated clue")
    _, play_id, *members = team_of(site, crossword(site, body), "Ada", "Bo", "Cy", "Di")
    letters = solution_of(begin(body))

    def send(seat, server):
        client = server.client(members[seat].token)
        for index, letter in enumerate(letters[seat::4]):
            client.move(play_id, index, {"letters": [letter]})

    with ThreadPoolExecutor(8) as pool:
        for sent in [pool.submit(send, seat, server) for seat in range(4) for server in servers]:
            sent.result()

    news = members[0].team_news(play_id)
    assert (news.status, news.team.moves) == ("complete", len(letters))
    [exported] = members[3].export_data()["plays"]
    assert sorted(each["move"]["letters"][0] for each in exported["moves"]) == letters
    assert len(members[3].export_data()["teams"][0]["movesFromSeat"]) == len(letters[3::4])
    assert_all_verified(site)


def test_a_team_costs_a_ranked_play_only_with_consent_and_leaves_no_way_back(site):
    puzzle = crossword(site)
    ada, begun, fresh, done = (site.player(name) for name in ("Ada", "Bo", "Cy", "Di"))
    assert refusal(ada.start_team, puzzle) == (409, "ranked")
    ada.move(ada.play(puzzle).id, 0, {"letters": across(0, "CAT")})
    team = ada.start_team(puzzle, unranked=True)
    assert ada.start_team(puzzle) == team
    shared = ada.play(team.id)
    assert (row(shared.view, 0), shared.moves) == ("CAT", 1)

    begun.play(puzzle)
    for player in (begun, fresh):
        assert player.team_invitation(team.invitation).ranked_puzzle_id == puzzle
        assert refusal(player.join_team, team.invitation) == (409, "ranked")
        assert refusal(player.play, team.id)[0] == 404
        player.join_team(team.invitation, unranked=True)
    assert solve(done, puzzle).kind == "daily"
    assert done.team_invitation(team.invitation).ranked_puzzle_id is None
    done.join_team(team.invitation)

    fresh.leave_team(shared.id)
    assert [solve(player, puzzle).kind for player in (ada, begun, fresh)] == ["archive"] * 3
    assert [e.player.name for e in done.leaderboard("game-crossword:time").entries] == ["Di"]
    finish = site.http.get(f"/internal/plays/{ada.play(puzzle).id}/results", headers=bearer(ada))
    assert "You shared this puzzle with friends" in finish.text
    assert row(done.play(team.id).view, 1) == "..."
    assert_all_verified(site)

    site.clock.advance(days=1)
    late = site.player()
    late.join_team(team.invitation)
    assert refusal(late.start_team, late.practice("wardle").id) == (409, "no-teams")
    assert refusal(late.start_team, crossword(site, PETS + "\n", "2030-01-01"))[0] == 404


def test_seats_are_limited_freed_and_kept_from_blocked_players(site, monkeypatch):
    team, play_id, ada, bo, cy, di = team_of(site, crossword(site), "Ada", "Bo", "Cy", "Di")
    eve, link = site.player("Eve"), team.invitation
    assert refusal(eve.join_team, link, unranked=True) == (409, "full")
    assert eve.team_invitation(link).obstacle == "full"
    assert ada.play(team.id).team.invitation is None
    assert refusal(eve.team_news, play_id)[0] == refusal(eve.show_cursor, play_id, 1)[0] == 404
    assert refusal(eve.join_match, link)[0] == 404
    assert refusal(bo.show_cursor, play_id, "x" * 255)[0] == 422

    monkeypatch.setattr(moving, "MAX_MOVES", 1)
    ada.move(play_id, 0, {"letters": across(0, "CAT")})
    assert refusal(ada.move, play_id, 1, {"letters": across(1, "A")})[0] == 422
    bo.move(play_id, 0, {"letters": across(1, "A")})
    monkeypatch.undo()

    for _ in range(2):
        ada.leave_team(play_id)
    assert (refusal(ada.get_play, play_id)[0], ada.teams()) == (404, [])
    assert ada.export_data()["plays"] == []
    bo.block(eve.id)
    assert refusal(eve.join_team, link, unranked=True) == (409, "blocked")
    assert eve.team_invitation(link).members == []
    cy.show_cursor(play_id, 1)
    bo.block(cy.id)
    assert [member.cursor for member in bo.team_news(play_id).team.members] == [None] * 3
    assert [member.cursor for member in di.team_news(play_id).team.members] == [None, 1, None]

    # Nobody who was turned away has lost anything.
    assert eve.play(site.sql("select original_id from plays")[0][0]).kind == "daily"
    newcomer = site.player("Flo")
    newcomer.join_team(link, unranked=True)
    assert solve(newcomer, team.id).kind == "practice"
    assert_all_verified(site)


def test_a_team_outlives_merges_and_deletions_but_not_a_void(site):
    puzzle = crossword(site)
    team, play_id, ada, bo, cy, di = team_of(site, puzzle, "Ada", "Bo", "Cy", "Di")
    outsider = site.player("Eve")
    outsider.create_account("eve", PASSWORD)
    outsider.play(puzzle)
    bo.create_account("bo", PASSWORD)
    cy.move(play_id, 0, {"letters": across(0, "CAT")})

    cy.sign_in("eve", PASSWORD)
    assert outsider.play(puzzle).kind == "archive"
    assert cy.move(play_id, 1, {"letters": across(1, "AGO")}).team.seat == 2
    di.sign_in("bo", PASSWORD)
    ada.delete_me()
    members = di.team_news(play_id).team.members
    assert [(member.seat, member.name) for member in members] == [(1, "Bo"), (2, "Eve")]
    assert di.move(play_id, 0, {"letters": across(2, "BEE")}).status == "complete"
    assert_all_verified(site)

    second = bo.start_team(puzzle)
    second_id = bo.play(second.id).id
    site.admin.void_puzzle(puzzle)
    for call, *arguments in (
        (bo.move, second_id, 0, {"letters": ANSWERS}),
        (bo.team_news, second_id),
        (bo.play, second.id),
        (cy.join_team, second.invitation),
    ):
        assert refusal(call, *arguments) == (404, "voided")
    assert bo.results(play_id).voided == "puzzle"
    card = site.api("GET", f"/puzzles/{team.id}", bo).json()
    assert (card["voided"], card["summary"]) == ("puzzle", [])
    page = site.http.get(f"/play/{team.id}", headers={"Authorization": f"Bearer {bo.token}"})
    assert "This puzzle was withdrawn" in page.text
    assert (bo.teams(), bo.play(team.id).status) == ([], "complete")
    assert_all_verified(site)


def test_a_practice_play_that_a_team_takes_up_is_listed_only_once_it_is_finished(site):
    ada = site.player()
    taken_up, kept = (ada.practice("crossword").id for _ in range(2))
    ada.start_team(taken_up)
    assert [play.puzzle_id for play in ada.my_plays().plays] == [kept]
    ada.move(ada.play(taken_up).id, 0, {"reveal": "grid"})
    assert {play.puzzle_id for play in ada.my_plays().plays} == {taken_up, kept}


def test_a_hint_has_no_cost_once_a_team_has_unranked_the_daily(start_site):
    board = {
        "stableID": "game-crossword:unaided",
        "displayName": "Unaided",
        "deedID": "time",
        "formatString": "%@",
        "filterExp": "hints == 0",
    }
    config = {"refereed": True, "augmentations": {"leaderboards": [board]}}
    site = start_site(files={"augmentations/crossword.json": config})
    ada, late, puzzle = site.player(), site.player(), crossword(site)

    def is_warned(player):
        return 'id="hint-cost"' in site.http.get(f"/play/{puzzle}", headers=bearer(player)).text

    late.play(puzzle)
    assert (is_warned(ada), is_warned(late)) == (True, True)
    ada.start_team(puzzle, unranked=True)
    assert not is_warned(ada)
    site.clock.advance(days=2)
    assert not is_warned(late)
