"""A query gets the checks that an augmentation does."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import or_

import puzzlery_expr as expr
from puzzlery._base.errors import InvalidError
from puzzlery._base.files.source import Severity
from puzzlery._base.files.spelling import suggest
from puzzlery._base.wire.query import Of
from puzzlery._features.analytics.query.formulas import Formula
from puzzlery._features.analytics.query.names import FACTS, OWNED, PLAY, PUZZLE, WEEKDAYS, fact_of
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


@dataclass(frozen=True)
class QueryScope(Scope):
    of: Of
    slugs: frozenset[str]

    @cached_property
    def type(self) -> Type:
        deeds = self.deeds.types
        facts = {name: fact.type for name, fact in FACTS.items()}
        for owner, owned in OWNED.items():
            fields = {name: fact.type for name, fact in owned.items()}
            if owner == PUZZLE:
                fields["stats"] = Type.object(others=Type.number() | Type.missing())
            facts[owner] = Type.object(fields)
        if self.of == "moves":
            facts["move"] = Type.any()
        else:
            del facts["$move"]
        game = Type.text() | deeds["game"] if "game" in deeds else Type.text()
        return Type.object(deeds | facts | {"game": game, "deeds": Type.object(deeds)})

    def explain(
        self, path: tuple[str, ...], field: str | None, *, optional: bool
    ) -> Diagnosis | None:
        if self.of != "moves" and (path == ("$move",) or (path == ("move",) and field)):
            return Diagnosis(f"`{path[0]}` exists only in a query of moves.")
        if path[0] == "$move":
            advice = suggest(path[-1], OWNED["$move"])
            return Diagnosis(f"`$move` has no `{path[-1]}`. {advice}")
        owner = next((owner for owner, owned in OWNED.items() if path[-1] in owned), None)
        if (owner or path[0] in self.slugs) and len(path) == 1 and not self.deeds.id_of(path[0]):
            severity: Severity = (
                "error" if self.deeds.basis == "declaration" and not optional else "warning"
            )
            spelt = f"`{owner}.{path[0]}`" if owner else f"`'{path[0]}'`, in quotes"
            return Diagnosis(f"There is no deed `{path[0]}`. Did you mean {spelt}?", severity)
        if meant := near_miss(path[-1], OWNED if path[-1].startswith("$") else FACTS):
            return Diagnosis(f"There is no name `{path[-1]}` here. Did you mean `{meant}`?")
        return super().explain(path, field, optional=optional)


def known_deeds(content: Content, game: str | None, seen: Mapping[str, SeenDeed]) -> KnownDeeds:
    """Those of the game and all its variants, or of every game, and any that the plays have had."""
    declared = [_declared(content, each) for each in ([game] if game else content.games)]
    known = declared[0] if game else _of_any(declared)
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


def _declared(content: Content, game: str) -> KnownDeeds:
    layers = [content.games[game].augmentations] if game in content.games else []
    layers += [each.augmentations for at, each in content.variants.items() if at.game == game]
    return reduce(KnownDeeds.after, merge(layers).persisted_deeds, game_deeds(layers, None, {}))


def _of_any(games: Collection[KnownDeeds]) -> KnownDeeds:
    deeds = dict(game_deeds([], None, {}).deeds)
    for game in games:
        for name, deed in game.deeds.items():
            type_ = deed.type | deeds.get(name, deed).type
            deeds[name] = KnownDeed(deed.id, type_)
    is_declared = bool(games) and all(game.basis == "declaration" for game in games)
    return KnownDeeds("declaration" if is_declared else "nothing", deeds, {})


def check(formula: Formula, deeds: KnownDeeds, of: Of, slugs: frozenset[str]) -> Iterator[str]:
    """Raises InvalidError for the first error, and gives the warnings."""
    if formula.node is None:
        return
    scope = QueryScope(ScopeKind(), deeds, None, {}, of, slugs)
    purpose = _purpose(formula, scope)
    if purpose == "value" and (fact := fact_of(formula.node)) and fact.kind == "text":
        advice = "To see its values, group by it. To count them, use `distinct`."
        message = f"`{formula.aggregate}` needs a number, and this is text. {advice}"
        formula.refuse(message, formula.node.span.start)
    findings = check_expression(formula.in_place, scope, purpose)
    for finding in sorted(findings, key=lambda each: each.severity != "error"):
        message = formula.located(finding.message, *(finding.within or (1, 1)))
        if finding.severity == "error":
            raise InvalidError(message, field=formula.field)
        yield message
    # Counting `$player.cameBackNextDay` is the way to learn how many plays have one.
    is_optional = (fact := fact_of(formula.node)) and not fact.certain
    if formula.aggregate == "count" and _kinds(formula, scope) == {"boolean"} and not is_optional:
        yield f"{formula.field}: `count` counts true and false alike. `sum` counts only true."
    if formula.aggregate == "each" and "list" not in _kinds(formula, scope):
        formula.refuse("`each` needs a list, such as `words`.", formula.node.span.start)
    _check_weekdays(formula, formula.node)


def _kinds(formula: Formula, scope: Scope) -> frozenset[str]:
    return expr.check(formula.in_place, scope.type).type.kinds - {"undefined", "null"}


def _purpose(formula: Formula, scope: Scope) -> Purpose:
    if formula.field == "filter" or formula.aggregate == "players":
        return "filter"
    takes_anything = formula.aggregate in ("", "each", "count", "distinct", "mode")
    # True is 1, so that `avg(hints == 0)` is a share.
    return "anything" if takes_anything or "boolean" in _kinds(formula, scope) else "value"


def _check_weekdays(formula: Formula, root: tree.Node) -> None:
    for node in tree.walk(root):
        match node:
            case tree.Binary(_, operator, name, tree.Literal(span, day)):
                if fact_of(name) is PLAY["weekday"] and operator != "+" and day not in WEEKDAYS:
                    formula.refuse("A weekday is a name, from 'Monday' to 'Sunday'.", span.start)
