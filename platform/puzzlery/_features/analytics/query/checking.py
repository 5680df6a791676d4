"""A query gets the checks that an augmentation does."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property, reduce
from operator import or_

import puzzlery_expr as expr
from puzzlery._base.errors import InvalidError
from puzzlery._features.analytics.query.formulas import Formula
from puzzlery._features.analytics.query.names import FACTS, WEEKDAYS
from puzzlery._features.analytics.query.store import SeenDeed
from puzzlery._rules.checker.expressions import check_expression
from puzzlery._rules.checker.findings import Diagnosis
from puzzlery._rules.checker.known_deeds import KnownDeed, KnownDeeds, game_deeds
from puzzlery._rules.checker.near_misses import near_miss
from puzzlery._rules.checker.scopes import Scope
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.merge import merge
from puzzlery._rules.content.sections import Purpose, ScopeKind
from puzzlery_expr import Type
from puzzlery_expr import _tree as tree

_TYPES = {
    "number": Type.number,
    "boolean": Type.boolean,
    "text": Type.text,
    "list": Type.list,
    "object": Type.object,
}


class QueryScope(Scope):
    @cached_property
    def type(self) -> Type:
        deeds = self.deeds.types
        facts = {name: fact.type for name, fact in FACTS.items()}
        return Type.object(deeds | facts | {"deeds": Type.object(deeds)})

    def explain(
        self, path: tuple[str, ...], field: str | None, *, optional: bool
    ) -> Diagnosis | None:
        if meant := near_miss(path[-1], FACTS):
            return Diagnosis(f"There is no name `{path[-1]}` here. Did you mean `{meant}`?")
        return super().explain(path, field, optional=optional)


def known_deeds(content: Content, game: str, seen: Mapping[str, SeenDeed]) -> KnownDeeds:
    """Those of the game and all its variants, and whatever else the plays have had."""
    layers = [content.games[game].augmentations] if game in content.games else []
    layers += [each.augmentations for at, each in content.variants.items() if at.game == game]
    known = reduce(KnownDeeds.after, merge(layers).persisted_deeds, game_deeds(layers, None, {}))
    deeds = dict(known.deeds)
    for name, deed in seen.items():
        stem = name.removesuffix("Text")
        if stem != name and stem in deeds:
            deeds[stem] = deeds[stem]._replace(has_text=True)
            continue
        # Not the declared type, whose bounds may be newer than the plays.
        type_ = reduce(or_, (_TYPES[kind]() for kind in deed.kinds))
        deeds[name] = deeds.get(name, KnownDeed(name, type_, False))._replace(type=type_)
    basis = "sample" if known.basis == "nothing" and seen else known.basis
    return replace(known, deeds=deeds, basis=basis)


def check(formula: Formula, deeds: KnownDeeds) -> Iterator[str]:
    """Raises InvalidError for the first error, and gives the warnings."""
    if formula.node is None:
        return
    scope = QueryScope(ScopeKind(), deeds, None, {})
    findings = check_expression(formula.in_place, scope, _purpose(formula, scope))
    for finding in sorted(findings, key=lambda each: each.severity != "error"):
        message = formula.located(finding.message, *(finding.within or (1, 1)))
        if finding.severity == "error":
            raise InvalidError(message, field=formula.field)
        yield message
    if formula.aggregate == "count" and _kinds(formula, scope) == {"boolean"}:
        yield f"{formula.field}: `count` counts true and false alike. `sum` counts only true."
    _check_weekdays(formula, formula.node)


def _kinds(formula: Formula, scope: Scope) -> frozenset[str]:
    return expr.check(formula.in_place, scope.type).type.kinds - {"undefined", "null"}


def _purpose(formula: Formula, scope: Scope) -> Purpose:
    if formula.field == "filter":
        return "filter"
    takes_anything = formula.aggregate in ("", "count", "distinct")
    # True is 1, so that `avg(hints == 0)` is a share.
    return "anything" if takes_anything or "boolean" in _kinds(formula, scope) else "value"


def _check_weekdays(formula: Formula, root: tree.Node) -> None:
    for node in tree.walk(root):
        match node:
            case tree.Binary(_, operator, tree.Name(_, "weekday"), tree.Literal(span, day)):
                if operator != "+" and day not in WEEKDAYS:
                    formula.refuse("A weekday is a name, from 'Monday' to 'Sunday'.", span.start)
