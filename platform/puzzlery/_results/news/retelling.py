"""News is stored in English. This gives it the languages that its rule has now."""

from puzzlery._base.formats import read_again
from puzzlery._base.languages import refreshed, reworded
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._results.news.store import Stored
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.offerings import with_every_event
from puzzlery._rules.evaluation.recognition import badges_in


def retold_news(item: Stored, content: Content, puzzle: Puzzle) -> Stored:
    """An item whose rule has since been reworded or removed stays as it was told."""
    rules = with_every_event(content, puzzle.game, puzzle.front_matter).augmentations
    if item.kind == "badge" and (badge := badges_in(puzzle.game, rules).get(item.stable_id)):
        text = reworded(badge.title, lambda title: f"{badge.icon} {title}" if badge.icon else title)
        return item._replace(
            title=refreshed(item.title, badge.title),
            text=refreshed(item.text, text),
            guarded_text=item.guarded_text and refreshed(item.guarded_text, text),
        )
    for rule in rules.news if item.kind == "play" else ():
        if rule.stable_id == item.stable_id:
            value, guarded = item.value or 0, item.guarded_text
            return item._replace(
                title=refreshed(item.title, rule.display_name),
                text=read_again(item.text, rule.format_string, value),
                guarded_text=guarded and read_again(guarded, rule.format_string, value),
            )
    return item
