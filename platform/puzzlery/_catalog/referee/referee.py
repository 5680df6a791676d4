"""Opened puzzles, parsed once, and the positions of their plays."""

import hmac
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import msgspec

from puzzlery._base.db.batching import Batcher
from puzzlery._base.db.pool import Connection, Database
from puzzlery._base.errors import ConflictError, InvalidError
from puzzlery._base.games import AnyGame, BrokenGameError, GameCode, refereed, slug_of
from puzzlery._base.processes import Processes
from puzzlery._base.workers import Workers
from puzzlery._catalog.dictionaries.lists import Dictionaries, Edition
from puzzlery._catalog.plays.store import StoredPlay, practice_play
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._catalog.referee import store
from puzzlery._catalog.referee.pinned_words import PinnedWords, store_words
from puzzlery._catalog.referee.pinning import to_pin
from puzzlery._catalog.referee.snapshots import (
    Progress,
    Snapshot,
    Snapshots,
    before_first_move,
    first_to_read,
)
from puzzlery._catalog.revisions.store import Revisions
from puzzlery._rules.content.content import Content, declared_in_code
from puzzlery._rules.content.structs import ScheduleRule
from puzzlery._rules.games.generating import Generated, generate_by_slug
from puzzlery._rules.games.replay import Position, StoredMove, plain
from puzzlery._rules.games.settings import Values, configured, filter_of, has_settings
from puzzlery_games import BodyError, WordList
from puzzlery_games._caching import MB, Bounded, size_of

CACHED_PUZZLE_BYTES = 32 * MB
_MOST_REPLAYED_IN_PLACE = 30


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
    # Its computer replies in a worker process.
    thinks_hard: bool
    words_hash: bytes | None
    # In bytes of memory, without the word list: the puzzle, and the first state of a play.
    size: int
    state_size: int
    # Where every play begins, if they all begin alike.
    start: Position | None

    def needs_no_thread(self, progress: Progress) -> bool:
        """Handing a quick game's few moves to a thread would cost a third of the request."""
        return self.is_quick and len(progress.to_replay) <= _MOST_REPLAYED_IN_PLACE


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
        # A snapshot holds its puzzle, and a puzzle its word list. So each is dropped with what it
        # holds, or the bounds would mean nothing.
        self._opened = Bounded[int, Opened](
            CACHED_PUZZLE_BYTES, lambda opened: opened.size, self.snapshots.forget_puzzle
        )
        self._words = PinnedWords(database, workers, self._forget_puzzles_with)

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
        declared_in_code(puzzle.game)
        try:
            frozen, words = await self._pinned(game, puzzle)
            opened = await self._workers.of_game(puzzle.game)(_opened, game, frozen, words)
        except BodyError as error:
            cause = f"Puzzle {puzzle.id} cannot be played: {error}"
            raise BrokenGameError(puzzle.game, "parse", cause) from None
        return self._opened.setdefault(puzzle.id, opened)

    def _forget_puzzles_with(self, words_hash: bytes) -> None:
        for puzzle_id, opened in list(self._opened.items()):
            if opened.words_hash == words_hash:
                del self._opened[puzzle_id]
                self.snapshots.forget_puzzle(puzzle_id)

    async def progress(self, connection: Connection, play: StoredPlay) -> Progress:
        snapshot = self.snapshots.get(play.id)
        moves = await store.moves_of(connection, play.id, first_to_read(snapshot))
        if (progress := Progress(moves, snapshot)).is_sound(play.puzzle_id):
            return progress
        self.snapshots.forget(play.id)
        return Progress(await store.moves_of(connection, play.id))

    async def current(self, opened: Opened, play: StoredPlay, progress: Progress) -> Position:
        replay = partial(self.position, opened, play.id, progress, is_match=play.is_match)
        position = (
            replay() if opened.needs_no_thread(progress) else await self._workers.quick(replay)
        )
        last = progress.moves[-1] if progress.moves else before_first_move(play.id)
        self.keep(play, last, position, is_over=play.receipt is not None)
        return position

    def keep(
        self, play: StoredPlay, last: StoredMove, position: Position, *, is_over: bool
    ) -> None:
        """Only once that move is stored."""
        if (opened := self._opened.get(play.puzzle_id)) is None:
            return
        # A move that is judged from memory may have to be judged again, so it must be cheap.
        is_cheap = opened.is_quick or not position.has_computer
        is_usual = is_cheap and not (is_over or play.is_shared or play.is_paused)
        usual = play if is_usual else None
        snapshot = Snapshot(play.puzzle_id, last, position, opened.is_quick, usual)
        self.snapshots.keep(snapshot, opened.state_size)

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
            if opened.start and not is_match:
                return opened.start.after_all(progress.moves)
            random = self.random("play", play_id)
            return Position.replay(opened.game, opened.puzzle, random, progress.moves, is_match)
        except InvalidError as error:
            cause = f"It now refuses a move that it accepted in play {play_id}: {error}"
            raise BrokenGameError(slug_of(opened.game), "apply", cause) from None

    async def think(
        self, slug: str, play: StoredPlay, position: Position
    ) -> Mapping[str, Any] | None:
        """The computer's reply, from a worker process. Daily plays get theirs first."""
        with GameCode(position.game, "think"):  # Its state may not be picklable.
            return await self.processes(slug, position.think, urgent=play.kind == "daily")

    async def generate(
        self,
        slug: str,
        rule: ScheduleRule,
        random: Random,
        used: Sequence[str],
        lists: Edition,
        settings: Values | None = None,
        *,
        is_daily: bool = False,
        seconds: float | None = None,
    ) -> Generated:
        """A new puzzle, from a worker process. Raises NoPuzzleError, or another BrokenGameError.

        Give `seconds` if the generator may take longer than a request can wait.
        """
        order = (slug, rule, random, used, lists, settings)
        try:
            return await self.processes(
                slug, generate_by_slug, *order, urgent=is_daily, seconds=seconds
            )
        except TimeoutError as error:
            raise BrokenGameError(slug, "generate", str(error)) from None

    async def _pinned(self, game: AnyGame, puzzle: Puzzle) -> tuple[store.Frozen, WordList]:
        async with self._database.connection() as connection:
            frozen = await store.frozen(connection, puzzle.id)
        if frozen.rules_version is None:
            lists = await self.dictionaries.current()
            wanted = await self._wanted_settings(puzzle) if has_settings(game) else {}
            settings, blobs = await self._workers.of_game(puzzle.game)(
                partial(to_pin, wanted=wanted, earlier=frozen.settings),
                game,
                puzzle,
                frozen.body,
                lists,
            )
            async with self._database.connection() as connection:
                digest = await store_words(connection, blobs)
                frozen = await store.pin(
                    connection, puzzle.id, game.rules_version, digest, settings
                )
        assert frozen.words_hash is not None
        pinned = await self._words.get(frozen.words_hash, puzzle.game, game, frozen.body)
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
    with GameCode(game, "with_rules"):
        rules = configured(game.with_rules(version), frozen.settings)
    with GameCode(game, "parse"):
        puzzle = rules.parse(body, words)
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
        start = Position.replay(rules, puzzle, Random(0), [])
        plain(start.view())
    return Opened(
        rules,
        puzzle,
        list_name,
        thumbnail,
        is_quick,
        frozen.settings,
        thinks_hard,
        frozen.words_hash,
        size_of((rules, puzzle, thumbnail, frozen)),
        size_of(start, without=(rules, puzzle)),
        start if rules._starts_alike else None,
    )
