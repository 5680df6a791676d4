"""Opened puzzles, parsed once, and the positions of their plays."""

import hmac
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, TypeVar

import msgspec

from puzzlery._base.db.batching import Batcher
from puzzlery._base.db.pool import Connection, Database
from puzzlery._base.errors import ConflictError, InvalidError
from puzzlery._base.games import AnyGame, BrokenGameError, GameCode, refereed, slug_of
from puzzlery._base.processes import Processes
from puzzlery._base.workers import Workers
from puzzlery._catalog.dictionaries.lists import Dictionaries
from puzzlery._catalog.plays.store import StoredPlay, practice_play
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._catalog.referee import store
from puzzlery._catalog.referee.pinning import to_pin
from puzzlery._catalog.referee.snapshots import Progress, Snapshot, Snapshots, first_to_read
from puzzlery._catalog.revisions.store import Revisions, blob, store_blob
from puzzlery._rules.content.content import Content, declared_in_code
from puzzlery._rules.games.replay import Position, StoredMove, plain
from puzzlery._rules.games.settings import Values, filter_of, has_settings
from puzzlery._rules.games.thinking import Source, parsed, reply_to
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
    # Where refused words are reported. None under a filter, which refuses real words on purpose.
    list_name: str | None
    thumbnail: tuple[str, ...]
    is_quick: bool
    settings: Values
    # Only if the game thinks hard, and so in a worker process.
    source: Source | None


def game_of(puzzle: Puzzle) -> AnyGame | None:
    """None if its game reports its own deeds. Raises BrokenGameError if its code is missing."""
    return refereed(puzzle.game, expected=True) if puzzle.is_refereed else None


