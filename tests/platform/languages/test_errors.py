"""Errors reach a player in their language, and in a player's words."""

import ast
import json
import re
from pathlib import Path

import pytest

from puzzlery._base.paths import LOCALES
from puzzlery._server.player_errors import translated
from puzzlery.client import ApiError, Client
from support.furnished import CONFIG, PASSWORD
from support.sites import finish

CHECKOUT = Path(__file__).parents[3]
RUSSIAN = json.loads((LOCALES / "errors/ru.json").read_text())
FOR_PLAYERS = ("_features/accounts", "_features/clubs", "_features/social", "_server/pages")
# No page can cause these.
FOR_PROGRAMMERS = ("The admin token is a setting", "choose from")


def written(node):
    """A string or an f-string as it might read, or None."""
    if isinstance(node, ast.JoinedStr):
        return "".join(written(part) or "7" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def nodes_in(*folders):
    paths = (path for folder in folders for path in (CHECKOUT / folder).rglob("*.py"))
    return (node for path in paths for node in ast.walk(ast.parse(path.read_text())))


def test_every_refusal_of_the_players_features_has_its_russian():
    raised = [
        re.sub(r"^\w+: ", "", message)
        for node in nodes_in(*(f"platform/puzzlery/{folder}" for folder in FOR_PLAYERS))
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call) and node.exc.args
        if (message := written(node.exc.args[0])) and message.endswith(".")
    ]
    assert len(raised) > 15
    untranslated = [each for each in raised if not translated(each, "ru")]
    assert [each for each in untranslated if not each.startswith(FOR_PROGRAMMERS)] == []


def test_every_translation_repeats_only_slots_that_its_english_has():
    for path in (LOCALES / "errors").glob("*.json"):
        for english, translation in json.loads(path.read_text()).items():
            assert english in RUSSIAN
            slots = [set(re.findall(r"\{(\w+)\}", each)) for each in (translation, english)]
            assert slots[0] <= slots[1] - {"_"}, english


def test_a_refusal_has_a_message_for_the_player_beside_its_english_detail(start_site):
    site = start_site(CONFIG, rate_limits=True)
    site.player().create_account("ada", PASSWORD)

    def refusal(language, act):
        with Client(site.url, language=language) as client:
            client.join()
            with pytest.raises(ApiError) as refused:
                act(client)
        return refused.value

    taken = refusal("ru", lambda client: client.create_account("ada", PASSWORD))
    assert taken.detail == "handle: someone has this one already."
    assert taken.message == "Этот логин уже занят."
    short = [refusal(each, lambda c: c.create_account("bo", "x")).message for each in ("en", "ru")]
    assert re.fullmatch(r"Use \d+ to \d+ characters\. This has 1\.", short[0])
    assert re.fullmatch(r"Нужно от \d+ до \d+ символов\. Сейчас их 1\.", short[1])
    long = refusal("ru", lambda client: client.create_club("я" * 50)).message
    assert long == "Слишком длинно: символов может быть не больше 40, а здесь их 50."

    wrong, russian = {"handle": "ada", "password": "not the password"}, {"Accept-Language": "ru"}
    replies = [site.http.post("/api/v1/sessions", json=wrong, headers=russian) for _ in range(11)]
    assert replies[0].json()["message"] == "Неверный логин или пароль."
    assert replies[-1].json()["message"] == "Слишком много попыток. Попробуйте через 15 минут."


def test_an_english_page_shows_no_names_from_the_api(start_site):
    site = start_site(CONFIG | {"siteStats": [{"stableID": "all-points", "deedID": "points"}]})
    finish(site.player(), site.puzzle(), points=3)
    assert "<strong>3</strong> All points" in site.http.get("/stats").text
    for address, words in [
        ("/nowhere", "There is no such page."),
        ("/play/999", "There is no such puzzle."),
        ("/leaderboards/game-demo:nothing", "There is no such leaderboard."),
        ("/leaderboards/game-demo:points?date=soon", "That is not a date."),
        ("/play/99999999999999999999", "Something is wrong with this address or this form."),
    ]:
        page = site.http.get(address, headers={"Accept": "text/html"}).text
        assert f"<p>{words}" in page
        assert "Write YYYY" not in page


def test_the_checkers_remarks_on_a_clubs_formula_are_translated(start_site):
    site = start_site(CONFIG)
    ada = site.player()
    address = f"/internal/clubs/{ada.create_club('Owls').id}/preview"
    headers = {"Authorization": f"Bearer {ada.token}", "Accept-Language": "ru"}
    for formula, remark in {
        "points": "Перед показателем нужна игра, например `demo.points`.",
        "demo.pionts": "В этой игре нет показателя `pionts`. Может быть, `points`?",
        "(demo.points": "Скобка `(` не закрыта. Добавьте `)`.",
        "demo.points ** 2": "Здесь ошибка. Сверьтесь с шаблонами и списком показателей.",
    }.items():
        reply = site.http.post(address, json={"name": "А", "valueExp": formula}, headers=headers)
        assert [each["message"] for each in reply.json()["remarks"]] == [remark]
