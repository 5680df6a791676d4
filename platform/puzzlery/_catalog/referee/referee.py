"""Opened puzzles, parsed once, and the positions of their plays."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from puzzlery._base.db.batching import Batcher
from puzzlery._base.db.pool import Database
from puzzlery._base.errors import ConflictError
from puzzlery._base.games import AnyGame
from puzzlery._base.workers import Workers
from puzzlery._catalog.dictionaries.lists import Dictionaries
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._catalog.referee import store
from puzzlery._catalog.referee.replay import Position, StoredMove
from puzzlery._catalog.revisions.store import blob, store_blob
from puzzlery._rules.games.bodies import current_words
from puzzlery_games import BodyError, WordList

K = TypeVar("K")
V = TypeVar("V")

_CACHED_PUZZLES = 256
_CACHED_WORD_LISTS = 6


@dataclass(frozen=True, slots=True)
class Opened:
    """A puzzle with the rules that it pinned."""

    game: AnyGame
    puzzle: Any
    list_name: str | None
    thumbnail: tuple[str, ...]
    is_quick: bool


class Referee:
    def __init__(
        self, database: Database, workers: Workers, dictionaries: Dictionaries, secret: bytes
    ) -> None:
        self.dictionaries = dictionaries
        self._database = database
        self._workers = workers
        self._secret = secret
        self._batched = Batcher(self)
        self._opened: dict[int, Opened] = {}
        self._word_lists: dict[bytes, WordList] = {}

    def random(self, *purpose: object) -> Random:
        """The same on every server of this site, and unlike any other site's."""
        return Random(hmac.digest(self._secret, "/".join(map(str, purpose)).encode(), "sha256"))

    async def open(self, game: AnyGame, puzzle: Puzzle) -> Opened:
        """Pins the puzzle's rules version and word list, unless they are already."""
        if opened := self._opened.get(puzzle.id):
            return opened
        # As a day opens everyone asks at once, and the puzzle should be parsed only once.
        return await self._batched(Referee._open, (game, puzzle), group=puzzle.id)

    async def _open(self, asked: Sequence[tuple[AnyGame, Puzzle]]) -> list[Opened]:
        game, puzzle = asked[0]
        return [self._opened.get(puzzle.id) or await self._parse(game, puzzle)] * len(asked)

    async def _parse(self, game: AnyGame, puzzle: Puzzle) -> Opened:
        if puzzle.is_placeholder:
            raise ConflictError(f"Puzzle {puzzle.id} only holds imported history.", field="id")
        try:
            body, version, words = await self._pinned(game, puzzle)
            rules = game.with_rules(version)
            parsed = await self._workers.slow(rules.parse, body, words)
            thumbnail = tuple(await self._workers.quick(rules.thumbnail, parsed))
            is_quick = await self._workers.slow(rules.is_quick, parsed)
            opened = Opened(rules, parsed, rules.word_list(body), thumbnail, is_quick)
        except BodyError as error:
            raise ConflictError(f"Puzzle {puzzle.id} cannot be played: {error}") from None
        return _remember(self._opened, puzzle.id, opened, _CACHED_PUZZLES)

    async def replay(
        self, opened: Opened, play_id: int, moves: Sequence[StoredMove], *, is_match: bool = False
    ) -> Position:
        return await self._workers.quick(
            lambda: self.position(opened, play_id, moves, is_match=is_match)
        )

    def position(
        self, opened: Opened, play_id: int, moves: Sequence[StoredMove], *, is_match: bool
    ) -> Position:
        """It runs the game's code, so call it in a worker."""
        random = self.random("play", play_id)
        return Position.replay(opened.game, opened.puzzle, random, moves, is_match)

    async def _pinned(self, game: AnyGame, puzzle: Puzzle) -> tuple[str, int, WordList]:
        async with self._database.connection() as connection:
            frozen = await store.frozen(connection, puzzle.id)
        if frozen.rules_version is None:
            lists = await self.dictionaries.current()
            words = await self._workers.slow(current_words, game, frozen.body, lists)
            async with self._database.connection() as connection:
                digest = await store_blob(connection, words.data)
                frozen = await store.pin(connection, puzzle.id, game.rules_version, digest)
            _remember(self._word_lists, digest, words, _CACHED_WORD_LISTS)
        body, version, pinned_hash, added_words = frozen
        assert version is not None
        assert pinned_hash is not None
        if (pinned := self._word_lists.get(pinned_hash)) is None:
            async with self._database.connection() as connection:
                pinned = WordList(await blob(connection, pinned_hash))
            pinned = _remember(self._word_lists, pinned_hash, pinned, _CACHED_WORD_LISTS)
        if added_words:
            pinned = await self._workers.slow(pinned.allowing, added_words)
        return body, version, pinned


def _remember(cache: dict[K, V], key: K, value: V, most: int) -> V:
    kept = cache.setdefault(key, value)
    if len(cache) > most:
        del cache[next(iter(cache))]
    return kept