class Referee:
    def __init__(
        self,
        database: Database,
        workers: Workers,
        dictionaries: Dictionaries,
        revisions: Revisions,
        secret: bytes,
    ) -> None:
        self.dictionaries = dictionaries
        self.snapshots = Snapshots()
        self.processes = Processes()
        self._database = database
        self._workers = workers
        self._revisions = revisions
        self._keyed = hmac.new(secret, digestmod="sha256")
        self._batched = Batcher(self)
        self._opened: dict[int, Opened] = {}
        self._word_lists: dict[bytes, WordList] = {}

    def random(self, *purpose: object) -> Random:
        """The same on every server of this site, and unlike any other site's."""
        seed = self._keyed.copy()  # Far quicker than setting up a new one.
        seed.update("/".join(map(str, purpose)).encode())
        return Random(seed.digest())

    async def game(self, content: Content, slug: str) -> AnyGame | None:
        """As `game_of`, where there is no puzzle yet. An installed game is remembered."""
        async with self._database.connection() as connection:
            await store.remember_refereed(connection, [slug])
            expected = await store.is_refereed(connection, slug)
        if not (expected or content.has_code(slug)):
            return None
        declared_in_code(slug)
        return refereed(slug, expected=expected)

    def is_open(self, puzzle: Puzzle) -> bool:
        """Whether `open` would answer at once."""
        return puzzle.id in self._opened

    async def open(self, game: AnyGame, puzzle: Puzzle) -> Opened:
        """Pins the puzzle's rules version, settings and word list, unless they are already."""
        if opened := self._opened.pop(puzzle.id, None):
            self._opened[puzzle.id] = opened  # Last in order, so it is the last to be dropped.
            return opened
        # As a day opens everyone asks at once, and the puzzle should be parsed only once.
        return await self._batched(Referee._open, (game, puzzle), group=puzzle.id)

    async def _open(self, asked: Sequence[tuple[AnyGame, Puzzle]]) -> list[Opened]:
        game, puzzle = asked[0]
        return [self._opened.get(puzzle.id) or await self._parse(game, puzzle)] * len(asked)

    async def _parse(self, game: AnyGame, puzzle: Puzzle) -> Opened:
        if puzzle.is_placeholder:
            raise ConflictError(f"Puzzle {puzzle.id} only holds imported history.", field="id")
        declared_in_code(puzzle.game)
        try:
            frozen, words = await self._pinned(game, puzzle)
            opened = await self._workers.of_game(puzzle.game)(_opened, game, frozen, words)
        except BodyError as error:
            cause = f"Puzzle {puzzle.id} cannot be played: {error}"
            raise BrokenGameError(puzzle.game, "parse", cause) from None
        if len(self._opened) >= _CACHED_PUZZLES:
            # Its snapshots would keep the dropped puzzle in memory, with its word list.
            self.snapshots.forget_puzzle(next(iter(self._opened)))
        return _remember(self._opened, puzzle.id, opened, _CACHED_PUZZLES)

    async def progress(self, connection: Connection, play: StoredPlay) -> Progress:
        snapshot = self.snapshots.get(play.id)
        moves = await store.moves_of(connection, play.id, first_to_read(snapshot))
        if (progress := Progress(moves, snapshot)).is_sound(play.puzzle_id):
            return progress
        self.snapshots.forget(play.id)
        return Progress(await store.moves_of(connection, play.id))

    async def current(self, opened: Opened, play: StoredPlay, progress: Progress) -> Position:
        position = await self._workers.quick(
            lambda: self.position(opened, play.id, progress, is_match=play.is_match)
        )
        if progress.moves:
            self.keep(Snapshot(play.puzzle_id, progress.moves[-1], position))
        return position

    def keep(self, snapshot: Snapshot) -> None:
        """Only once its last move is stored."""
        if opened := self._opened.get(snapshot.puzzle_id):
            self.snapshots.keep(snapshot, is_quick=opened.is_quick)

    async def replay(
        self, opened: Opened, play_id: int, moves: Sequence[StoredMove], *, is_match: bool = False
    ) -> Position:
        """From the first move, with no snapshot."""
        return await self._workers.quick(
            lambda: self.position(opened, play_id, Progress(list(moves)), is_match=is_match)
        )

    def position(
        self, opened: Opened, play_id: int, progress: Progress, *, is_match: bool
    ) -> Position:
        """It runs the game's code, so call it in a worker."""
        try:
            if progress.snapshot:
                return progress.snapshot.position.after_all(progress.to_replay)
            random = self.random("play", play_id)
            return Position.replay(opened.game, opened.puzzle, random, progress.moves, is_match)
        except InvalidError as error:
            cause = f"It now refuses a move that it accepted in play {play_id}: {error}"
            raise BrokenGameError(slug_of(opened.game), "apply", cause) from None

    async def think(
        self, source: Source, play: StoredPlay, move: StoredMove
    ) -> Mapping[str, Any] | None:
        """The reply to a move that is not stored yet. Daily plays get theirs first."""
        async with self._database.connection() as connection:
            moves = [*(await store.moves_of(connection, play.id))[: move.number], move]
        random = self.random("play", play.id)
        return await self.processes(reply_to, source, random, moves, urgent=play.kind == "daily")

    async def _pinned(self, game: AnyGame, puzzle: Puzzle) -> tuple[store.Frozen, WordList]:
        async with self._database.connection() as connection:
            frozen = await store.frozen(connection, puzzle.id)
        if frozen.rules_version is None:
            lists = await self.dictionaries.current()
            wanted = await self._wanted_settings(puzzle) if has_settings(game) else {}
            settings, words = await self._workers.of_game(puzzle.game)(
                partial(to_pin, wanted=wanted, earlier=frozen.settings),
                game,
                puzzle,
                frozen.body,
                lists,
            )
            async with self._database.connection() as connection:
                digest = await store_blob(connection, words.data)
                frozen = await store.pin(
                    connection, puzzle.id, game.rules_version, digest, settings
                )
            _remember(self._word_lists, digest, words, _CACHED_WORD_LISTS)
        pinned_hash = frozen.words_hash
        assert pinned_hash is not None
        if (pinned := self._word_lists.get(pinned_hash)) is None:
            async with self._database.connection() as connection:
                pinned = WordList(await blob(connection, pinned_hash))
            pinned = _remember(self._word_lists, pinned_hash, pinned, _CACHED_WORD_LISTS)
        if frozen.added_words:
            pinned = await self._workers.slow(pinned.allowing, frozen.added_words)
        return frozen, pinned

    async def _wanted_settings(self, puzzle: Puzzle) -> Values:
        async with self._database.connection() as connection:
            play = None if puzzle.date else await practice_play(connection, puzzle.id)
            revision = await self._revisions.for_play(connection, play.kind if play else None)
        return revision.content.settings_of(puzzle.game, puzzle.front_matter, puzzle.date)


def _opened(game: AnyGame, frozen: store.Frozen, words: WordList) -> Opened:
    body, version = frozen.body, frozen.rules_version
    assert version is not None
    rules, puzzle = parsed(game, version, frozen.settings, body, words)
    with GameCode(game, "thumbnail"):
        thumbnail = msgspec.convert(tuple(rules.thumbnail(puzzle)), tuple[str, ...])
    with GameCode(game, "is_quick"):
        is_quick = rules.is_quick(puzzle)
    with GameCode(game, "thinks_hard"):
        thinks_hard = rules.thinks_hard(puzzle)
    with GameCode(game, "word_list"):
        list_name = None if filter_of(rules) else rules.word_list(body)
    # A trial start, so that a puzzle which nobody could begin is not offered.
    with GameCode(game, "view"):
        plain(Position.replay(rules, puzzle, Random(0), []).view())
    source = None
    if thinks_hard:
        settings, added = msgspec.json.encode(frozen.settings), tuple(frozen.added_words)
        source = Source(slug_of(game), version, body, settings, words.data, added)
    return Opened(rules, puzzle, list_name, thumbnail, is_quick, frozen.settings, source)


def _remember(cache: dict[K, V], key: K, value: V, most: int) -> V:
    kept = cache.setdefault(key, value)
    if len(cache) > most:
        del cache[next(iter(cache))]
    return kept
