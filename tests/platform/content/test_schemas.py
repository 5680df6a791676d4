import json

import jsonschema
import pytest

from puzzlery._base.files.document import read_document
from puzzlery._rules.content.schemas import schema_files

SCHEMAS = {path: json.loads(data) for path, data in schema_files().items()}
CONFIG = jsonschema.Draft202012Validator(SCHEMAS["schemas/config.json"])


def read(path):
    return read_document(path.read_bytes(), str(path)).value


def test_each_file_that_init_writes_names_a_schema_beside_it_and_fits_it(puzzlery, tmp_path):
    puzzlery("init", "site")
    files = [path for path in tmp_path.glob("site/**/*.json") if path.parent.name != "schemas"]
    assert len(files) > 1
    for path in files:
        jsonschema.validate(read(path), read(path.parent / read(path)["$schema"]))


@pytest.mark.parametrize("path", SCHEMAS)
def test_every_field_has_a_description(path):
    shapes = [SCHEMAS[path], *SCHEMAS[path]["$defs"].values()]
    fields = [shape["properties"] for shape in shapes if shape["type"] == "object"]
    assert [n for s in fields for n, f in s.items() if "description" not in f] == []


@pytest.mark.parametrize(
    ("board", "fits"),
    [
        ({"stableID": "game-a:b", "order": None, "hidden": None}, True),
        ({"stableID": "game-a:b", "order": "higher"}, False),
        ({"stableID": "game-a:b", "valueexp": "1"}, False),
        ({"deedID": "points"}, False),
    ],
)
def test_an_editor_would_flag_what_the_reader_refuses(board, fits):
    assert CONFIG.is_valid({"leaderboards": [board]}) == fits


def test_puzzmos_own_configs_fit(shared):
    for name in ("ribbit/augmentations.json", "guide/puzzmo.json", "guide/schema-examples.json"):
        CONFIG.validate(read(shared / "samples/puzzmo" / name))


def test_the_site_serves_the_schemas(start_site):
    site = start_site({})
    assert {path: site.http.get(f"/{path}").json() for path in SCHEMAS} == SCHEMAS
    assert site.http.get("/schemas/other.json").status_code == 404


def test_an_editor_offers_the_games_settings_and_checks_an_events():
    forced = SCHEMAS["schemas/config.json"]["properties"]["forceGameSettings"]["anyOf"][0]
    assert "wardle: Letters in a word." in forced["properties"]["wordLength"]["description"]
    assert CONFIG.is_valid({"forceGameSettings": {"columns": "wide", "sound": False}})
    events = jsonschema.Draft202012Validator(SCHEMAS["schemas/event.json"])

    def fits(game, length):
        part = {"game": game, "forceGameSettings": {"wordLength": length}}
        days = {"from": "2025-01-01", "to": "2025-01-01"}
        return events.is_valid({"displayName": "A", **days, "games": [part]})

    assert [fits("wardle", 8), fits("slidefive", 8), fits("slidefive", None)] == [True, False, True]
