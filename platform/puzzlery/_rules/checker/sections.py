"""Checks one file's sections, as they stand once merged over the layers beneath."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from puzzlery._base.files.source import FieldPath
from puzzlery._base.files.spelling import quoted
from puzzlery._rules.checker.constants import name_types
from puzzlery._rules.checker.entries import check_entry
from puzzlery._rules.checker.findings import Finding, fields_of
from puzzlery._rules.checker.ids import check_board_id, check_id
from puzzlery._rules.checker.scopes import Scope, Wider
from puzzlery._rules.checker.survey import Survey
from puzzlery._rules.content.champions import has_league
from puzzlery._rules.content.layout import Address
from puzzlery._rules.content.merge import join, merge
from puzzlery._rules.content.names import best_name, scope_name
from puzzlery._rules.content.sections import DEEDS, PERSISTED_DEEDS, SECTIONS, Section
from puzzlery._rules.content.site import EVERY_GAME, has_bests
from puzzlery._rules.content.structs import Augmentations, Entry, Leaderboard


class Layer(NamedTuple):
    # EVERY_GAME for site.json.
    game: str
    # None for a puzzle.
    address: Address | None
    beneath: Sequence[Address]
    # Where the file keeps its sections. A config has two such places.
    places: Mapping[FieldPath, Augmentations]
    # A puzzle's own. Those of other files are in the survey.
    names: Mapping[str, Any] = {}


def check_sections(layer: Layer, survey: Survey) -> Iterator[Finding]:
    whole = all(address in survey.layers for address in layer.beneath)
    beneath = [survey.layers[address] for address in layer.beneath if address in survey.layers]
    own = survey.layers[layer.address] if layer.address else join(list(layer.places.values()))
    scopes = _Scopes(layer.game, [*beneath, own], survey, whole=whole, names=layer.names)
    site = [] if layer.game == EVERY_GAME else [survey.site.layer]
    inherited = join([*site, *(beneath or [survey.code_layer(layer.game)])])
    for section in SECTIONS:
        taken: dict[str, str] = {}
        keys = [str(e.key) for e in section.entries(inherited) if e.key is not None]
        for place, augmentations in layer.places.items():
            path = (*place, section.name)
            for index, entry in enumerate(section.entries(augmentations)):
                found = list(check_id(entry, taken, keys if whole else None))
                if isinstance(entry, Leaderboard):
                    found = list(check_board_id(entry, layer.game, layer.address, survey)) or found
                if not entry.disabled:
                    found += _without_effect(entry, is_refereed=survey.has_code(layer.game))
                    found += check_entry(section, entry, scopes.of(section, entry))
                yield from (finding.under(*path, index) for finding in found)
    if whole and beneath and (own.deeds or own.persisted_deeds):
        path = (*next(iter(layer.places)), (DEEDS if own.deeds else PERSISTED_DEEDS).name)
        before = _Scopes(layer.game, beneath, survey, whole=True)
        for message in _newly_broken(before, scopes):
            yield Finding(path, message, "warning", at_key=True)


class _Scopes:
    def __init__(
        self,
        game: str,
        layers: Sequence[Augmentations],
        survey: Survey,
        *,
        whole: bool,
        names: Mapping[str, Any] | None = None,
    ) -> None:
        self.merged = merge(layers)
        stats = survey.user_stats.get(game) if whole else None
        own = (stat.stable_id for stat in self.merged.user_aggregate_stats)
        self._stats = None if stats is None else stats.union(own)
        self._by_symbol = {scope_name(other): ids for other, ids in survey.user_stats.items()}
        self._by_symbol[scope_name(game)] = self._stats
        self._deeds = survey.deeds(game, layers, whole=whole)
        self._before = {}
        for entry in self.merged.persisted_deeds:
            self._before[entry.key] = self._deeds.working_on(entry)
            self._deeds = self._deeds.after(entry)
        self._scopes: dict[Section, Scope] = {}
        constants = name_types([*survey.names_of(game), names or {}])
        site_stats = (*self.merged.site_stats, *survey.site.layer.site_stats)
        self._wider = Wider(
            events=constants | survey.events.name_types,
            constants=constants,
            games=survey.games,
            bests=[best_name(b.stable_id) for b in self.merged.leaderboards if has_bests(b)],
            site_stats=[stat.stable_id for stat in site_stats] if whole else None,
        )

    def of(self, section: Section, entry: Entry) -> Scope:
        if section is PERSISTED_DEEDS and isinstance(entry.key, str) and entry.key in self._before:
            return Scope(
                section, self._before[entry.key], self._stats, self._by_symbol, wider=self._wider
            )
        if section not in self._scopes:
            self._scopes[section] = Scope(
                section, self._deeds, self._stats, self._by_symbol, wider=self._wider
            )
        return self._scopes[section]


def _newly_broken(before: _Scopes, after: _Scopes) -> Iterator[str]:
    """Inherited entries that worked until this layer changed the deeds."""
    for section in SECTIONS:
        kept = set(map(id, section.entries(after.merged)))
        for entry in section.entries(before.merged):
            if id(entry) not in kept:
                continue
            earlier = check_entry(section, entry, before.of(section, entry))
            known = {(finding.path, finding.within) for finding in earlier}
            for finding in check_entry(section, entry, after.of(section, entry)):
                if (finding.path, finding.within) not in known:
                    fields = fields_of(entry)
                    label = entry.key or fields.get("title") or fields.get("displayName")
                    what = f"{quoted(str(label))}, inherited in {section.name}"
                    yield f"This may break {what}. {finding.message}"


def _without_effect(entry: Entry, *, is_refereed: bool) -> Iterator[Finding]:
    if isinstance(entry, Leaderboard) and entry.champions_league and not has_league(entry):
        message = "This has no effect, because only a daily board has a day's winners."
        yield Finding(("championsLeague",), message, "warning", at_key=True)
    if isinstance(entry, Leaderboard) and entry.post_completion and is_refereed:
        message = "This game has no play after the finish, so nobody would reach the board."
        yield Finding(("postCompletion",), message, "warning", at_key=True)
