"""The board or stat that a backfill builds, and what it needs of a play. No I/O."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from puzzlery._base.wire.backfill import Section
from puzzlery._history.finished_plays import PastPlay, reads_of
from puzzlery._history.rulebook import every_form
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.structs import AggregateStat, Augmentations, Leaderboard, Measure
from puzzlery._rules.evaluation.deeds import PlayDeeds, text_name
from puzzlery._rules.evaluation.effects import Priors
from puzzlery._rules.evaluation.evaluate import evaluate
from puzzlery._rules.fold.records import RecordKey

SECTIONS: dict[Section, str] = {
    "leaderboards": "leaderboards",
    "userAggregateStats": "user_aggregate_stats",
    "puzzleAggregateStats": "puzzle_aggregate_stats",
}
_WITHOUT_TEXT = re.compile(r"\"[^\"]*\"|'[^']*'")
_BARE_NAME = re.compile(r"(?<![\w.$])[A-Za-z_$][\w$]*")


class Target(NamedTuple):
    game: str
    section: Section
    stable_id: str

    def entry(self, rules: Resolved) -> Leaderboard | AggregateStat | None:
        entries = getattr(rules.augmentations, SECTIONS[self.section])
        return next((entry for entry in entries if entry.stable_id == self.stable_id), None)

    def formulas(self, rules: Resolved) -> list[Leaderboard | AggregateStat]:
        """Its entry, and for a player stat the other stats that it reads, however indirectly."""
        entry = self.entry(rules)
        found = [] if entry is None else [entry]
        if self.section == "userAggregateStats":
            for reader in found:
                if names_in(reader) & {"uas", scope_name(self.game)}:
                    found += [
                        stat
                        for stat in rules.augmentations.user_aggregate_stats
                        if stat.stable_id in _source(reader) and stat not in found
                    ]
        return found

    def augmentations(self, rules: Resolved) -> Augmentations:
        """No more than it takes, for deeds that have been through `persistedDeeds` already."""
        only: dict[str, Any] = {SECTIONS[self.section]: tuple(self.formulas(rules))}
        return Augmentations(**only)

    def grafted(self, rules: Resolved, onto: Resolved) -> Resolved:
        """`onto`, with this one entry as `rules` has it."""
        field, own = SECTIONS[self.section], self.entry(rules)
        others = [e for e in getattr(onto.augmentations, field) if e.stable_id != self.stable_id]
        entries = {field: (*others, own) if own else tuple(others)}
        augmentations = msgspec.structs.replace(onto.augmentations, **entries)
        return msgspec.structs.replace(onto, augmentations=augmentations)

    def fingerprint(self, content: Content) -> bytes:
        """Changes when a deploy changes what the backfill would build."""
        forms = every_form(content, self.game) if self.game in content.games else []
        rules = [
            (form.variant, form.subvariant, RecordKey.of(form), formulas, self.makers(form))
            for form in forms
            if (formulas := self.formulas(form))
        ]
        read = {name for form in forms for name in self.names_read(form)}
        events = []
        for event in content.events.by_slug.values():
            names = {name: value for name, value in event.names.items() if name in read}
            parts = (one.augmentations for one in event.games if one.game == self.game)
            boards = [board for each in parts for board in each.leaderboards]
            if (own := [b for b in boards if b.stable_id == self.stable_id]) or names:
                events.append((event.first, event.last, event.every, names, own))
        return hashlib.sha256(msgspec.json.encode([rules, events])).digest()

    def names_read(self, rules: Resolved) -> set[str]:
        """Every name that it depends on, and so every one that an event could give it."""
        entries = [*self.formulas(rules), *self.makers(rules)]
        return self._reads(rules).union(*map(names_in, entries))

    def scope(
        self,
        play: PastPlay,
        content: Content,
        rules: Resolved,
        then: Resolved,
        stored: Mapping[str, Any],
    ) -> tuple[dict[str, Any], set[str]]:
        """The play's deeds under today's `persistedDeeds`, and the needed ones that are gone.

        A deed that was worked out by an unchanged rule and `stored` outlives what it came from.
        """
        scope = dict(play.deeds.scope)
        causes = {name: {name} for name in play.gone}
        changed, events = play.event_names_changed_by(content), play.deeds_under(content).events
        for entry in rules.augmentations.persisted_deeds:
            name = scope_name(entry.key or "")
            reads = reads_of(entry, "persistedDeeds")
            if entry not in then.augmentations.persisted_deeds or reads & changed:
                changed.add(name)
            if not (lost := reads & causes.keys()):
                only = Augmentations(persisted_deeds=(entry,))
                scope = evaluate(
                    only, PlayDeeds(scope, frozenset(), (), events=events), Priors()
                ).scope
            elif name not in changed:
                scope |= {key: stored[key] for key in (name, text_name(name)) if key in stored}
            else:
                causes[name] = {cause for read in lost for cause in causes[read]}
                continue
            if name in scope:
                causes.pop(name, None)
        return scope, {cause for name in self._reads(rules) for cause in causes.get(name, ())}

    def _reads(self, rules: Resolved) -> set[str]:
        return {name for entry in self.formulas(rules) for name in reads_of(entry, self.section)}

    def makers(self, rules: Resolved) -> list[Measure]:
        """The `persistedDeeds` entries that it depends on."""
        names = self._reads(rules)
        makers: list[Measure] = []
        for entry in reversed(rules.augmentations.persisted_deeds):
            if scope_name(entry.key or "") in names:
                names |= reads_of(entry, "persistedDeeds")
                makers.append(entry)
        return makers


def targets_in(content: Content, game: str) -> Iterator[tuple[Target, str]]:
    """Each with its name, and once for each variant that has it."""
    for rules in every_form(content, game):
        for section, field in SECTIONS.items():
            for entry in getattr(rules.augmentations, field):
                name = getattr(entry, "display_name", "") or entry.stable_id
                yield Target(game, section, entry.stable_id), name


def names_in(entry: Measure) -> set[str]:
    return set(_BARE_NAME.findall(_WITHOUT_TEXT.sub("", _source(entry))))


def _source(entry: Measure) -> str:
    return f"{entry.value_exp or ''} {entry.filter_exp or ''}"
