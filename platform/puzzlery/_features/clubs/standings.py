"""A club's board from its members' plays. This runs in the clubs' thread."""

import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec

import puzzlery_expr as expr
from puzzlery._base.formats import format_value
from puzzlery._base.numbers import is_finite, tidy
from puzzlery._base.wire.clubs import BoardState, ClubBoard, ClubStandings, StillToPlay
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.leaderboards import Entry
from puzzlery._base.wire.players import PlayerName
from puzzlery._features.clubs.formulas import formula
from puzzlery._features.clubs.limits import MAX_READ_BYTES
from puzzlery._features.clubs.store import CountedPlay
from puzzlery._rules.checker.known_deeds import ALWAYS_KNOWN
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.evaluation.deeds import text_name
from puzzlery._rules.evaluation.formula import passes
from puzzlery_games._caching import MB, cached

SOLVED = "solved"

# One member's, by game.
Plays = Mapping[str, CountedPlay]


def games_by_symbol(content: Content) -> dict[str, str]:
    return {scope_name(game): game for game in content.games}


def open_deeds(content: Content, game: str) -> set[str]:
    """Those that give nothing away. Any other, even a number, might be the answer."""
    boards = content.config(game).augmentations.leaderboards
    public = (b.deed_id for b in boards if not (b.value_exp or b.hidden or b.disabled))
    return {SOLVED, *ALWAYS_KNOWN, *(scope_name(deed_id) for deed_id in public if deed_id)}


class Scorer:
    def __init__(self, board: ClubBoard, content: Content) -> None:
        self._board = board
        value = formula(board.value_exp)
        filter_ = formula(board.filter_exp) if board.filter_exp else None
        games = games_by_symbol(content)
        reads: dict[str, set[str]] = {}
        self._mentions = Counter[str]()
        for each in filter(None, (value, filter_)):
            self._mentions += each.mentions
            for name, fields in each.reads.items():
                reads.setdefault(name, set()).update(fields)
        self._shown: tuple[str, str] | None = None
        if "%TD" in board.format_string and (deed := value.sole_deed):
            self._shown = deed[0], text_name(deed[1])
            reads[deed[0]].add(text_name(deed[1]))

        self.deeds = {games[name]: fields for name, fields in reads.items() if name in games}
        self._symbols = {game: symbol for symbol, game in games.items()}
        self._required = [games[name] for name in value.reads if name in games]
        self._secret = [g for g in self.deeds if self.deeds[g] - open_deeds(content, g)]
        self._event_names = reads.keys() - games.keys()
        # A game that has left the site would otherwise count as nothing.
        self._lost_a_game = any(
            reads[n] for n in self._event_names - set(content.events.name_types)
        )

    def standings(
        self, members: Sequence[PlayerName], plays: Mapping[int, Plays], finished: Collection[int]
    ) -> ClubStandings:
        """`finished` holds the puzzles that the reader has finished."""
        played, waiting = [], []
        for member in members:
            own = {game: play for game, play in plays[member.id].items() if game in self.deeds}
            if games := self._still_to_play(own):
                waiting.append(StillToPlay(member, games))
            else:
                played.append((member, own))
        counted = [play for _, own in played for play in own.values()]
        if self._lost_a_game or any(map(self._is_wiped, counted)):
            return self._withheld("expired", [], [])
        # Nothing is evaluated, since even a rank or a failed filter would tell.
        unseen = {play.game for play in counted if play.puzzle_id not in finished}
        if sealed_by := [game for game in self._secret if game in unseen]:
            return self._withheld("sealed", sealed_by, waiting)

        results, unranked = [], []
        sign = 1 if self._board.order == "Lower=better" else -1
        for member, own in played:
            if result := self._result(own):
                finished_at = max(play.finished_at for play in own.values())
                results.append((sign * result[0], finished_at, member.id, member, *result))
            elif games := [game for game in self.deeds if game not in own]:
                waiting.append(StillToPlay(member, games))
            else:
                unranked.append(member)
        entries: list[Entry] = []
        for place, (*_, member, value, formatted) in enumerate(sorted(results), 1):
            rank = entries[-1].rank if entries and entries[-1].value == value else place
            entries.append(Entry(rank, member, value, formatted))
        return ClubStandings(self._board, "shown", [], entries, waiting, unranked)

    def _withheld(
        self, state: BoardState, sealed_by: list[str], waiting: list[StillToPlay]
    ) -> ClubStandings:
        return ClubStandings(self._board, state, sealed_by, [], waiting, [])

    def _still_to_play(self, own: Plays) -> list[str]:
        """`+` forgives a missing side, so without this a skipped game would be the quickest."""
        games = self._required or list(self.deeds)
        missing = [game for game in games if game not in own]
        needs_all = self._board.needs == "all" and self._required
        return missing if needs_all or missing == games else []

    def _is_wiped(self, play: CountedPlay) -> bool:
        read = self.deeds[play.game]
        return any(name in read and name not in play.deeds for name in play.transient)

    def _result(self, own: Plays) -> tuple[Number, str] | None:
        scope = self._scope(own)
        if scope is None:
            return None
        board = self._board
        value = _value(
            board.value_exp, board.filter_exp, msgspec.json.encode(scope, order="sorted")
        )
        if value is None:
            return None
        text = scope.get(self._shown[0], {}).get(self._shown[1]) if self._shown else None
        return value, format_value(board.format_string, value, text)

    def _scope(self, own: Plays) -> dict[str, Any] | None:
        """Only the deeds that the board names, so no trick reaches another. None if too large."""
        if not own:
            return None
        events = max(own.values(), key=lambda play: play.finished_at).event_values
        scope = {name: events[name] for name in self._event_names if name in events}
        size = sum(_size(value) * self._mentions[name] for name, value in scope.items())
        for game, play in own.items():
            has = play.deeds | {SOLVED: play.solved}
            deeds = {name: has[name] for name in self.deeds[game] if name in has}
            if None in deeds.values():
                return None
            symbol = self._symbols[game]
            size += sum(map(_size, deeds.values())) * self._mentions[symbol]
            scope[symbol] = deeds
        return scope if size <= MAX_READ_BYTES else None


# A finished play does not change, so looking again at a costly board costs no more than at any.
@cached(16 * MB)
def _value(value_exp: str, filter_exp: str | None, scope_json: bytes) -> Number | None:
    # Hands the interpreter to the event loop, which would otherwise wait out a whole time slice.
    time.sleep(0)
    scope = msgspec.json.decode(scope_json)
    try:
        if filter_exp and not passes(formula(filter_exp).evaluate(scope)):
            return None
        value = formula(value_exp).evaluate(scope)
    except expr.ExpressionError:
        return None
    return tidy(value) if is_finite(value) else None


def _size(value: object) -> int:
    return 0 if isinstance(value, int | float) else len(msgspec.json.encode(value))
