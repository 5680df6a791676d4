"""Names as people really have them."""

import pytest

from puzzlery._base.db.migrate import apply_migrations
from puzzlery._base.db.pool import open_database
from puzzlery._catalog.players.player import clean_name, tidy_name
from support.sites import in_own_thread, sql

PILE = "x" + "\u0301" * 39
TRIMMED = "x" + "\u0301" * 4
FOUND_BY = {
    "Łukasz": "lukasz",
    "Søren": "SOREN",
    "Đorđe": "dorde",
    "Işıl": "isil",
    "Anna Weiß": "weiss",
    "Ægir": "aeg",
    "Þóra": "thora",
    "Ħili": "hili",
    "Əli": "eli",
    "O’Neil": "o'neil",
    "Љубица": "љуб",
    "Әлия": "әлия",
    "Արամ": "արամ",
    "Σοφία": "σοφια",
}


def test_a_search_finds_letters_that_have_no_accent_to_drop(start_site):
    site = start_site({})
    for name in FOUND_BY:
        site.player(name)
    for name, plain in FOUND_BY.items():
        for text in (plain, name):
            assert [each.name for each in site.admin.find_players(text)] == [name]
    admin = {"Authorization": f"Bearer {site.admin.token}"}
    assert "Łukasz" in site.http.get("/studio/people?q=lukasz", headers=admin).text


@pytest.mark.parametrize("name", ["Nguyễn", "שָּׁלוֹם", "བསྒྲུབས", "น้ำผึ้ง", "မြွှေး", "👩‍❤️‍👩 1️⃣"])
def test_real_stacks_of_marks_are_kept(name):
    assert len(clean_name(name)) == len(name)


def test_a_pile_of_marks_is_refused_wherever_a_name_is_typed(start_site):
    site = start_site({})
    ada = site.player()
    for name in (PILE[:6], "x" + "\u0301\u200d" * 5, "ก" + "\u0e49" * 5):
        for method, path, who in [
            ("POST", "/players", None),
            ("PUT", "/me/name", ada),
            ("POST", "/clubs", ada),
            ("PUT", f"/admin/players/{ada.id}/name", site.admin),
        ]:
            refusal = site.api(method, path, who, json={"name": name})
            assert "at most 4 combining marks" in refusal.json()["detail"]
    account = {"handle": PILE[:6], "password": "correct horse"}
    assert "combining marks" in site.api("POST", "/me/account", ada, json=account).json()["detail"]
    assert tidy_name(PILE) == TRIMMED


def test_an_upgrade_trims_the_piles_that_release_0_1_stored(database_url):
    async def migrate(through):
        async with open_database(database_url) as database, database.transaction() as connection:
            await apply_migrations(connection, through)

    in_own_thread(migrate(1))
    sql(database_url, "insert into players (name) values ($1), ('שָּׁלוֹם')", PILE)
    sql(database_url, "insert into clubs (name, invitation) values ($1, 'a')", f"{PILE} y")
    in_own_thread(migrate(None))
    names = sql(database_url, "select name from players where id > 0 order by id")
    assert names == [(TRIMMED,), ("שָּׁלוֹם",)]
    assert sql(database_url, "select name from clubs") == [(f"{TRIMMED} y",)]


def test_an_admin_gives_a_player_a_name_that_the_blocklist_refuses(start_site):
    site = start_site({})
    player, other, name = site.player(), site.player(), {"name": "Kike Salas"}
    assert site.api("PUT", "/me/name", player, json=name).json()["code"] == "offensive"
    assert site.admin.rename_player(player.id, " Kike  Salas").name == "Kike Salas"
    assert player.me().name == player.rename("Kike Salas").name == "Kike Salas"
    assert site.api("PUT", "/me/name", other, json=name).status_code == 422
    for nobody in (0, 999):
        reply = site.api("PUT", f"/admin/players/{nobody}/name", site.admin, json=name)
        assert reply.status_code == 404
