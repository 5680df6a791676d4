from typing import get_args

import msgspec
import pytest

from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.events import EventGame
from puzzlery._rules.content.sections import SECTIONS
from puzzlery._rules.content.structs import Augmentations, ChecklistItem
from puzzlery._rules.evaluation.deeds import PlayDeeds
from puzzlery._rules.evaluation.effects import Effects, Priors
from puzzlery._rules.evaluation.evaluate import evaluate

each_section = pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section.name)
each_form = pytest.mark.parametrize(
    "section", [each for each in SECTIONS if each.form], ids=lambda section: section.name
)


def spellings(struct):
    return [field.encode_name for field in msgspec.structs.fields(struct)]


def starter_config(section):
    starter = msgspec.json.encode(section.form.starter).replace(b"{game}", b"hunt")
    config = {section.name: [msgspec.json.decode(starter)]}
    if section.name == "userStatDisplays":  # The page fills these two in.
        config[section.name][0] |= {"displayID": 0, "userAggregateStatStableID": "total"}
        config["userAggregateStats"] = [{"stableID": "total", "deedID": "points"}]
    return config


def test_the_table_has_every_section_of_augmentations_in_order():
    lists = [name for name in spellings(Augmentations) if name != "forceGameSettings"]
    assert [section.name for section in SECTIONS] == lists


@each_section
def test_a_row_agrees_with_its_struct(section):
    annotated_tuple = get_args(section.declaration.type)[0]
    assert get_args(annotated_tuple)[0] is section.struct
    rule = ChecklistItem if section.name == "checklists" else section.struct
    assert set(section.expressions) == {name for name in spellings(rule) if name.endswith("Exp")}
    common = section.form.common if section.form else ()
    assert {*section.required, *common} <= set(spellings(section.struct))
    assert section.values in (None, *Effects.__struct_fields__)


def test_an_event_has_the_sections_that_the_table_allows_it():
    allowed = [each.name for each in SECTIONS if each.in_events]
    assert spellings(EventGame) == ["game", "variant", "forceGameSettings", *allowed]


@each_form
def test_a_new_entry_of_the_form_passes_the_checker(section):
    files = {"augmentations/hunt.json": msgspec.json.encode(starter_config(section))}
    assert check_content(files) == []


@each_form
def test_evaluation_knows_each_rule_by_the_id_that_the_table_gives_it(section):
    rules = msgspec.convert(starter_config(section), Augmentations)
    effects = evaluate(rules, PlayDeeds({}, frozenset(), ()), Priors())
    tried = {(each.section, each.stable_id) for each in [*effects.attempts, *effects.skips]}
    assert tried == {(each.name, rule.id) for each in SECTIONS for rule in each.rules(rules)}
