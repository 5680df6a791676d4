"""What the studio's pages call sections and their rules."""

from puzzlery._base.web.templates import templates
from puzzlery._rules.content.sections import IN_DISPLAY_ORDER, SECTIONS
from puzzlery._rules.content.structs import Augmentations

# A section's name, and a rule's id in it.
Key = tuple[str, str]

# A global, because the macros that show a section's label are imported without a page's values.
templates.globals["section_labels"] = {section.name: section.label for section in SECTIONS}


def titles_in(augmentations: Augmentations) -> dict[Key, str]:
    return {
        (section.name, rule.id): rule.title
        for section in IN_DISPLAY_ORDER
        for rule in section.rules(augmentations)
    }
