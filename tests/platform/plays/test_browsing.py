"""Games, cards, statuses and history, which a client reads without starting any clock."""

import datetime as dt
import re

import pytest
from jsonschema import Draft202012Validator, ValidationError

from puzzlery._base.games import refereed
from puzzlery._catalog.plays import history
from puzzlery.client import ApiError, Client, Row
from puzzlery_games import Game
from support.builds import MANIFEST, toy
from support.puzzles import SLIDEFIVE, slidefive, solve
from support.sites import NOON, board, finish

DEMO = {"leaderboards": [board()]}
SLIDE = {"augmentations/slidefive.json": {}}
TODAY = NOON.date()


def refusal(call, *arguments, **options):
    with pytest.raises(ApiError) as raised:
        call(*arguments, **options)
    return raised.value.status, raised.value.field


def page(site, path, player):
    return site.http.get(path, headers={"Cookie": f"puzzlery={player.token}"})


def test_the_list_of_games_says_how_each_is_played_and_practised(start_site):
    named = {"game": {"displayName": "Demo|Day", "emoji": "🎲", "oneliner": "Roll."}}
    site = start_site(named, files={f"augmentations/{g}.json": {} for g in ("balda", "wardle")})
    manifest = {"game": MANIFEST["game"] | {"helpPath": "help.md"}}
    site.admin.add_game(toy(files={"puzzmo.json": manifest, "help.md": "Tap **it**."}))
    site.admin.deploy()
    nobody = site.client()
    games = {game.game: game for game in nobody.games()}
    kinds = {"balda": "refereed", "wardle": "refereed", "demo": "reported", "toy": "hosted"}
    assert {slug: game.kind for slug, game in games.items()} == kinds
    demo, balda, wardle = games["demo"], games["balda"], games["wardle"]
    assert (demo.display_name, demo.emoji, demo.short_description) == ("Demo|Day", "🎲", "Roll.")
    assert (demo.practice, balda.practice.matches, wardle.practice.matches) == (None, True, False)
    assert {tool.name: bool(tool.title) for tool in wardle.tools} == {
        "assistant": True,
        "compare": False,
    }
    [level] = wardle.practice.options
    assert (level.name, [choice.value for choice in level.choices]) == ("level", ["1", "2", "3"])
    assert f">{level.choices[2].display_name}</option>" in site.http.get("/practice").text
    assert site.player().practice("wardle", options={level.name: level.choices[0].value})

    assert nobody.game("toy").help == "Tap **it**."
    assert (nobody.game("demo").help, nobody.game("demo").schemas.move) == (None, None)
    russian = site.http.get("/api/v1/games/balda", headers={"Accept-Language": "ru"}).json()
    assert re.search("[а-я]{5}", russian["help"])
    assert russian["practice"]["options"][0]["displayName"] == "Язык"
    assert "letter" in nobody.game("balda").help
    assert refusal(nobody.game, "wardel") == (404, "game")


def test_a_games_published_schemas_describe_what_the_api_takes_and_gives(start_site):
    config = {"help": {"en": "Slide.", "ru": "Двигайте."}}
    site = start_site(files={"augmentations/slidefive.json": config})
    ada = site.player()
    game = ada.game("slidefive")
    assert game.help == "Slide."
    play, move = ada.play(slidefive(site)), {"word": "crane"}
    reply = ada.move(play.id, 0, move)
    for schema, good, bad in [
        (game.schemas.move, move, {"word": 5}),
        (game.schemas.result, reply.result, {"correct": "all"}),
        (game.schemas.view, play.view, play.view | {"guesses": [{"word": "crane"}]}),
        (game.schemas.view, reply.view, {}),
        (game.schemas.settings, {"wordLength": 4}, {"wordLength": 99}),
    ]:
        Draft202012Validator(schema).validate(good)
        with pytest.raises(ValidationError):
            Draft202012Validator(schema).validate(bad)


def test_a_game_that_declares_no_types_has_schemas_that_allow_any_object(start_site, monkeypatch):
    site = start_site(files=SLIDE)
    monkeypatch.setattr(refereed("slidefive"), "view_type", Game.view_type, raising=False)
    assert site.client().game("slidefive").schemas.view == {"type": "object"}
    monkeypatch.setattr(refereed("slidefive"), "view_type", Game, raising=False)
    assert refusal(site.client().game, "slidefive")[0] == 409
    assert solve(site.player(), slidefive(site))


