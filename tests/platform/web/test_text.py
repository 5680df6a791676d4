import datetime as dt
import json
import re
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from puzzlery._base.languages import preferred_language
from puzzlery._base.web.templates import templates
from puzzlery._base.web.text import Text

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


def test_english_dates_and_both_languages_weekdays():
    day = dt.date(2025, 3, 2)
    assert [Text("en").date(day, style) for style in ("long", "short", "month")] == [
        "Sunday 2 March 2025",
        "2 March 2025",
        "March 2025",
    ]
    assert " ".join(Text("en").weekdays()) == "Mon Tue Wed Thu Fri Sat Sun"
    assert " ".join(Text("ru").weekdays()) == "Пн Вт Ср Чт Пт Сб Вс"


def test_the_studios_filters_write_english():
    page = templates.from_string(
        "{{ 1 | plural('play') }} {{ 0 | plural('play') }} {{ 2 | plural('daily', 'dailies') }} "
        "{{ 12345 | number }} {{ day | date('EEE d MMM y') }} {{ moment | date('d MMM, HH:mm') }}"
    )
    moment = dt.datetime(2025, 3, 2, 0, 5, tzinfo=ZoneInfo("Asia/Tokyo"))
    shown = page.render(day=moment.date(), moment=moment)
    assert shown == "play plays dailies 12,345 Sun 2 Mar 2025 2 Mar, 00:05"
