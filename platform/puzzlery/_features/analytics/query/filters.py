"""A filter as separate conditions, so that the cheap ones spare the work of the rest."""

from collections.abc import Iterator

from puzzlery._features.analytics.query.compiler import Compiler
from puzzlery._features.analytics.query.names import deed_name, fact_of
from puzzlery._features.analytics.query.players import JOINS
from puzzlery_expr import _tree as tree


def conditions_of(compiler: Compiler, root: tree.Node) -> Iterator[str]:
    """Each is compiled only when it is asked for, since it may add a join for the rows so far."""
    terms = list(_terms(root))

    def condition(term: tree.Node) -> str:
        value = compiler.value(term)
        return value.passes() if term is terms[-1] else value.is_truthy()

    of_deeds = [term for term in terms if any(map(deed_name, tree.walk(term)))]
    for stage in sorted(set(map(_stage, terms))):
        for term in terms:
            if _stage(term) == stage and term not in of_deeds:
                yield condition(term)
        # These stay together and in order, since one may guard the next against an overflow.
        if of_deeds and stage == max(map(_stage, of_deeds)):
            yield f"({' and '.join(map(condition, of_deeds))}) is true"


def _terms(node: tree.Node) -> Iterator[tree.Node]:
    if isinstance(node, tree.Logical) and node.operator == "&&":
        yield from _terms(node.left)
        yield from _terms(node.right)
    else:
        yield node


def _stage(term: tree.Node) -> int:
    """0 if it needs only the play. Otherwise, how late the last join that it needs comes."""
    sql = " ".join(fact.sql for node in tree.walk(term) if (fact := fact_of(node)))
    needed = (place for place, column in enumerate(JOINS, 1) if f"{{{column}}}" in sql)
    return max(needed, default=0)
