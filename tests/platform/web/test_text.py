import datetime as dt
import json
import re
from pathlib import Path

import pytest

from puzzlery._base.web.text import Text, preferred_language

CHECKOUT = Path(__file__).parents[3]
ENGLISH_FILES = [
    CHECKOUT / "platform/puzzlery/_server/locales/en.json",
    *sorted(CHECKOUT.glob("games/puzzlery_games/*/browser/*en.json")),
]


def slots(text):
    return set(re.findall(r"\{(\w+)\}", json.dumps(text))) - {"count"}


@pytest.mark.parametrize("path", ENGLISH_FILES, ids=lambda path: f"{path.parts[-3]}/{path.name}")
def test_russian_has_every_text_with_the_same_slots(path):
    english = json.loads(path.read_text())
    russian = json.loads(path.with_name(path.name.replace("en.json", "ru.json")).read_text())
    assert {key: slots(text) for key, text in russian.items()} == {
        key: slots(text) for key, text in english.items()
    }


def test_russian_has_its_plurals_and_dates():
    t = Text("ru")
    shown = [t("board.players", count=count) for count in (1, 3, 11, 21, 1_005)]
    assert shown == ["1 игрок", "3 игрока", "11 игроков", "21 игрок", "1\u00a0005 игроков"]
    day = dt.date(2025, 3, 12)
    assert (t.date(day), t.date(day, "month")) == ("Среда, 12 марта 2025", "Март 2025")


@pytest.mark.parametrize(
    ("header", "language"),
    [("", "en"), ("de, RU-ru;q=0.8, en;q=0.5", "ru"), ("en-GB,ru", "en"), ("../x", "en")],
)
def test_the_browsers_first_language_that_we_have_is_used(header, language):
    assert preferred_language(header) == language
