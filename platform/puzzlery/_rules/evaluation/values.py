"""The results of the sections that make one number for each entry, for `try` to show."""

from puzzlery._base.wire.completions import Completion
from puzzlery._rules.content.sections import IN_DISPLAY_ORDER, Section
from puzzlery._rules.evaluation.effects import Effects, Stats


def values_by_section(effects: Effects) -> dict[Section, Stats]:
    return {each: getattr(effects, each.values) for each in IN_DISPLAY_ORDER if each.values}


def values_beyond_completion(effects: Effects) -> dict[Section, Stats]:
    """Those that are not already in the reply that a player gets."""
    return {
        section: values
        for section, values in values_by_section(effects).items()
        if section.values not in Completion.__struct_fields__
    }
