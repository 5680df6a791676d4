"""What a designer knows news rules, badges, site stats and checklist steps by."""

from puzzlery._rules.content.structs import Augmentations, Checklist
from puzzlery._rules.evaluation.recognition import notable_badge

# A section, and the id that skips go by in it.
Key = tuple[str, str]


def step_title(checklist: Checklist, place: int) -> str:
    """`place` counts from 1."""
    return checklist.items[place - 1].title or f"Step {place} of {checklist.stable_id}"


def titles_in(rules: Augmentations) -> dict[Key, str]:
    return {
        **{("news", r.stable_id): r.display_name or r.stable_id for r in rules.news},
        **{
            ("completionNotables", notable.notable_name): notable_badge(notable).title
            for notable in rules.completion_notables
        },
        **{
            ("achievements", a.stable_id): a.name for a in rules.achievements if a.status != "draft"
        },
        **{("siteStats", s.stable_id): s.display_name or s.stable_id for s in rules.site_stats},
        **{
            ("checklists", f"{checklist.stable_id}/{place}"): step_title(checklist, place)
            for checklist in rules.checklists
            for place in range(1, len(checklist.items) + 1)
        },
    }
