"""Writing a batch's badges, news and progress through checklists."""

from collections.abc import Collection, Iterator

import msgspec

from puzzlery._base.db.statements import Write
from puzzlery._play.commit.evaluated import Evaluated
from puzzlery._play.commit.preparing import Stored
from puzzlery._results.badges.awarding import Award, award_writes
from puzzlery._results.checklists.store import ProgressKey, progress_writes
from puzzlery._results.news.writing import NewItem, NewsSource, items_of, news_writes
from puzzlery._rules.fold.checklists import Progress


def announce(plays: Collection[Evaluated], stored: Stored) -> list[Write]:
    """Leaves in each completion only the badges that are new to its player."""
    counted = [play for play in plays if play.puzzle.date]
    awards = _award_badges([play for play in counted if play.effects.badges], stored.badges)
    stepping = [play for play in plays if play.effects.steps and play.completion.kind != "staging"]
    newsworthy = [play for play in counted if play.effects.stories or play.completion.notables]
    return [
        *award_writes(awards),
        *progress_writes(_advance_checklists(stepping, stored.progress)),
        *news_writes([item for play in newsworthy for item in _news_of(play)]),
    ]


def _award_badges(plays: Collection[Evaluated], held: set[tuple[int, str]]) -> list[Award]:
    awards = []
    for play in plays:
        finish = play.finish
        new = [each for each in play.effects.badges if (finish.player_id, each.name) not in held]
        held.update((finish.player_id, each.name) for each in new)
        play.completion = msgspec.structs.replace(play.completion, notables=new)
        source = finish.play_id, finish.finished_at, finish.player_id
        awards += [Award(*source, each.name, each.title, each.icon) for each in new]
    return awards


def _news_of(play: Evaluated) -> Iterator[NewItem]:
    finish, completion = play.finish, play.completion
    source = NewsSource(finish.play_id, finish.finished_at, finish.player_id, play.puzzle)
    return items_of(source, completion.kind, play.effects.stories, completion.notables)


def _advance_checklists(
    plays: Collection[Evaluated], progress: dict[ProgressKey, Progress]
) -> dict[ProgressKey, Progress]:
    changed = {}
    for play in plays:
        for checklist in play.rules.augmentations.checklists:
            key = ProgressKey(play.finish.player_id, play.puzzle.game, checklist.stable_id)
            before = progress.get(key, Progress())
            after = before.after(checklist, play.effects.steps[key.stable_id], finished=True)
            if after != before:
                progress[key] = changed[key] = after
    return changed
