"""The word lists that puzzles have pinned, in the database and in memory."""

from collections.abc import Callable, Sequence

from puzzlery._base.db.pool import Connection, Database
from puzzlery._base.games import AnyGame, BrokenGameError, GameCode
from puzzlery._base.workers import Workers
from puzzlery._catalog.revisions.store import blob, store_blob
from puzzlery_games import BodyError, WordList, word_list
from puzzlery_games._caching import MB, Bounded
from puzzlery_games._stored_words import Blob, base_of, memory_of, read_difference, read_whole

CACHED_BYTES = 64 * MB


async def store_words(connection: Connection, blobs: Sequence[Blob]) -> bytes:
    """Returns the hash that a puzzle pins."""
    for digest, data in blobs:
        await store_blob(connection, data, digest)
    return blobs[-1].digest


def built_in_for(game: AnyGame, body: str) -> WordList:
    """The list that a puzzle's own was made from, as this release has it."""
    try:
        with GameCode(game, "word_list"):
            name = game.word_list(body)
            return word_list(name) if name else WordList()
    except (BodyError, BrokenGameError):  # It only saves memory, so a puzzle can do without it.
        return WordList()


class PinnedWords:
    def __init__(
        self, database: Database, workers: Workers, dropped: Callable[[bytes], None]
    ) -> None:
        """`dropped` is told when a list leaves the cache, so that nothing goes on holding it."""
        self._database = database
        self._workers = workers
        self._lists = Bounded[bytes, WordList](CACHED_BYTES, memory_of, dropped)

    async def get(self, digest: bytes, slug: str, game: AnyGame, body: str) -> WordList:
        if (words := self._lists.get(digest)) is not None:
            return words
        async with self._database.connection() as connection:
            data = await blob(connection, digest)
        run = self._workers.of_game(slug)
        if base := base_of(data):
            words = await run(read_difference, data, await self.get(base, slug, game, body))
        else:
            words = await run(lambda: read_whole(data, built_in_for(game, body)))
        return self._lists.setdefault(digest, words)
