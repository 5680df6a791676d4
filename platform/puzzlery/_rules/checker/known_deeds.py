"""What the checker knows of a game's deeds, and how it grades a name that is not among them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple, Self

from puzzlery._base.files.spelling import nearest, quoted
from puzzlery._base.wire.completions import Deed
from puzzlery._rules.checker.findings import Diagnosis
from puzzlery._rules.checker.near_misses import near_miss
from puzzlery._rules.content.merge import merge
from puzzlery._rules.content.names import STANDARD_DEEDS, scope_name
from puzzlery._rules.content.structs import Augmentations, DeedDeclaration, PersistedDeed
from puzzlery._rules.evaluation.deeds import text_name
from puzzlery_expr import Type

ALWAYS_KNOWN = ("points", "time", "hints")
_STANDARD = {scope_name(deed_id): deed_id for deed_id in sorted(STANDARD_DEEDS)}
_TYPES = {"boolean": Type.boolean, "text": Type.text, "list": Type.list, "object": Type.object}
_MOST_LISTED = 12
# Comparing every name in use with every other would take quadratic time.
_MOST_COMPARED = 100

Basis = Literal["declaration", "sample", "nothing"]


class KnownDeed(NamedTuple):
    id: str
    type: Type
    # None where nothing says either way.
    has_text: bool | None = None
    persists: bool | None = None


@dataclass(frozen=True)
class KnownDeeds:
    basis: Basis
    # Every key in these mappings is a name as expressions spell it.
    deeds: Mapping[str, KnownDeed]
    # The names that the game's content uses, the most used first, each with its likely id.
    used: Mapping[str, str]
    # Deeds that only some variant brings.
    of_variants: frozenset[str] = frozenset()
    # The results of persistedDeeds that are still to be worked out.
    pending: frozenset[str] = frozenset()

    @cached_property
    def types(self) -> dict[str, Type]:
        """Any deed may be absent from a play."""
        texts = {
            text_name(name): Type.text()
            for name, deed in self.deeds.items()
            if deed.has_text is not False
        }
        found = texts | {name: deed.type for name, deed in self.deeds.items()}
        return {name: type_ | Type.missing() for name, type_ in found.items()}

    def working_on(self, entry: PersistedDeed) -> Self:
        return replace(self, pending=self.pending - {scope_name(entry.key or "")})

    def after(self, entry: PersistedDeed) -> Self:
        """The deeds once this entry has been worked out."""
        if entry.key is None:
            return self
        name = scope_name(entry.key)
        origins = (name, scope_name(entry.deed_id or (entry.value_exp or "").strip()))
        unknown = None if self.basis == "nothing" else False
        texts = {self.deeds[n].has_text if n in self.deeds else unknown for n in origins}
        earlier = self.deeds.get(name)
        made = KnownDeed(
            earlier.id if earlier else entry.key,
            Type.number() | earlier.type if earlier else Type.number(),
            has_text=None if None in texts else True in texts,
            persists=True,
        )
        return replace(self, deeds={**self.deeds, name: made}, pending=self.pending - {name})

    def id_of(self, name: str) -> str | None:
        """The id of a deed that is known, standard or used by the game's content."""
        known = self.deeds.get(name)
        return known.id if known else _STANDARD.get(name) or self.used.get(name)

    def diagnose(
        self, name: str, *, as_id: str | None = None, optional: bool = False
    ) -> Diagnosis | None:
        """Grades a name that is not in `types`. It is `optional` if it has a fallback."""

        def spelt(other: str) -> str:
            return quoted(self.id_of(other) or other) if as_id else f"`{other}`"

        shown = quoted(as_id) if as_id else f"`{name}`"
        if diagnosis := self._known_otherwise(name, shown):
            return diagnosis
        stem = name.removesuffix("Text")
        lack = {
            "declaration": f"The game declares no deed {shown}.",
            "sample": f"The sample has no deed {shown}.",
            "nothing": f"{shown} may be misspelt.",
        }[self.basis]
        is_standard = stem in _STANDARD
        if not is_standard and (meant := near_miss(name, self.types)):
            diagnosis = Diagnosis(f"{lack} Did you mean {spelt(meant)}?")
            return diagnosis._replace(severity="warning") if self.basis == "nothing" else diagnosis
        meant = None if is_standard else near_miss(name, _STANDARD)
        if self.basis == "nothing":
            meant = None if is_standard else meant or near_miss(name, self._used_more_than(name))
            return Diagnosis(f"{lack} Did you mean {spelt(meant)}?", "warning") if meant else None
        if meant := meant or (None if is_standard else nearest(name, self.deeds)):
            advice = f"Did you mean {spelt(meant)}?"
        else:
            listed = ", ".join(map(spelt, list(self.deeds)[:_MOST_LISTED]))
            more = " and others" if len(self.deeds) > _MOST_LISTED else ""
            advice = f'Declare it in "deeds", or choose from {listed}{more}.'
        certain = self.basis == "declaration" and not (is_standard or optional)
        return Diagnosis(f"{lack} {advice}", "error" if certain else "warning")

    def without_text(self, name: str) -> Diagnosis | None:
        deed = self.deeds.get(name)
        if deed is None or deed.has_text is not False:
            return None
        advice = 'If it has, declare it with "text": true.'
        return Diagnosis(f"the deed {quoted(deed.id)} has no text. {advice}", "warning")

    def _known_otherwise(self, name: str, shown: str) -> Diagnosis | None:
        if name in self.pending:
            message = f"{shown} is worked out further down. Move that entry above this one."
            return Diagnosis(message, "warning" if self.basis == "nothing" else "error")
        if name in self.of_variants and self.basis != "nothing":
            return Diagnosis(
                f"Only some variants have the deed {shown}. Move this there.", "warning"
            )
        if diagnosis := self.without_text(name.removesuffix("Text")):
            return diagnosis._replace(
                message=f"{shown} will be missing, because {diagnosis.message}"
            )
        return None

    def _used_more_than(self, name: str) -> list[str]:
        names = list(islice(self.used, _MOST_COMPARED))
        return names[: names.index(name)] if name in names else names


