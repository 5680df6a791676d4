"""Warnings for queries that run, but give a plausible answer to the wrong question."""

import re
from collections.abc import Iterator, Sequence

from puzzlery._base.wire.query import Of
from puzzlery._features.analytics.query.formulas import Formula
from puzzlery._features.analytics.query.names import (
    FACTS,
    MOVE,
    PLAY,
    PLAYER,
    RATINGS,
    Fact,
    fact_of,
)
from puzzlery_expr import _tree as tree

_EQUALITIES = frozenset({"==", "!=", "===", "!=="})
_ORDERINGS = frozenset({"<", "<=", ">", ">="})
_DAYS = (FACTS["date"], FACTS["week"], PLAY["day"], PLAYER["firstDate"], PLAYER["firstWeek"])
# A year or a month sorts among dates as it should.
_START_OF_A_DATE = re.compile(r"\d{4}(-\d\d){0,2}")
_OF_UNFINISHED_PLAYS = (PLAY["finished"], PLAY["abandoned"])
_SHARED_BY_PUZZLES = (
    *(FACTS[name] for name in ("variant", "subvariant", "revision", "week", "month", "weekday")),
    PLAY["variant"],
    *RATINGS.values(),
)

DIFFERENT_PUZZLES = (
    "These rows are plays of different puzzles, and the intervals allow only for who played. One "
    "hard puzzle can make a difference more than noise. Before you blame a variant or a deploy, "
    "add the group `puzzle` to see how much puzzles vary anyway."
)


def comparisons_in(formula: Formula) -> Iterator[tuple[tree.Node, str, tree.Node]]:
    """Each pair of things that it compares, both ways round, with the operator between."""
    for node in formula.nodes:
        match node:
            case tree.Binary(_, operator, left, right) if operator in _EQUALITIES | _ORDERINGS:
                yield from ((left, operator, right), (right, operator, left))
            case tree.Call(_, "includes", (tree.Array(_, items), sought)):
                yield from ((sought, "==", item) for item in items)
            case tree.Call(_, "includes", (listed, sought)) if (
                fact_of(listed) is PLAYER["otherGames"]
            ):
                yield listed, "==", sought


def literal_warnings(formula: Formula) -> Iterator[str]:
    for name, operator, other in comparisons_in(formula):
        if (fact := fact_of(name)) and (advice := _advice(fact, operator, other)):
            yield formula.placed(advice, other.span.start)


def _advice(fact: Fact, operator: str, other: tree.Node) -> str | None:
    example = "2025-03-01" if fact in _DAYS else "2025-03" if fact is FACTS["month"] else None
    match other:
        case tree.Literal(_, str(text)) if example:
            is_whole = operator in _ORDERINGS or len(text) == len(example)
            if not (is_whole and _START_OF_A_DATE.fullmatch(text)):
                return f"Dates are compared as text, so write this one like `'{example}'`."
        case tree.Binary(_, "-", _, tree.Literal(_, float())) if example:
            return f"This is a subtraction. Put a date in quotes, like `'{example}'`."
        case tree.Literal(_, str(text)) if fact is MOVE["word"] and text != text.lower():
            return "`$move.word` is in small letters, so write this in them too."
    return None


def wrong_rows_warnings(formulas: Sequence[Formula], of: Of) -> Iterator[str]:
    """For when the query seems to mean other rows than those that it counts."""
    nodes = [node for formula in formulas for node in formula.nodes]
    if of == "completions" and any(fact_of(node) in _OF_UNFINISHED_PLAYS for node in nodes):
        yield (
            "of: completions are all finished, and none is abandoned. To count unfinished plays "
            "too, ask about `plays`."
        )
    names = {node.name for node in nodes if isinstance(node, tree.Name)}
    is_weighted = any(
        formula.node and formula.aggregate not in ("", "each", "players", "distinct", "min", "max")
        for formula in formulas
    )
    if of == "moves" and is_weighted and not names & {"move", "$move"}:
        yield (
            "of: each play counts once for each of its moves, so long plays weigh more. To count "
            "it once, ask about `plays` or `completions`."
        )


def sorts_puzzles(group: Formula) -> bool:
    """Whether each of the group's rows has a set of puzzles to itself."""
    # A row for each date shows how much puzzles vary. `date >= '2025-03-01'` hides that.
    return any(
        fact_of(node) in _SHARED_BY_PUZZLES
        or (fact_of(node) is FACTS["date"] and node is not group.node)
        for node in group.nodes
    )
