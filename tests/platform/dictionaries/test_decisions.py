import pytest

from puzzlery._base.games import refereed
from puzzlery._catalog.dictionaries import store
from puzzlery._catalog.referee import word_reporter
from puzzlery._server.api import dictionaries
from puzzlery.client import ApiError
from puzzlery_games import WordList
from support.puzzles import slidefive, solve

WARDLE = {"augmentations/wardle.json": {}}
SLIDEFIVE = {"augmentations/slidefive.json": {}}


def refuse(player, puzzle, *words, **more):
    play = player.play(puzzle)
    for word in words:
        with pytest.raises(ApiError) as refusal:
            player.move(play.id, play.moves, {"word": word, **more})
        assert refusal.value.code == "not-a-word"


def queue(site):
    site.run(lambda inner: inner.reporter._unwritten.join())
    return [(each.word, each.reports) for each in site.admin.word_reports().words]


def today(site):
    return site.admin.daily().puzzles[0].id


def test_an_accepted_word_plays_tomorrow_on_a_second_server_and_not_today(start_site):
    first, second = start_site(files=WARDLE), start_site(files=WARDLE)
    ada, bo, opened = first.player(), first.player(), today(first)
    refuse(ada, opened, "aaaaa", "rizzy", "RIZZY", "12345")
    refuse(bo, opened, "rizzy")
    assert queue(first) == [("rizzy", 2), ("aaaaa", 1)]
    first.admin.decide_word("en", "Rizzy", "accept")
    first.admin.decide_word("en", "aaaaa", "reject")
    cy = second.player()
    refuse(cy, opened, "rizzy", "aaaaa")
    assert queue(second) == []

    first.clock.advance(days=1)
    assert cy.move(cy.play(today(second)).id, 0, {"word": "rizzy"}).status == "playing"
    refuse(cy, today(second), "aaaaa")
    refuse(cy, opened, "rizzy")
    first.admin.decide_word("en", "aaaaa", None)
    assert queue(first) == [("aaaaa", 1)]


def test_generators_and_later_puzzles_lose_a_removed_word(start_site, monkeypatch):
    site = start_site(files=SLIDEFIVE)
    game, orders = refereed("slidefive"), []
    generate = game.generate
    monkeypatch.setattr(game, "generate", lambda order: orders.append(order) or generate(order))
    assert [each.word for each in site.admin.search_words("en", "SLOTH", limit=1).words] == [
        "sloth"
    ]
    site.admin.import_words("list,word,decision\nen,sloth,remove\nen,rizzy,accept\n")
    assert site.admin.search_words("en", "sloth").words[0].decision == "reject"
    site.player().practice("slidefive")
    site.clock.advance(days=1)
    refuse(site.player(), slidefive(site), "sloth")
    site.clock.advance(days=1)
    today(site)
    assert len(orders) >= 2
    for words in (order.words("en") for order in orders):
        assert ("sloth" in words, "rizzy" in words) == (False, True)
        assert "rizzy" not in words.common(5)


def test_amending_keeps_marks_and_a_players_words_are_not_the_computers():
    words = WordList(b"ant\tc\nbee\tx\ncat\n")
    assert words.amended(["bee", "bat"], ["cat"]).data == b"ant\tc\nbat\nbee\tx\n"
    assert words.amended(["ant"], ["dog"]) is words
    mine = words.allowing(["bat"])
    assert (mine.accepted(), mine.polite()) == (("ant", "bat", "bee", "cat"), ("ant", "cat"))
    assert mine.digest != words.digest


def test_a_row_that_typeshift_only_rested_on_is_not_reported(start_site):
    site = start_site(files={"augmentations/typeshift.json": {}})
    ada = site.player()
    view = ada.play(today(site)).view
    row = "".join(column[at] for column, at in zip(view["columns"], view["start"], strict=True))
    refuse(ada, today(site), row, resting=True)
    assert queue(site) == []
    refuse(ada, today(site), row)
    assert queue(site) == [(row, 1)]


