"""Merging a guest into another player. Where both played a puzzle, the earlier start counts."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players.store import lock_players
from puzzlery._catalog.puzzles.store import Puzzle, puzzles_by_id
from puzzlery._features.accounts import player_data
from puzzlery._features.accounts.merged_stats import PastPlay, Side, merged_record
from puzzlery._features.clubs.membership import inherit_clubs
from puzzlery._features.site import Site
from puzzlery._history.replaying import replayed_deeds
from puzzlery._history.reposting import Finished, finished_by, posts_of
from puzzlery._results.leaderboards.rebuilding import post_again, remove_entries
from puzzlery._results.stats.store import Ledger, records_of
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.fold.records import Record, RecordKey


@dataclass
class Merge:
    site: Site
    guest_id: int
    player_id: int
    _replayed: dict[int, dict[str, Any]] = field(default_factory=dict)

    @property
    def both(self) -> tuple[int, int]:
        return self.guest_id, self.player_id

    @classmethod
    async def prepare(cls, site: Site, guest_id: int, player_id: int) -> Self:
        """Replays for wiped deeds, which is too slow to do under a lock.

        A play that finishes between this and `run` still has all of its deeds.
        """
        merge = cls(site, guest_id, player_id)
        async with site.database.snapshot() as connection:
            _, dropped = await merge._choose_plays(connection)
            finished = await finished_by(connection, merge.both)
            wiped = [play for play in merge._to_recount(finished, dropped) if not play.transient]
            puzzles = await puzzles_by_id(connection, {play.puzzle_id for play in wiped})
        for play in wiped:
            merge._replayed[play.play_id] = await replayed_deeds(
                site, play.play_id, puzzles[play.puzzle_id]
            )
        return merge

    async def run(self, connection: Connection) -> None:
        was_out_of_view = (await lock_players(connection, self.both))[self.player_id]
        if not await player_data.is_guest(connection, self.guest_id):
            return
        moved, dropped = await self._choose_plays(connection)
        finished = await finished_by(connection, self.both)
        if moved or dropped:
            await player_data.note_merge(connection, *self.both)
        await player_data.disown_plays(connection, dropped)
        await player_data.give_plays(connection, moved, self.player_id)
        await self._merge_stats(connection, self._to_recount(finished, dropped), dropped)
        scores = any(play.posted and play.play_id in moved for play in finished)
        await player_data.inherit(connection, *self.both, scores=scores)
        await inherit_clubs(connection, *self.both)
        await player_data.erase(connection, self.guest_id)

        out_of_view = (await lock_players(connection, [self.player_id]))[self.player_id]
        changed = moved | dropped
        board_ids = {
            post.board_id
            for play in finished
            if play.play_id in changed or out_of_view != was_out_of_view
            for post in posts_of(play)
        }
        posts = [
            post for play in finished if play.play_id not in dropped for post in posts_of(play)
        ]
        boards = await remove_entries(connection, self.both, board_ids)
        await post_again(connection, self.player_id, boards, posts, hidden=out_of_view)

    async def _choose_plays(self, connection: Connection) -> tuple[set[int], set[int]]:
        """The guest's plays that move, and the later starts of either, which stop counting."""
        moved, dropped, begun = set(), set(), set()
        for play in await player_data.starts_of(connection, self.both):
            if play.is_ranked and play.puzzle_id in begun:
                dropped.add(play.id)
            elif play.player_id == self.guest_id:
                moved.add(play.id)
            if play.is_ranked:
                begun.add(play.puzzle_id)
        return moved, dropped

    def _to_recount(self, finished: Sequence[Finished], dropped: Collection[int]) -> list[Finished]:
        """The player's own history is read again only in a game where it loses a play."""
        own = [play for play in finished if play.player_id == self.player_id]
        games = {play.game for play in own if play.play_id in dropped}
        return [play for play in finished if play.player_id == self.guest_id or play.game in games]

    async def _merge_stats(
        self, connection: Connection, finished: Sequence[Finished], dropped: Collection[int]
    ) -> None:
        puzzles = await puzzles_by_id(connection, {play.puzzle_id for play in finished})
        plays: dict[tuple[int, RecordKey], list[PastPlay]] = defaultdict(list)
        for play in finished:
            rules = await counted_under(self.site, connection, play, puzzles[play.puzzle_id])
            deeds = (play.transient or self._replayed.get(play.play_id, {})) | play.persisted
            plays[play.player_id, RecordKey.of(rules)].append(
                PastPlay(
                    rules.augmentations,
                    deeds,
                    play.solved,
                    play.play_id not in dropped,
                    play.event_values,
                )
            )
        records = await records_of(connection, self.both)
        others = {
            key.symbol: record.stats for id_ in self.both for key, record in records[id_].items()
        }
        merged = {}
        for key in {key for _, key in plays}:
            guest, own = (
                Side(records[id_].get(key, Record()), plays[id_, key]) for id_ in self.both
            )
            merged[key] = merged_record(key, own, guest, others)
        await Ledger({}, {self.player_id: merged}).write(connection)


async def counted_under(
    site: Site, connection: Connection, play: Finished, puzzle: Puzzle
) -> Resolved:
    """The rules that it finished under, but for the player stats that were backfilled since."""

    async def rules_of(revision_id: int) -> Resolved:
        revision = await site.revisions.get(connection, revision_id)
        return revision.content.resolve(play.game, puzzle.front_matter)

    rules = await rules_of(play.revision_id)
    stats = rules.augmentations.user_aggregate_stats
    for stable_id, revision_id in (play.backfilled or {}).items():
        newer = (await rules_of(revision_id)).augmentations.user_aggregate_stats
        stats = (
            *(stat for stat in stats if stat.stable_id != stable_id),
            *(stat for stat in newer if stat.stable_id == stable_id),
        )
    augmentations = msgspec.structs.replace(rules.augmentations, user_aggregate_stats=stats)
    return msgspec.structs.replace(rules, augmentations=augmentations)
