import json

import msgspec
import pytest

from puzzlery._base.errors import FileError, NotFoundError
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.merge import merge
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.structs import (
    Augmentations,
    ConfigFile,
    DeedDeclaration,
    FrontMatter,
    Variant,
)


def load(files):
    return Content.load({path: json.dumps(value).encode() for path, value in files.items()})


def boards(**names):
    entries = [
        {"stableID": key, "displayName": name} if name else {"stableID": key, "disabled": True}
        for key, name in names.items()
    ]
    return {"leaderboards": entries}


def choose(variant, subvariant=None, **fields):
    choice = {"slug": variant, "subvariantSlug": subvariant}
    return msgspec.convert({"variant": choice, **fields}, FrontMatter)


@pytest.fixture
def content():
    return load(
        {
            "augmentations/word-hunt.json": boards(a="game", b="game", c="game"),
            "variants/word-hunt/big.json": {
                "displayName": "|Big|hunt",
                "emoji": "🐘",
                "uniqueStats": True,
                "augmentations": boards(a="variant", b=None, d="variant"),
            },
            "variants/word-hunt/big/huge.json": {"emoji": "", "augmentations": boards(d="sub")},
        }
    )


def test_later_layers_replace_add_and_disable(content):
    resolved = content.resolve("word-hunt", choose("big", "huge", augmentations=boards(e="own")))
    assert [(b.stable_id, b.display_name) for b in resolved.augmentations.leaderboards] == [
        ("a", "variant"),
        ("c", "game"),
        ("d", "sub"),
        ("e", "own"),
    ]
    assert (resolved.display_name, resolved.emoji) == ("|Big|hunt", None)
    assert (resolved.variant, resolved.subvariant, resolved.unique_stats) == ("big", "huge", True)


def test_a_variant_that_is_gone_is_passed_over(content):
    assert content.resolve("word-hunt", choose("gone", "huge")) == content.resolve("word-hunt")
    resolved = content.resolve("word-hunt", choose("big", "gone"))
    assert (resolved.variant, resolved.subvariant, resolved.emoji) == ("big", None, "🐘")


def test_variants_are_listed_with_and_without_their_subvariants(content):
    assert content.variants_of("word-hunt") == [("big", None), ("big", "huge")]


def test_a_game_with_no_name_is_called_by_its_slug(content):
    assert content.resolve("word-hunt").display_name == "Word Hunt"


def test_an_unknown_game_names_the_nearest(content):
    with pytest.raises(NotFoundError, match='Did you mean "word-hunt"'):
        content.resolve("wordhunt")


def test_the_files_name_is_the_slug_whatever_the_envelope_says():
    envelope = {"game": {"slug": "other", "displayName": "G"}, "integrations": boards(a="x")}
    resolved = load({"augmentations/g.json": envelope}).resolve("g")
    assert (resolved.game, resolved.display_name) == ("g", "G")
    assert resolved.augmentations.leaderboards[0].stable_id == "a"


def test_each_section_merges_by_its_own_key():
    def layer(word):
        return {
            "deeds": [{"id": "a", "description": word}],
            "userStatDisplays": [{"displayID": 0, "formatString": word}],
            "completionTable": [{"title": word}],
            "forceGameSettings": {word: 1, "both": word},
        }

    merged = merge([msgspec.convert(layer(word), Augmentations) for word in ("old", "new")])
    assert msgspec.json.decode(msgspec.json.encode(merged)) == layer("new") | {
        "completionTable": [{"title": "old"}, {"title": "new"}],
        "forceGameSettings": {"old": 1, "new": 1, "both": "new"},
    }


def test_a_config_can_disable_an_entry_of_a_layer_beneath_it():
    config = load({"augmentations/g.json": boards(a=None)}).games["g"]
    beneath = msgspec.convert(boards(a="code"), Augmentations)
    assert merge([beneath, config.augmentations]).leaderboards == ()


def test_every_file_that_cannot_load_is_named():
    names = ["g.json", "g.yaml", "h.json.txt", "my game.json"]
    with pytest.raises(FileError) as caught:
        load({f"augmentations/{name}": {} for name in names})
    assert [p.file for p in caught.value.problems] == [f"augmentations/{n}" for n in names[1:]]


@pytest.mark.parametrize(
    ("deed", "name"), [("words-longer-than-4", "wordsLongerThan4"), ("best_Word", "best_Word")]
)
def test_a_deeds_scope_name_only_loses_its_hyphens(deed, name):
    assert scope_name(deed) == name


@pytest.mark.parametrize(("written", "kind"), [("string", "text"), ("array", "list")])
def test_a_deeds_type_has_one_canonical_name(written, kind):
    assert DeedDeclaration(id="a", type=written).kind == kind


def test_every_field_is_described_for_editors():
    _, shapes = msgspec.json.schema_components([ConfigFile, Variant, FrontMatter])
    fields = {(s, f): v for s, shape in shapes.items() for f, v in shape["properties"].items()}
    assert ("Leaderboard", "stableID") in fields
    assert [name for name, field in fields.items() if not field.get("description")] == []