def test_reports_are_bounded_and_a_failure_to_count_spares_the_move(start_site, monkeypatch):
    monkeypatch.setattr(word_reporter, "MAX_WAITING_FROM_A_PLAYER", 2)
    limit = word_reporter.Limit("words", 5, word_reporter.REPORTS.window)
    monkeypatch.setattr(word_reporter, "REPORTS", limit)
    site = start_site(files=WARDLE, rate_limits=True)
    ada = site.player()
    with monkeypatch.context() as patch:
        patch.setattr(store, "add_report", None)
        refuse(ada, today(site), "zzzzz")
        assert queue(site) == []
    refuse(ada, today(site), "aaaaa", "bbbbb", "ccccc")
    refuse(site.player(), today(site), "ddddd", "eeeee")
    assert [word for word, _ in queue(site)] == ["aaaaa", "bbbbb", "ddddd"]


def test_csv_goes_out_and_comes_back_whole_or_not_at_all(start_site):
    site = start_site({})
    sheet = "Word;List;Decision\r\nБерёза;ru-nouns;Accept\r\nкрот;ru-nouns;\r\nrizz;en;reject\r\n"
    for row, cause in [
        ("=1+2;en;accept", "not a letter"),
        ("fig;fr;accept", "no word list 'fr'"),
        ("fig;en;maybe", "not 'maybe'"),
        ("rizz;en;accept", "Line 4"),
        ('"fig;en;accept', "quotes"),
    ]:
        with pytest.raises(ApiError, match=f"words.csv:5:1: .*{cause}"):
            site.admin.import_words(sheet + row)
    assert site.sql("select from word_decisions") == []
    for encoding in ("cp1251", "koi8-r", "utf-16"):
        assert site.admin.import_words(sheet.encode(encoding)).accepted == 1
    exported = site.admin.export_words()
    assert exported.decode("utf-8-sig").split() == [
        "list,word,reports,decision",
        "en,rizz,0,reject",
        "ru-nouns,береза,0,accept",
    ]
    assert site.admin.import_words(exported).rejected == 1
    with pytest.raises(ApiError, match="403"):
        site.player().import_words(exported)


def test_a_personal_word_plays_only_in_practice_that_asks_for_it(start_site):
    site = start_site(files=WARDLE)
    ada = site.player()
    ada.add_my_word("en", " Rizzy")
    refuse(ada, today(site), "rizzy")
    refuse(ada, ada.practice("wardle").id, "rizzy")
    puzzle = ada.practice("wardle", personal=True)
    ada.move(ada.play(puzzle.id).id, 0, {"word": "rizzy"})
    ada.remove_my_word("en", "rizzy")
    assert ada.my_words() == []
    resumed = start_site(files=WARDLE).client(ada.token).play(puzzle.id)
    assert (resumed.kind, resumed.moves) == ("practice", 1)
    assert site.sql("select count(distinct words_hash) from puzzles") == [(1,)]


def test_words_move_in_a_merge_are_exported_and_go_on_deletion(start_site, monkeypatch):
    monkeypatch.setattr(dictionaries, "MAX_PERSONAL_WORDS", 1)
    site = start_site(files=SLIDEFIVE)
    ada, guest, puzzle = site.player(), site.player(), slidefive(site)
    ada.create_account("ada", "correct horse")
    ada.add_my_word("en", "rizz")
    with pytest.raises(ApiError, match="at most 1 words"):
        ada.add_my_word("en", "yeet")
    guest.add_my_word("en", "slone")
    guest.practice("slidefive", personal=True)
    refuse(guest, puzzle, "slone")
    solve(guest, puzzle)
    assert queue(site) == [("slone", 1)]
    guest.sign_in("ada", "correct horse")
    data = ada.export_data()
    assert [each["word"] for each in data["words"]] == ["rizz", "slone"]
    assert data["refusedWords"] == [{"list": "en", "word": "slone"}]
    ada.delete_me("correct horse")
    for rows in ("personal_words", "word_reports", "puzzles where added_words <> '{}'"):
        assert site.sql(f"select from {rows}") == []
