"""What the sample site's designers have made."""

import datetime as dt
import io
import json
import zipfile

from hold_release.sample_site.puzzles import PINNED_WARDLE, REFEREED
from hold_release.sample_site.sample import Json, Sample
from puzzlery.client import Query

STAGED_FILE = "augmentations/quick-sums.json"
_VARIANT_FILE = "variants/wardle/held.json"

HOSTED_MANIFEST = {
    "game": {"displayName": "Toy", "slug": "toy"},
    "integrations": {
        "deeds": [{"id": "points"}, {"id": "time"}],
        "leaderboards": [
            {"stableID": "game-toy:points", "displayName": "Points", "deedID": "points"}
        ],
        "userAggregateStats": [{"stableID": "points", "deedID": "points"}],
    },
}
HOSTED_PAGE = "<p>A toy game, held with its release.</p>"


def add_content(sample: Sample) -> None:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("puzzmo.json", json.dumps(HOSTED_MANIFEST))
        files.writestr("dist/index.html", HOSTED_PAGE)
    sample.admin.add_game(archive.getvalue())
    sample.admin.save_file(_VARIANT_FILE, _variant(word_length=4))
    sample.admin.deploy(message="Add the toy game and a variant")
    for game, (body, _) in REFEREED.items():
        sample.puzzles[game] = sample.admin.add_puzzle(game, body, sample.date).id
    sample.puzzles["toy"] = sample.admin.add_puzzle("toy", "A toy puzzle\n", sample.date).id
    for name in ("first sums", "second sums", "third sums"):
        sample.puzzles[name] = sample.admin.add_puzzle("quick-sums", f"{name}\n", sample.date).id
    query = Query(game="quick-sums", first="today", last="today", measures={"n": "count()"})
    sample.admin.save_query("plays", query)


def pin_settings(sample: Sample) -> None:
    """The variant changes once its puzzle has opened, so only the puzzle has the old settings."""
    puzzle_id = sample.admin.add_puzzle("wardle", PINNED_WARDLE, sample.date).id
    sample.puzzles["pinned settings"] = puzzle_id
    sample.clients["Cy"].play(puzzle_id)
    sample.admin.save_file(_VARIANT_FILE, _variant(word_length=6))
    sample.admin.deploy(message="Lengthen the variant's words")


def stage_an_edit(sample: Sample) -> Json:
    """It is planned to go live tomorrow."""
    text = sample.admin.read_file(STAGED_FILE).decode().replace("High score", "Staged score")
    sample.admin.save_file(STAGED_FILE, text, message="Rename a board")
    sample.admin.deploy(date=sample.date + dt.timedelta(days=1))
    return {"path": STAGED_FILE, "text": text, "isPlanned": True}


def _variant(word_length: int) -> str:
    return json.dumps({"augmentations": {"forceGameSettings": {"wordLength": word_length}}})
