"""Writing a batch's badges, news and progress through checklists."""

from collections.abc import Collection, Iterator

import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import Write
from puzzlery._play.commit.evaluated import Evaluated
from puzzlery._results.badges.awarding import Award, award
from puzzlery._results.checklists.store import ProgressKey, progress_of, write_progress
from puzzlery._results.news.writing import NewItem, NewsSource, items_of, news_writes
from puzzlery._rules.fold.checklists import Progress


async def announce(connection: Connection, plays: Collection[Evaluated]) -> list[Write]:
    """Leaves in each completion only the badges that are new to its player. Gives the news."""
    counted = [play for play in plays if play.puzzle.date]
    await _award_badges(connection, [play for play in counted if play.effects.badges])
    await _advance_checklists(
        connection, [p for p in plays if p.effects.steps and p.completion.kind != "staging"]
    )
    newsworthy = [play for play in counted if play.effects.stories or play.completion.notables]
    return list(news_writes([item for play in newsworthy for item in _news_of(play)]))


async def _award_badges(connection: Connection, plays: Collection[Evaluated]) -> None:
    awards = [
        Award(finish.play_id, finish.finished_at, finish.player_id, b.name, b.title, b.icon)
        for finish, badges in ((play.finish, play.effects.badges) for play in plays)
        for b in badges
    ]
    new = await award(connection, awards)
    for play in plays:
        badges = [each for each in play.effects.badges if (play.finish.play_id, each.name) in new]
        play.completion = msgspec.structs.replace(play.completion, notables=badges)


def _news_of(play: Evaluated) -> Iterator[NewItem]:
    finish, completion = play.finish, play.completion
    source = NewsSource(finish.play_id, finish.finished_at, finish.player_id, play.puzzle)
    return items_of(source, completion.kind, play.effects.stories, completion.notables)


async def _advance_checklists(connection: Connection, plays: Collection[Evaluated]) -> None:
    if not plays:
        return
    progress = await progress_of(connection, {play.finish.player_id for play in plays})
    changed = {}
    for play in plays:
        for checklist in play.rules.augmentations.checklists:
            key = ProgressKey(play.finish.player_id, play.puzzle.game, checklist.stable_id)
            before = progress.get(key, Progress())
            after = before.after(checklist, play.effects.steps[key.stable_id], finished=True)
            if after != before:
                progress[key] = changed[key] = after
    await write_progress(connection, changed)
