"""What "Keep both changes" offers when two designers have edited one file."""

import json
from random import Random

import pytest

from puzzlery._base.files.document import read_document
from puzzlery._features.studio.editor.merging import compare
from puzzlery._features.studio.editor.wire import Versions

PATH = "augmentations/demo.json"


def stat(name, **fields):
    return {"stableID": name, "deedID": "points", **fields}


def config(*stats, indent=2):
    return json.dumps({"userAggregateStats": stats}, indent=indent)


def joined(base, mine, theirs, path=PATH):
    return compare(Versions(path, base, mine, theirs))


def stats_in(comparison):
    return read_document(comparison.merged.encode(), PATH).value["userAggregateStats"]


@pytest.mark.parametrize("swap", [False, True])
def test_an_edit_of_an_entry_that_the_other_removed_is_a_conflict(swap):
    sides = [config(stat("a", deedID="time"), stat("b")), config(stat("b"))]
    comparison = joined(config(stat("a"), stat("b")), *(sides[::-1] if swap else sides))
    assert (comparison.merged, comparison.conflicts) == (None, ["userAggregateStats → a"])


@pytest.mark.parametrize("indent", [2, None])
def test_an_edit_stays_with_its_entry_when_another_is_removed_or_moved(indent):
    a, b, c, edited = stat("a"), stat("b"), stat("c"), stat("b", deedID="time")
    base, mine = config(a, b, c, indent=indent), config(a, edited, c, indent=indent)
    assert stats_in(joined(base, mine, config(b, c, indent=indent))) == [edited, c]
    assert stats_in(joined(base, mine, config(b, c, a, indent=indent))) == [edited, c, a]


def test_two_new_entries_with_one_id_are_a_conflict():
    mine, theirs = config(stat("new", filterExp="time > 1")), config(stat("new"))
    assert joined(config(), mine, theirs).conflicts == ["userAggregateStats → new"]


def test_comments_are_kept_or_else_nothing_is_offered():
    base = "// Old.\n" + config(stat("a"), stat("b"), indent=None)
    mine, theirs = base.replace("points", "time", 1), base.replace("Old", "New")
    theirs = theirs.replace('"b"', '"c"')
    assert joined(base, mine, theirs).merged == mine.replace("Old", "New").replace('"b"', '"c"')
    assert joined(base, mine + " // Mine.", theirs).merged is None


def test_yaml_is_joined_only_where_its_lines_give_the_right_data():
    def text(*stats):
        return "userAggregateStats:\n" + "".join(
            f"- stableID: {s}\n  deedID: {d}\n" for s, d in stats
        )

    base, path = text(("a", "points"), ("b", "points")), "augmentations/demo.yaml"
    mine = text(("a", "time"), ("b", "points"))
    assert joined(base, mine, text(("b", "points")), path).merged is None
    both = joined(base, mine, text(("a", "points"), ("b", "hints")), path)
    assert both.merged == text(("a", "time"), ("b", "hints"))


def test_random_changes_to_different_entries_are_all_kept():
    random, names = Random(16), "abcdef"
    for _ in range(200):
        plan = {n: (random.randrange(2), random.choice(["keep", "edit", "drop"])) for n in names}

        def after(sides, plan=plan):
            done = {n: action if side in sides else "keep" for n, (side, action) in plan.items()}
            kept = [n for n in names if done[n] != "drop"]
            return [stat(n, deedID="time" if done[n] == "edit" else "points") for n in kept]

        base, mine, theirs = (config(*after(sides)) for sides in ([], [0], [1]))
        assert stats_in(joined(base, mine, theirs)) == after([0, 1]), plan
