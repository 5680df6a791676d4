import json
import random

import pytest

from puzzlery._base.errors import InvalidError
from puzzlery._features.studio.editor.form import form_sections
from puzzlery._features.studio.editor.merging import compare
from puzzlery._features.studio.editor.review import review
from puzzlery._features.studio.editor.splicing import splice
from puzzlery._features.studio.editor.wire import FormEdit, Versions
from puzzlery._rules.content.folder import read_folder
from support.sites import board

PATH = "augmentations/demo.json"


@pytest.mark.parametrize(
    ("before", "action", "field", "after"),
    [
        ('{"a": /* x */ 1} // y', "set", ["a"], '{"a": /* x */ 9} // y'),
        ('{ "a": 1 }', "set", ["b"], '{ "a": 1, "b": 9 }'),
        ('{\n\t"a": 1, // x, y\n}', "set", ["b"], '{\n\t"a": 1, // x, y\n\t"b": 9,\n}'),
        ("{ // x\n}", "append", ["a"], '{ // x\n  "a": [\n    9\n  ]\n}'),
        ('{"a": null}', "append", ["a"], '{"a": [\n  9\n]}'),
        ('{\n  "a": 1, // x\n  "b": 2\n}', "remove", ["b"], '{\n  "a": 1 // x\n}'),
        ('{ "a": 1, "b": 2 }', "remove", ["a"], '{ "b": 2 }'),
        ('{"a": 1}', "remove", ["b"], '{"a": 1}'),
    ],
)
def test_a_form_edit_changes_only_its_own_span(before, action, field, after):
    assert splice(FormEdit(before, action, field, 9)).text == after


def test_an_edit_of_a_missing_entry_is_refused():
    with pytest.raises(InvalidError, match="cannot find"):
        splice(FormEdit('{"a": []}', "set", ["a", 3, "b"], 9))


def test_random_edits_of_built_in_content_give_the_right_data_and_keep_comments():
    chance = random.Random(7)
    text = read_folder(None)["augmentations/wardle.json"].decode()
    comments = [line.partition("// ")[2] for line in text.splitlines()]
    data = splice(FormEdit(text, "remove", ["absent"])).value
    for _ in range(80):
        section = chance.choice(list(data["integrations"]))
        entries = data["integrations"][section]
        index = chance.randrange(len(entries))
        key = chance.choice([*entries[index], "new"])
        action = chance.choice(["set", "remove", "append"])
        field, value = ["integrations", section, index, key], '🐸 "//", \\'
        if action == "set":
            entries[index][key] = value
        elif action == "remove":
            entries[index].pop(key, None)
        else:
            field, value = field[:2], {}
            entries.append({})
        spliced = splice(FormEdit(text, action, field, value))
        text = spliced.text
        assert spliced.value == data
    assert [comment for comment in comments if comment not in text] == []


@pytest.mark.parametrize(
    ("section", "key", "wrong", "right"),
    [
        ("leaderboards", "deedID", "words-fuond", "words-found"),
        ("leaderboards", "valueExp", "1 + wordsFuond-2", "1 + wordsFound-2"),
        ("leaderboards", "valueExp", "words-found * 2", "wordsFound * 2"),
        ("userAggregateStats", "valueExp", "wordsFound", "deeds.wordsFound"),
        ("userAggregateStats", "valueExp", "deeds.wordsFuond", "deeds.wordsFound"),
    ],
)
def test_a_suggested_name_is_a_fix_in_the_browsers_offsets(section, key, wrong, right):
    entry = {"stableID": "game-demo:a", key: wrong}
    entry |= {"displayName": "A"} if section == "leaderboards" else {}
    text = "/* 🐸 */" + json.dumps({"deeds": [{"id": "words-found"}], section: [entry]})
    [remark] = [r for r in review({PATH: text.encode()}, PATH, text).remarks if r.fix]
    assert remark.field == (section, 0, key)
    fixed = text[: remark.fix.start - 1] + remark.fix.text + text[remark.fix.end - 1 :]
    assert fixed == text.replace(wrong, right)


def test_two_designers_additions_are_joined_but_not_their_changes_to_one_line():
    base = json.dumps({"leaderboards": [board()]}, indent=2)

    def joined(action, field, *values):
        texts = [splice(FormEdit(base, action, field, value)).text for value in values]
        return compare(Versions(PATH, base, *texts)).merged

    both = joined("append", ["leaderboards"], board("mine"), board("theirs"))
    assert json.loads(both) == {"leaderboards": [board(), board("theirs"), board("mine")]}
    assert joined("set", ["leaderboards", 0, "displayName"], "Mine", "Theirs") is None


def test_every_field_in_the_form_has_help():
    fields = [field for section in form_sections() for field in section["fields"]]
    assert [field["key"] for field in fields if not field.get("description")] == []


def test_typed_deeds_are_tried_under_the_draft_and_only_by_a_designer(start_site):
    site = start_site({})

    def tried(deeds, who=site.admin, **fields):
        draft = json.dumps({"leaderboards": [board("<b>", **fields)]})
        body = {"path": PATH, "drafts": {PATH: draft}, "deeds": deeds}
        headers = {"Authorization": f"Bearer {who.token}"}
        return site.http.post("/internal/studio/editor/try", json=body, headers=headers)

    assert "<dt>&lt;b&gt;</dt><dd>1,200</dd>" in tried("points: 1200").text
    assert "<dd>7</dd>" in tried('[{"id": "points", "value": 7}]').text
    assert "not counted" in tried("points: 3", filterExp="points > 5").text
    assert "not counted" in tried("points: 3", valueExp="points +").text
    assert tried("points: 3", formatString="%p(").status_code == 200
    assert "one deed a line" in tried("points 3").json()["detail"]
    assert "must be a number" in tried("points: many").json()["detail"]
    assert "first fix line 1" in tried("", order="Up").json()["detail"]
    assert tried("", site.player()).status_code == 403
    body = {"path": PATH, "drafts": {PATH: None}}
    headers = {"Authorization": f"Bearer {site.admin.token}"}
    deleted = site.http.post("/internal/studio/editor/try", json=body, headers=headers)
    assert "to be deleted" in deleted.json()["detail"]