def test_a_token_gets_its_own_statuses_and_no_read_starts_a_play(start_site):
    site = start_site(DEMO)
    ada, bo = site.player(), site.player()
    done, begun, fresh = site.puzzle(), site.puzzle(), site.puzzle()
    finish(ada, done, points=7)
    plays = [ada.play(done).id, ada.play(begun).id, None]

    def statuses(client):
        listed = [(puzzle.status, puzzle.play_id) for puzzle in client.daily().puzzles]
        cards = map(client.puzzle, (done, begun, fresh))
        assert [(card.status, card.play_id) for card in cards] == listed
        return listed

    assert statuses(ada) == list(zip(("complete", "playing", "new"), plays, strict=True))
    assert statuses(bo) == [("new", None)] * 3
    assert statuses(site.client()) == [(None, None)] * 3
    assert "status" not in site.api("GET", "/dailies/today").text
    assert (ada.puzzle(done).summary, bo.puzzle(done).summary) == ([Row("points", "7")], [])
    assert site.sql("select count(*) from plays") == [(2,)]
    assert ada.daily().next_day_at == NOON + dt.timedelta(hours=12)

    # The game's own address passes over what is finished.
    leads = [page(site, "/games/demo", who) for who in (ada, bo)]
    assert [(each.status_code, each.headers["location"]) for each in leads] == [
        (302, f"/play/{begun}"),
        (302, f"/play/{done}"),
    ]
    site.clock.advance(days=1)
    assert [site.http.get(f"/games/{game}").status_code for game in ("demo", "no")] == [404, 404]
    assert ada.daily(TODAY).next_day_at is None
    assert [puzzle.status for puzzle in ada.daily(TODAY).puzzles] == ["complete", "playing", "new"]
    month = ada.archive()
    assert [(day.date, day.puzzles, day.finished) for day in month.days] == [(TODAY, 3, 1)]
    assert (month.month, month.earlier, month.later) == (TODAY.replace(day=1), None, None)
    assert (bo.archive().days[0].finished, ada.archive("2025-02-03").days) == (0, [])


def test_a_card_gives_nothing_away(start_site):
    site = start_site(files=SLIDE)
    ada, bo = site.player(), site.player()
    header = "---\ndisplayName: Odd\nhelp: Mind the *gap*.\nlook: {radius: 0}\n---\n"
    puzzle = site.admin.add_puzzle("slidefive", header + SLIDEFIVE, "today").id
    card = ada.puzzle(puzzle)
    assert (card.display_name, card.date, card.kind) == ("Odd", TODAY, "refereed")
    assert (card.help, card.look.radius, card.thumbnail[2]) == ("Mind the *gap*.", 0, "#####")
    assert not re.search("crane|scbdfgp", site.api("GET", f"/puzzles/{puzzle}", ada).text, re.I)

    practice, future = ada.practice("slidefive").id, slidefive(site, "2025-03-13")
    assert (ada.puzzle(practice).status, ada.puzzle(practice).date) == ("playing", None)
    missing = site.api("GET", "/puzzles/999", bo)
    for who in (None, bo, site.admin):
        for hidden in (practice, future):
            reply = site.api("GET", f"/puzzles/{hidden}", who)
            assert (reply.status_code, reply.text.replace(f"puzzle {hidden}", "puzzle 999")) == (
                404,
                missing.text,
            )
    site.admin.void_puzzle(puzzle)
    assert refusal(ada.puzzle, puzzle) == (404, "id")


def test_history_is_paged_newest_first_and_can_be_narrowed(start_site):
    site = start_site(DEMO, files=SLIDE | {"augmentations/balda.json": {}})
    ada, bo = site.player(), site.player()
    won, old, late = site.puzzle(), site.puzzle(), site.puzzle()
    finish(ada, won, points=7)
    finish(bo, won, points=1)
    ada.play(late)
    site.clock.advance(days=2)
    finish(ada, old, points=0, solved=False)
    practice = ada.practice("slidefive").id
    ada.start_match("balda")

    whole = ada.my_plays()
    assert whole.next is None
    assert [(p.puzzle_id, p.kind, p.status, p.solved, p.date) for p in whole.plays] == [
        (practice, "practice", "playing", None, None),
        (old, "archive", "complete", False, TODAY),
        (late, "archive", "playing", None, TODAY),
        (won, "daily", "complete", True, TODAY),
    ]
    assert (whole.plays[3].id, whole.plays[3].summary) == (ada.play(won).id, [Row("points", "7")])

    def puzzles(**wanted):
        return [play.puzzle_id for play in ada.my_plays(**wanted).plays]

    assert puzzles(status="complete") == [old, won]
    assert puzzles(status="playing", practice=False) == [late]
    assert puzzles(practice=True) == puzzles(game="slidefive") == [practice]

    # A play that begins between two pages moves nothing, and equal times lose nothing.
    site.sql("update plays set started_at = $1", NOON)
    first = ada.my_plays(limit=2)
    ada.practice("slidefive")
    second = ada.my_plays(limit=2, cursor=first.next)
    assert [play.id for play in first.plays + second.plays] == [play.id for play in whole.plays]
    assert second.next is None
    assert refusal(ada.my_plays, cursor="soon") == (400, "cursor")
    assert refusal(ada.my_plays, limit=101) == (400, "limit")
    assert refusal(ada.my_plays, game="dmeo") == (404, "game")


