"""A player's checklists, as a play shows and advances them."""

from collections.abc import Mapping, Sequence

from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import write
from puzzlery._base.wire.checklists import Checklist, ChecklistStep
from puzzlery._catalog.players.store import lock_players
from puzzlery._catalog.plays.store import StoredPlay
from puzzlery._results.checklists import store
from puzzlery._results.checklists.store import ProgressKey
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.content.structs import Checklist as ChecklistConfig
from puzzlery._rules.fold.checklists import Progress


async def unfinished(connection: Connection, rules: Resolved, play: StoredPlay) -> list[Checklist]:
    """In staging, a newcomer's."""
    if not rules.augmentations.checklists or play.is_shared or play.receipt:
        return []
    progress = await _progress(connection, rules, play)
    return [_shown(each, progress[each], 0) for each in progress]


async def advance(
    connection: Connection, rules: Resolved, play: StoredPlay, steps: Mapping[str, Sequence[int]]
) -> list[Checklist]:
    """In a transaction, for a play in progress. One that this finishes is still listed."""
    await lock_players(connection, [play.player_id])
    shown, changed = [], {}
    for checklist, before in (await _progress(connection, rules, play)).items():
        counts = steps[checklist.stable_id]
        after = before.after(checklist, counts, finished=False)
        if after != before and play.kind != "staging":
            changed[ProgressKey(play.player_id, rules.game, checklist.stable_id)] = after
        is_live = after.step < len(counts) and checklist.items[after.step].live_update
        shown.append(_shown(checklist, after, counts[after.step] if is_live else 0))
    await write(connection, store.progress_writes(changed))
    return shown


async def dismiss(connection: Connection, key: ProgressKey) -> None:
    await lock_players(connection, [key.player_id])
    before = (await store.reading_progress([key.player_id]).on(connection)).get(key, Progress())
    await write(connection, store.progress_writes({key: before._replace(dismissed=True)}))


async def _progress(
    connection: Connection, rules: Resolved, play: StoredPlay
) -> dict[ChecklistConfig, Progress]:
    stored = {}
    if play.kind != "staging":
        found = await store.reading_progress([play.player_id]).on(connection)
        stored = {key.stable_id: each for key, each in found.items() if key.game == rules.game}
    progress = {c: stored.get(c.stable_id, Progress()) for c in rules.augmentations.checklists}
    return {c: at for c, at in progress.items() if not at.dismissed and at.step < len(c.items)}


def _shown(checklist: ChecklistConfig, progress: Progress, live: int) -> Checklist:
    steps = [
        ChecklistStep(item.title, item.subtitle, item.expand_md, item.target_count)
        for item in checklist.items
    ]
    count = progress.banked + live
    return Checklist(checklist.stable_id, checklist.title, steps, progress.step, count)