def game_deeds(
    layers: Sequence[Augmentations], sample: Sequence[Deed] | None, used: Mapping[str, str]
) -> KnownDeeds:
    """What a game reports under these layers, before persistedDeeds adds to it."""
    declarations = merge(layers).deeds
    deeds = {name: KnownDeed(name, Type.number(), persists=True) for name in ALWAYS_KNOWN}
    for deed in sample or ():
        if deed.value is not None:
            name = scope_name(deed.id)
            may_persist = not declarations or name in _STANDARD
            deeds[name] = _sampled(deed, deeds.get(name), may_persist=may_persist)
    asked = {scope_name(deed.id) for deed in sample or () if deed.persist}
    for declaration in declarations:
        name = scope_name(declaration.id)
        seen = deeds.get(name)
        declared = _declared(declaration)
        if seen:
            declared = declared._replace(
                has_text=declaration.text or bool(seen.has_text),
                persists=declaration.persist or name in asked or name in ALWAYS_KNOWN,
            )
        deeds[name] = declared
    basis: Basis = "declaration" if declarations else "nothing" if sample is None else "sample"
    return KnownDeeds(basis, deeds, used)


def _sampled(deed: Deed, earlier: KnownDeed | None, *, may_persist: bool) -> KnownDeed:
    return KnownDeed(
        deed.id,
        Type.of(deed.value),
        has_text=deed.text_representation is not None or bool(earlier and earlier.has_text),
        persists=may_persist and bool(deed.persist or (earlier and earlier.persists)),
    )


def _declared(declaration: DeedDeclaration) -> KnownDeed:
    if declaration.kind != "number":
        return KnownDeed(declaration.id, _TYPES[declaration.kind](), declaration.text, False)
    low = -math.inf if declaration.min is None else declaration.min
    high = math.inf if declaration.max is None else declaration.max
    type_ = Type.number(low, high) if low <= high else Type.number()
    return KnownDeed(declaration.id, type_, declaration.text, declaration.persist or None)
