"""Checking that a refereed play's moves lead to what was recorded of it."""

import hmac
from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from asyncpg import Record

from puzzlery._base.errors import PuzzleryError
from puzzlery._base.games import AnyGame, BrokenGameError, GameCode, has_code, working
from puzzlery._catalog.referee.pinned_words import built_in_for
from puzzlery._features.verify import store
from puzzlery._features.verify.findings import Audit, Cause, same
from puzzlery._features.verify.history import History, Play, Unopened
from puzzlery._features.verify.store import Span
from puzzlery._rules.evaluation.deeds import read_deeds
from puzzlery._rules.games.replay import Position, StoredMove, UnknownWordError, deeds_of
from puzzlery._rules.games.settings import configured
from puzzlery_games import BodyError, WordList
from puzzlery_games._stored_words import base_of, read_difference, read_whole

_Opened = tuple[AnyGame, Any]


class Ending(NamedTuple):
    """Where a play's moves lead."""

    solved: bool
    deeds: dict[str, Any]


class Replays(NamedTuple):
    audit: Audit
    # By completion, for each that has moves. None if the audit says why there is no ending.
    endings: dict[int, Ending | None]


async def replay_finished(history: History, completions: Span) -> Replays:
    audit = Audit()
    replayer = _Replayer(history, await history.snapshot.secret(), audit)
    rows = history.snapshot.rows_in(completions, store.FINISHED)
    return Replays(
        audit, {row["id"]: await replayer.ending(row) async for row in rows if row["moves"]}
    )


async def replay_unfinished(history: History, plays: Span) -> Audit:
    """The last move commits with the completion, or not at all."""
    audit = Audit()
    replayer = _Replayer(history, await history.snapshot.secret(), audit)
    async for row in history.snapshot.rows_in(plays, store.UNFINISHED):
        if replayed := await replayer.replay(row, "moves"):
            stored = "a last move but no completion" if replayed.ending else "in play"
            audit.compare("replays", "moves", f"play {row['play_id']}", stored, "in play")
    return audit


async def check_ending(
    audit: Audit, history: History, play: Play, endings: Mapping[int, Ending | None]
) -> dict[str, Any]:
    """Returns the wiped deeds that the replay gives back."""
    row, game = play.row, play.puzzle.game
    if row["id"] not in endings:
        is_refereed = has_code(game, opted_in=play.puzzle.refereed)
        if is_refereed and row["imported"]:
            audit.pass_over("replays", game, str(play), Cause.IMPORTED)
        elif is_refereed:
            audit.differ("replays", f"moves of {play}", None, "moves to its end")
        return {}
    if (ending := endings[row["id"]]) is None:
        return {}
    scope = {"pauses": row["pauses"], "pausedTime": row["paused_seconds"]} | ending.deeds
    revision = await history.revision(row["revision_id"])
    names = (scope.keys() | play.deeds.keys()) - play.gone
    names -= {*revision.no_events, *play.receipt.event_values}
    # Release 0.1 had no pauses, and its built-in games did not report `words`.
    newer = {"words"} if row["pauses"] else {"words", "pauses", "pausedTime"}
    names -= newer.difference(play.deeds)
    wrong = sorted(name for name in names if not same(play.deeds.get(name), scope.get(name)))
    if wrong or row["solved"] != ending.solved:
        stored = {"solved": row["solved"]} | {name: play.deeds.get(name) for name in wrong}
        expected = {"solved": ending.solved} | {name: scope.get(name) for name in wrong}
        audit.differ("replays", f"deeds of {play}", stored, expected)
    else:
        audit.agree("replays")
    return {name: scope[name] for name in play.gone & scope.keys()}


class _Replayed(NamedTuple):
    # None while the game is still in play.
    ending: Ending | None


class _Replayer:
    def __init__(self, history: History, secret: bytes, audit: Audit) -> None:
        self._snapshot = history.snapshot
        self._secret = secret
        self._audit = audit
        self._opened = history.parsed
        self._words = history.word_lists

    async def ending(self, row: Record) -> Ending | None:
        if (replayed := await self.replay(row, row["game"])) is None:
            return None
        if replayed.ending is None:
            subject = f"moves of play {row['play_id']}"
            self._audit.differ("replays", subject, "too few", "moves to its end")
        return replayed.ending

    async def replay(self, row: Record, name: str) -> _Replayed | None:
        """None once it has said why there is no replay."""
        play_id, puzzle_id = row["play_id"], row["puzzle_id"]
        owner, moves = f"play {play_id}", [StoredMove(*move) for move in row["moves"]]
        if (indexes := [move.number for move in moves]) != list(range(len(moves))):
            self._audit.differ("replays", f"move indexes of {owner}", indexes, "no gaps")
            return None
        opened = await self._opened.get(puzzle_id, lambda: self._open(puzzle_id))
        if opened == "no rules":
            self._audit.pass_over("replays", name, owner, Cause.NO_RULES)
            return None
        if opened == "damaged words":
            self._audit.differ("replays", f"word list of {owner}", "damaged or lost", "as pinned")
            return None
        random = Random(hmac.digest(self._secret, f"play/{play_id}".encode(), "sha256"))
        try:
            outcome = Position.replay(*opened, random, moves, row["is_match"]).outcome()
            if outcome is None:
                return _Replayed(None)
            deeds = read_deeds(deeds_of(outcome), (), trusted=True).scope
            return _Replayed(Ending(outcome.solved, deeds))
        except Exception as error:  # A game's code may raise anything at a damaged move.
            puzzle = await self._snapshot.puzzle(puzzle_id)
            is_practice = puzzle is not None and puzzle["date"] is None
            if isinstance(error, UnknownWordError) and row["deleted"] and is_practice:
                self._audit.pass_over("replays", name, owner, Cause.OWN_WORDS)
            else:
                fault = str(error) if isinstance(error, PuzzleryError) else repr(error)
                self._audit.differ("replays", f"moves of {owner}", fault, "legal moves")
            return None

    async def _word_list(self, digest: bytes, game: AnyGame, body: str) -> WordList | None:
        """None if it is damaged or lost, or if a list beneath it is."""

        async def load() -> WordList | None:
            if (data := await self._snapshot.blob(digest)) is None:
                return None
            if (base := base_of(data)) is None:
                return read_whole(data, built_in_for(game, body))
            beneath = await self._word_list(base, game, body)
            return None if beneath is None else read_difference(data, beneath)

        return await self._words.get(digest, load)

    async def _open(self, puzzle_id: int) -> _Opened | Unopened:
        puzzle = await self._snapshot.puzzle(puzzle_id)
        if not puzzle or not puzzle["words_hash"] or not (game := working(puzzle["game"])):
            return "no rules"

        words = await self._word_list(puzzle["words_hash"], game, puzzle["body"])
        if words is None:
            return "damaged words"
        if puzzle["added_words"]:
            words = words.allowing(puzzle["added_words"])
        try:
            with GameCode(game, "parse"):
                rules = configured(game.with_rules(puzzle["rules_version"]), puzzle["settings"])
                return rules, rules.parse(puzzle["body"], words)
        except (BodyError, BrokenGameError):
            return "no rules"