def test_history_follows_a_merge_and_a_void(start_site):
    site = start_site(DEMO)
    ada, guest = site.player(), site.player()
    ada.create_account("ada", "a fine password")
    both, own, cheated, broken, left = (site.puzzle() for _ in range(5))
    finish(ada, both, points=1)
    for puzzle in (both, own, cheated, broken):
        finish(guest, puzzle, points=2)
    guest.play(left)
    guest.sign_in("ada", "a fine password")
    site.admin.void_play(ada.play(cheated).id)
    site.admin.void_puzzle(broken)
    site.admin.void_puzzle(left)
    assert [play.puzzle_id for play in ada.my_plays().plays] == [broken, own, both]
    assert [(each.id, each.status) for each in ada.daily().puzzles] == [
        (puzzle, "complete") for puzzle in (both, own, cheated)
    ]


def test_the_profile_page_and_the_api_give_the_same_records_and_history(start_site):
    site = start_site(DEMO)
    ada = site.player()
    assert ada.my_records() == []
    for points in range(100, 116):
        finish(ada, site.puzzle(), points=points, solved=False)
    site.clock.advance(days=1)
    finish(ada, site.puzzle(), points=116)
    [record] = ada.my_records()
    assert (record.game, record.variant, record.played, record.streak) == ("demo", None, 17, 1)
    assert record.days == {TODAY: False, TODAY + dt.timedelta(days=1): True}
    assert record.bests == ada.my_stats("demo").bests

    first = page(site, "/profile", ada).text
    [older] = re.findall(r'href="(/profile\?cursor=[^#]+)', first)
    shown = re.findall(r"points <b>(\d+)</b>", first + page(site, older, ada).text)
    assert shown == [play.summary[0].formatted for play in ada.my_plays().plays]
    assert shown == [str(points) for points in range(116, 99, -1)]


def test_a_page_of_a_long_history_reads_only_its_own_plays(start_site):
    site = start_site(DEMO)
    ada = site.player()
    site.sql(
        """
        with made as (
            insert into puzzles (game, front_matter, body)
            select 'demo', '{}', '' from generate_series(1, 3000) returning id
        )
        insert into plays (player_id, puzzle_id, started_at, kind)
        select $1, id, $2::timestamptz - id * interval '1 hour', 'practice' from made
        """,
        ada.id,
        NOON,
    )
    site.sql("analyze")
    deep = NOON - dt.timedelta(hours=1_500)
    arguments = ada.id, deep, 0, ["practice"], ["demo"], None, 31
    plan = site.sql(f"explain (analyze, costs off, timing off) {history._PAGE}", *arguments)
    [own, teams] = [line for (line,) in plan if " on plays " in line]
    # One more shows that no other play began at the same moment as the last.
    assert re.search(r"plays_by_player .*rows=32\b", own)
    assert "plays_original_id_idx" in teams


def test_an_invitation_can_be_read_without_accepting_it(start_site):
    site = start_site(files={"augmentations/balda.json": {}})
    ada, bo, nobody = site.player("Ada"), site.player(), site.client()
    match, club = ada.start_match("balda"), ada.create_club("Owls")

    def seen(who):
        seat, place = who.match_invitation(match.invitation), who.club_invitation(club.invitation)
        assert (seat.puzzle.id, seat.host.name, place.name) == (match.id, "Ada", "Owls")
        return seat.taken, seat.seated, place.size, place.club_id

    assert seen(nobody) == seen(bo) == seen(bo) == (False, False, 1, None)
    bo.join_match(match.invitation)
    bo.join_club(club.invitation)
    assert (seen(nobody), seen(bo)) == ((True, False, 2, None), (True, True, 2, club.id))
    ada.replace_club_invitation(club.id)
    assert refusal(nobody.club_invitation, club.invitation) == (404, "invitation")
    assert refusal(nobody.match_invitation, f"{match.id}-0") == (404, "invitation")


def test_a_profile_has_the_names_and_badges_that_its_page_shows(start_site):
    site = start_site(
        {
            "game": {"displayName": {"en": "Dice", "ru": "Кости"}},
            "completionNotables": [{"notableName": "hi", "title": "Hello", "valueExp": "true"}],
        }
    )
    ada = site.player()
    finish(ada, site.puzzle(), points=1)
    with Client(site.url, language="ru") as stranger:
        profile = stranger.profile(ada.id)
        assert [record.display_name for record in profile.games] == ["Кости"]
        assert [badge.title for badge in profile.badges] == ["Hello"]
        ada.set_private(True)
        assert stranger.profile(ada.id).badges == []
