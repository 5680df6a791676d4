import msgspec
import pytest

from puzzlery._base.wire.completions import Deed
from puzzlery._rules.content.structs import DeedDeclaration
from puzzlery._rules.evaluation.deeds import DeedError, read_deeds


def declared(*declarations):
    return msgspec.convert(declarations, list[DeedDeclaration])


def test_a_scope_has_camel_case_names_and_texts():
    deeds = [Deed("words-longer-than-4", 1.5), Deed("best-word", 60, "QUIZ"), Deed("runs", [1, 2])]
    assert read_deeds(deeds, []).scope == {
        "wordsLongerThan4": 1.5,
        "bestWord": 60,
        "bestWordText": "QUIZ",
        "runs": [1, 2],
    }


def test_null_is_ignored_and_does_not_replace_an_earlier_value():
    assert read_deeds([Deed("a", 1), Deed("a", None), Deed("b", None)], []).scope == {"a": 1}


def test_the_later_of_two_values_wins_and_persists_if_either_did():
    deeds = read_deeds([Deed("a", 1, persist=True), Deed("a", 2)], [])
    assert (deeds.scope, deeds.persisted) == ({"a": 2}, {"a"})


def test_a_text_outlives_a_repeat_of_its_value_but_not_a_change():
    first = Deed("points", 5, "five")
    assert read_deeds([first, Deed("points", 5)], []).scope["pointsText"] == "five"
    assert read_deeds([first, Deed("points", 6)], []).scope == {"points": 6}


def test_points_time_and_hints_always_persist():
    deeds = [Deed(name, 1) for name in ("points", "time", "hints", "moves")]
    assert read_deeds(deeds, []).persisted == {"points", "time", "hints"}


def test_a_game_that_declares_deeds_persists_only_declared_and_standard_ones():
    deeds = [Deed(name, 1, persist=True) for name in ("frogs", "best-word", "toads")]
    result = read_deeds(deeds, declared({"id": "frogs"}))
    assert result.persisted == {"frogs", "bestWord"}
    assert result.undeclared == ("toads",)
    assert result.scope["toads"] == 1


@pytest.mark.parametrize(
    ("deed", "words"),
    [
        (Deed("points", "12"), "must be a number, not text"),
        (Deed("won", True, persist=True), "must be a number, not true or false"),
        (Deed("other", 10**400), "too large"),
        (Deed("frogs", 10.5), "above its declared maximum of 10"),
        (Deed("frogs", -1), "below its declared minimum of 0"),
        (Deed("frogs", [3]), "declared as a number, but is a list"),
    ],
)
def test_a_bad_value_is_refused_by_its_place(deed, words):
    declarations = declared({"id": "frogs", "min": 0, "max": 10}, {"id": "won", "type": "boolean"})
    with pytest.raises(DeedError, match=words) as refusal:
        read_deeds([Deed("time", 1), deed], declarations)
    assert refusal.value.field == "deeds[1].value"
