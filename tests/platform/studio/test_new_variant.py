"""What the New variant page's routes make of a draft."""

import json
from random import Random

import pytest

from puzzlery._base.errors import InvalidError
from puzzlery._base.files.document import read_document
from puzzlery._features.studio.new_variant.drafting import slug_from
from puzzlery._features.studio.new_variant.scheduling import rules_for, with_rules
from puzzlery._features.studio.new_variant.settings_form import settings_of, shown
from puzzlery._features.studio.new_variant.styles import SWATCHES, palettes_from
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.folder import read_folder
from puzzlery._rules.content.look import Look
from puzzlery._rules.looks.tokens import palette, poor_contrasts
from support.furnished import bearer
from support.sites import NOON

CONFIG = b"""// Kept.
{ "schedule": [{ "weekdays": ["Friday"], "options": { "level": "3" } }] }
"""
EVENT = {
    "displayName": "Old day",
    "from": "2025-03-20",
    "to": "2025-03-20",
    "games": [{"game": "wardle", "variant": {"slug": "old"}}],
}


@pytest.fixture
def site(start_site):
    files = {"variants/wardle/old.json": {}, "events/old-day.json": EVENT}
    return start_site(files={"augmentations/wardle.json": CONFIG, **files})


def send(site, verb, **draft):
    body = {"game": "wardle", "name": "Odd", **draft}
    url = f"/internal/studio/new-variant/{verb}"
    return site.http.post(url, json=body, headers=bearer(site.admin))


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("Four, and no E! 🎉", "four-and-no-e"),
        ("Fool’s Café", "fools-cafe"),
        ("Съёмка вверх дном", "semka-vverkh-dnom"),
        ("Ανάποδα", "anapoda"),
        ("🙃", "upside-down"),
        ("???", "variant"),
        ("Old", "old-2"),
        ("a" * 39 + " b c", "a" * 39),
    ],
)
def test_a_name_in_any_script_gives_a_slug(name, slug):
    assert slug_from(name, {"old"}) == slug


def test_any_colour_gives_readable_palettes():
    random = Random(1)
    colors = [*SWATCHES.values(), "#000000", "#ffffff", "#0000ff", "#ffff00"]
    for color in [*colors, *(f"#{random.getrandbits(24):06x}" for _ in range(300))]:
        for scheme, own in palettes_from(color).items():
            every = palette(Look(), scheme) | own | {"onTile": own["ink"]}
            assert list(poor_contrasts(every)) == [], color


def test_every_built_in_setting_reads_back_as_the_form_shows_it():
    content = Content.load(read_folder(None))
    settings = [each for game in content.games for each in settings_of(content, game)]
    usual = [each for each in settings if shown(each.usual)]
    assert usual
    for setting in usual:
        assert setting.read(shown(setting.usual)) == setting.usual, setting.name
    pairs = usual[0]._replace(control="pairs")
    assert pairs.read("q = 10, z:0.5") == {"q": 10, "z": 0.5}
    with pytest.raises(ValueError, match='"z" is not a pair'):
        pairs.read("q = 10 z")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.json", "// Kept.\n{}"),
        ("a.json", CONFIG.decode()),
        ("a.yaml", "# Kept.\ngame: {emoji: x}"),
        ("a.yaml", "schedule:\n- weekdays:\n  - Friday\n\n# Kept.\ngame: {emoji: x}\n"),
        ("a.yml", "schedule:\r\n    - {weekdays: [Friday]} # Kept.\r\n"),
    ],
)
def test_a_variants_days_replace_its_earlier_ones_and_comments_are_kept(path, text):
    before = read_document(text.encode(), path).value
    once = with_rules(text.encode(), path, "odd", rules_for((), "odd", [NOON.date()], ["Friday"]))
    twice = with_rules(once, path, "odd", rules_for((), "odd", [], ["Monday"]))
    rule = {"weekdays": ["Monday"], "variant": {"slug": "odd"}}
    schedule = [*before.get("schedule", ()), rule]
    assert read_document(twice, path).value == {**before, "schedule": schedule}
    assert b"Kept." in twice


def test_a_schedule_that_cannot_be_edited_safely_is_refused():
    with pytest.raises(InvalidError, match="on the Edit page"):
        with_rules(b"schedule: [{}]", "a.yaml", "odd", rules_for((), "odd", [], ["Monday"]))


def test_each_slip_names_its_field_and_saves_nothing(site):
    taken = site.admin.add_puzzle("wardle", "1\nABBEY\n1\n7\n", "2025-03-15").id
    slips = [
        ({"name": " "}, "name", "Give the variant a name"),
        ({"name": "a" * 201}, "name", "200"),
        ({"slug": "два слова"}, "slug", "as in dva-slova"),
        ({"slug": "old"}, "slug", "already has a variant"),
        ({"settings": {"wordLength": "9"}}, "settings.wordLength", "from 3 to 8"),
        ({"settings": {"wordFilterExp": "wrd"}}, "settings.wordFilterExp", "`word`"),
        ({"settings": {"wordFilterExp": "word == 'x'"}}, "settings", "No puzzle can be made"),
        ({"color": "red"}, "color", "hex digits"),
        ({"stylesheet": "assets/gone.css"}, "stylesheet", "There is no stylesheet"),
        ({"board": {"deed": "moves"}}, "board.name", "Give the board a name"),
        ({"board": {"name": "B", "formula": "pionts"}}, "board.formula", "`points`"),
        ({"dates": ["2025-03-11"]}, "days", "has passed"),
        ({"dates": ["2025-03-15"]}, "days", f"already has puzzle {taken}"),
        ({"dates": ["2025-03-20"]}, "days", "An event chooses"),
    ]
    for draft, field, said in slips:
        remark, *others = send(site, "review", **draft).json()["remarks"]
        assert others == [], remark
        assert (remark["field"], said in remark["message"]) == (field, True), remark
        refusal = send(site, "save", **draft)
        assert (refusal.status_code, refusal.json()["field"]) == (422, field)
    assert site.admin.files().revision == 1


def test_a_trial_saves_nothing_and_a_save_reaches_only_staging(site):
    draft = {"settings": {"wordLength": "4", "hints": "true"}, "dates": ["2025-03-14"]}
    trial = send(site, "play", **draft).json()
    assert site.admin.play(trial["id"]).view["rules"]["wordLength"] == 4
    assert site.admin.files().revision == 1

    saved = send(site, "save", **draft).json()
    variant = json.loads(site.admin.read_file("variants/wardle/odd.json"))
    assert variant["augmentations"] == {"forceGameSettings": {"wordLength": 4}}
    config = read_document(site.admin.read_file("augmentations/wardle.json"), "a.json").value
    rule = {"dates": ["2025-03-14"], "variant": {"slug": "odd"}, "options": {"level": "3"}}
    assert config["schedule"][1:] == [rule]
    assert site.admin.files().production == 1

    again = {"slug": "odd", "etag": saved["etag"]}
    assert send(site, "save", **again, name="Odder").status_code == 200
    assert site.admin.read_file("augmentations/wardle.json") == CONFIG
    assert "Someone has changed" in send(site, "save", **again, name="Oddest").json()["detail"]
