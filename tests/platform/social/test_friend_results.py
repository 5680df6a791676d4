import datetime as dt

from puzzlery._catalog.players.store import player_by_token
from puzzlery._features.social import results
from support.sites import board, finish

CONFIG = {
    "leaderboards": [
        board("weekly", rotation="Weekly", valueExp="points * 100"),
        board("answer", hidden=True, deedID="answer"),
        board(formatString="%@ for %TD", filterExp="points > 0"),
    ],
    "completionTable": [{"title": "Word", "persistedDeedID": "points", "formatString": "%TD"}],
}


def score(player, puzzle, points, **more):
    finish(player, puzzle, {"id": "points", "value": points, "textRepresentation": "OWL"}, **more)


def seen(reader, **query):
    return [
        (day.player.name, [each.score and each.score.formatted for each in day.results])
        for day in reader.friend_results(**query).days
    ]


def test_a_friends_three_games_show_everywhere_and_spoil_nothing(start_site):
    site = start_site(CONFIG)
    ada, bo = site.player("<b>Ada"), site.player("Bo")
    first, second, third = (site.puzzle() for _ in range(3))
    bo.follow(ada.id)
    score(ada, first, 7, answer=31337)
    score(ada, second, 8)
    score(ada, third, 0, solved=False)
    bo.play(second)
    score(bo, first, 1)

    [day] = bo.friend_results().days
    assert [(each.puzzle.id, each.solved) for each in day.results] == [
        (first, True),
        (second, True),
        (third, False),
    ]
    assert [each.score.guarded for each in day.results[:2]] == [False, True]
    assert seen(bo) == [("<b>Ada", ["7 for OWL", "8 for •••", None])]
    assert seen(ada) == bo.news().items == []
    for path in ("/", "/friends"):
        page = site.http.get(path, headers={"Authorization": f"Bearer {bo.token}"}).text
        assert "&lt;b&gt;Ada</bdi></a> finished 3 games" in page
        assert "8 for •••" in page
        assert [text for text in ("8 for OWL", "31,337", ">No news yet") if text in page] == []


def test_whoever_should_vanish_does_and_a_merged_guests_results_move(start_site):
    site = start_site(CONFIG)
    me, puzzle, broken = site.player("Me"), site.puzzle(), site.puzzle()
    names = ("cheat", "hidden", "deleted", "blocker", "blocked", "private", "mutual", "guest")
    cast = {name: site.player(name) for name in names}
    for player in cast.values():
        me.follow(player.id)
        score(player, puzzle, 1)
        score(player, broken, 2)
    assert [name for name, _ in seen(me)] == list(reversed(names))

    site.admin.void_puzzle(broken)
    site.admin.void_play(cast["cheat"].play(puzzle).id)
    site.admin.set_hidden(cast["hidden"].id, True)
    cast["deleted"].delete_me()
    cast["blocker"].block(me.id)
    me.block(cast["blocked"].id)
    cast["private"].set_private(True)
    cast["mutual"].set_private(True)
    cast["mutual"].follow(me.id)
    account = site.player("account")
    account.create_account("account", "correct horse")
    score(account, puzzle, 9)
    cast["guest"].sign_in("account", "correct horse")
    assert seen(me) == [("account", ["1 for •••"]), ("mutual", ["1 for •••"])]

    # The reader's own follows come with them.
    site.player().create_account("reader", "correct horse")
    me.sign_in("reader", "correct horse")
    assert len(seen(me)) == 2


def test_days_go_back_from_a_date_and_stop_at_the_limits(start_site):
    site = start_site(CONFIG)
    me, ada, bo = site.player(), site.player("Ada"), site.player("Bo")
    me.follow(ada.id)
    me.follow(bo.id)
    old, first_day = site.puzzle(), site.clock.now.date()
    score(ada, old, 1)
    site.clock.advance(days=6)
    score(bo, old, 2)  # An archive play.
    assert seen(me) == seen(me, days=6) == []
    assert seen(me, days=7) == seen(me, date=first_day) == [("Ada", ["1 for •••"])]

    for _ in range(results.MAX_RESULTS_A_DAY + 1):
        score(bo, site.puzzle(), 3)
    cut, whole = (me.friend_results(days=7, limit=limit) for limit in (1, 2))
    assert (cut.days, cut.more, whole.more) == (whole.days[:1], True, False)
    assert [(day.date, len(day.results)) for day in whole.days] == [
        (first_day + dt.timedelta(days=6), results.MAX_RESULTS_A_DAY),
        (first_day, 1),
    ]


def test_it_takes_one_query_and_none_for_a_player_who_follows_nobody(start_site):
    site = start_site(CONFIG)
    me, ada = site.player(), site.player()
    score(ada, site.puzzle(), 1)

    async def count_queries(inner):
        queries = []

        class Counting:
            def fetch(self, query, *arguments):
                queries.append(query)
                return connection.fetch(query, *arguments)

        async with inner.database.connection() as connection:
            content = (await inner.revisions.production(connection)).content
            reader = await player_by_token(connection, me.token)
            today = inner.calendar.today()
            found = await results.friend_results(Counting(), content, reader, today, limit=5)
        return len(queries), len(found.days)

    me.follow(ada.id)
    assert site.run(count_queries) == (1, 1)
    me.unfollow(ada.id)
    assert site.run(count_queries) == (0, 0)
