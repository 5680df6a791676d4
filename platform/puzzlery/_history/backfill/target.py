"""The board, stat or badge that a backfill builds, and what it depends on. No I/O."""

import hashlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from puzzlery._base.languages import english_json
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.offerings import every_form
from puzzlery._rules.content.reads import (
    Reads,
    context_reads_of,
    deeds_read,
    reads_history,
    reads_of,
)
from puzzlery._rules.content.sections import (
    ACHIEVEMENTS,
    BY_NAME,
    LEADERBOARDS,
    NOTABLES,
    PERSISTED_DEEDS,
    PLAYER_STATS,
    PUZZLE_STATS,
    SITE_STATS,
    Section,
)
from puzzlery._rules.content.site import EVERY_GAME
from puzzlery._rules.fold.records import RecordKey

SECTIONS = (LEADERBOARDS, PLAYER_STATS, PUZZLE_STATS, SITE_STATS, NOTABLES, ACHIEVEMENTS)


class Target(NamedTuple):
    game: str
    section: str
    # For a notable, its `notableName`.
    stable_id: str

    def entries(self, rules: Resolved) -> list[tuple[Section, Any]]:
        """Its own entries, then the player stats that they read, however indirectly."""
        own = BY_NAME[self.section]
        found = [
            (own, entry)
            for entry in own.entries(rules.augmentations)
            if any(rule.id == self.stable_id for rule in own.rules_of(entry))
        ]
        for section, reader in found:
            reads = reads_of(reader, section)
            found += [
                (PLAYER_STATS, stat)
                for stat in rules.augmentations.user_aggregate_stats
                if (PLAYER_STATS, stat) not in found
                and self._reads_stat(section, reads, stat.stable_id)
            ]
        return found

    def also_rebuilds(self, content: Content) -> list[str]:
        """The other player stats that it reads. It could not be right unless they were too."""
        forms = forms_of(content, self.game)
        stats = {e.stable_id for form in forms for s, e in self.entries(form) if s is PLAYER_STATS}
        return sorted(stats - {self.stable_id} if self.section == PLAYER_STATS.name else stats)

    def reads_history(self, content: Content) -> bool:
        entries = (each for form in forms_of(content, self.game) for each in self.entries(form))
        return any(reads_history(context_reads_of(entry, section)) for section, entry in entries)

    def fingerprint(self, content: Content) -> bytes:
        """Changes when a deploy changes what the backfill would build."""
        forms = forms_of(content, self.game)
        rules, reads = [], []
        for form in forms:
            if entries := self._with_persisted_deeds(form):
                rules.append(
                    (
                        form.names,
                        form.variant,
                        form.subvariant,
                        RecordKey.of(form),
                        [e for _, e in entries],
                    )
                )
                reads += [(reads_of(entry, section), section) for section, entry in entries]
        events = []
        for slug, event in content.events.by_slug.items():
            given = {
                name: value
                for name, value in event.names.items()
                if any(r.reaches(name) or r.reaches(*s.deeds_under or (), name) for r, s in reads)
            }
            if given or self._is_changed_by(content, slug):
                events.append((event.first, event.last, event.every, given))
        return hashlib.sha256(english_json([rules, events])).digest()

    def _is_changed_by(self, content: Content, event: str) -> bool:
        runs = [content.events.supposed(event)]
        return any(
            self.entries(content.resolve(game, runs=runs)) != self.entries(content.resolve(game))
            for game in games_of(content, self.game)
        )

    def _with_persisted_deeds(self, rules: Resolved) -> list[tuple[Section, Any]]:
        found = self.entries(rules)
        for maker in reversed(rules.augmentations.persisted_deeds):
            name = scope_name(maker.key or "")
            if any(deeds_read(entry, section, [name]) for section, entry in found):
                found.append((PERSISTED_DEEDS, maker))
        return found

    def _reads_stat(self, section: Section, reads: Reads, stable_id: str) -> bool:
        if reads.among([stable_id, scope_name(stable_id)], "$player", "stats"):
            return True
        if section is ACHIEVEMENTS:
            return reads.reaches("game", "player", scope_name(stable_id))
        owners = ("uas", scope_name(self.game)) if section is PLAYER_STATS else ()
        return any(reads.reaches(owner, stable_id) for owner in owners)


def games_of(content: Content, game: str) -> list[str]:
    return [each for each in content.games if game in (each, EVERY_GAME)]


def forms_of(content: Content, game: str) -> list[Resolved]:
    return [form for each in games_of(content, game) for form in every_form(content, each)]


def targets_in(content: Content, game: str) -> Iterator[tuple[Target, str]]:
    """Each with its title, and once for each variant that has it."""
    site = content.site.layer
    for section in SECTIONS:
        own = list(section.rules(site))
        if game != EVERY_GAME:
            forms, site_wide = every_form(content, game), {rule.id for rule in own}
            rules = (rule for form in forms for rule in section.rules(form.augmentations))
            own = [rule for rule in rules if rule.id not in site_wide]
        yield from ((Target(game, section.name, rule.id), rule.title) for rule in own)
