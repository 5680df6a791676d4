"""Boards to start from, made of whatever games the site has."""

from collections.abc import Iterator, Sequence

from puzzlery._base.languages import one_line
from puzzlery._base.web.text import Text
from puzzlery._base.wire.clubs import ClubBoardRules
from puzzlery._catalog.players.player import MAX_NAME_CHARACTERS
from puzzlery._features.clubs.limits import MAX_EXPRESSION_CHARACTERS
from puzzlery._rules.checker.scopes import is_name
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.content.names import scope_name

_MOST_ADDED_UP = 8


def suggestions(offered: Sequence[Resolved], t: Text) -> list[ClubBoardRules]:
    games = {scope_name(rules.game): rules for rules in offered if is_name(scope_name(rules.game))}
    return [
        board
        for board in (_boards(games, t) if games else ())
        if len(board.name) <= MAX_NAME_CHARACTERS
        and max(len(board.value_exp), len(board.filter_exp or "")) <= MAX_EXPRESSION_CHARACTERS
    ]


def _boards(games: dict[str, Resolved], t: Text) -> Iterator[ClubBoardRules]:
    def each(pattern: str, symbols: Sequence[str], joint: str = " + ") -> str:
        return joint.join(pattern.format(symbol) for symbol in symbols)

    every = list(games)[:_MOST_ADDED_UP]
    pair = sorted(games, key=lambda symbol: not _is_raced(games[symbol]))[:2]
    yield ClubBoardRules(
        name=t("club.template.race"),
        value_exp=each("{}.time", pair),
        # Or the quickest way to finish would be to lose.
        filter_exp=each("{}.solved", pair, " && "),
        order="Lower=better",
        format_string="[time]",
    )
    yield ClubBoardRules(
        name=t("club.template.points"),
        value_exp=f"round({each('{}.points', every)})",
        needs="any",
    )
    yield ClubBoardRules(
        name=t("club.template.solved"), value_exp=each("({}.solved ? 1 : 0)", every), needs="any"
    )
    for symbol, rules in games.items():
        if _is_raced(rules):
            yield ClubBoardRules(
                name=t("club.template.unaided", game=one_line(rules.display_name)),
                value_exp=f"{symbol}.time",
                filter_exp=f"{symbol}.solved && !{symbol}.hints",
                order="Lower=better",
                format_string="[time]",
            )


def _is_raced(rules: Resolved) -> bool:
    return any(b.deed_id == "time" and not b.filter_exp for b in rules.augmentations.leaderboards)
