"""Works out the files that a draft would change, and what is wrong with it, field by field."""

import dataclasses
import datetime as dt
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

import msgspec

from puzzlery._base.calendar import DAY
from puzzlery._base.errors import FileError, InvalidError
from puzzlery._base.wire.problems import Problem
from puzzlery._features.studio.editing.saving import etag_of
from puzzlery._features.studio.looks.previewing import LookPreview, preview_of
from puzzlery._features.studio.new_variant import scheduling
from puzzlery._features.studio.new_variant.drafting import Drafted, slug_from
from puzzlery._features.studio.new_variant.styles import STYLESHEETS
from puzzlery._features.studio.new_variant.wire import Day, Remark, VariantDraft, VariantReview
from puzzlery._features.studio.puzzles.month import name_of
from puzzlery._features.studio.puzzles.store import Listed
from puzzlery._rules.checker.checks import Checker
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.layout import VARIANTS, Address, address_of
from puzzlery._rules.content.limits import MAX_SLUG_LENGTH
from puzzlery._rules.content.look import Look
from puzzlery._rules.content.names import SLUG
from puzzlery._rules.content.schedule import rule_for, rule_on
from puzzlery._rules.content.structs import FrontMatter

DAYS_SHOWN = 28

# The start of a checker's message, and the field that it goes beside. The first match counts.
_FIELDS = {
    r"augmentations\.forceGameSettings\.(\w+)": r"settings.\1",
    r"augmentations\.forceGameSettings": "settings",
    r"augmentations\.leaderboards\[0\]\.valueExp": "board.formula",
    r"augmentations\.leaderboards\[0\]\.(?:displayName|stableID)": "board.name",
    r"augmentations\.leaderboards\[0\]\.deedID": "board.deed",
    r"augmentations\.leaderboards": "board",
    r"look\.(font|stylesheet)": r"\1",
    r"look": "color",
    r"displayName": "name",
    r"shortDescription": "about",
    r"(emoji|help)": r"\1",
    r"schedule": "days",
}


class Proposal:
    """A draft laid over staging. `puzzles` are those on the calendar from `today` on."""

    def __init__(
        self,
        draft: VariantDraft,
        files: Mapping[str, bytes],
        content: Content,
        puzzles: Sequence[Listed],
        today: dt.date,
    ) -> None:
        self.draft, self.files, self._content, self._today = draft, files, content, today
        self._puzzles = {
            each.date: each
            for each in puzzles
            if each.game == draft.game and not (each.voided or each.imported)
        }
        self._schedule = content.config(draft.game).schedule
        self._paths = {address_of(path): path for path in files}
        taken = {variant.lower() for variant, _ in content.variants_of(draft.game)}
        typed = draft.slug.strip()
        self.slug = typed if SLUG.fullmatch(typed) else slug_from(draft.name, taken)
        self.path = f"{VARIANTS}/{draft.game}/{self.slug}.json"
        self.drafted = Drafted(draft, self.slug, content)
        self.rules = scheduling.rules_for(self._schedule, self.slug, draft.dates, draft.weekdays)

    @property
    def new_assets(self) -> dict[str, bytes]:
        path = self.draft.stylesheet
        is_new = path in STYLESHEETS and path not in self.files
        return {path: STYLESHEETS[path][1].encode()} if is_new else {}

    @cached_property
    def changes(self) -> dict[str, bytes]:
        """Raises InvalidError if the schedule cannot be changed."""
        config = self._paths[Address(self.draft.game)]
        scheduled = scheduling.with_rules(self.files[config], config, self.slug, self.rules)
        return {self.path: self.drafted.text.encode(), config: scheduled, **self.new_assets}

    def review(self) -> VariantReview:
        summary = [
            *self.drafted.summary,
            *(f"Every {day}" for day in scheduling.WEEKDAYS if day in self.draft.weekdays),
        ]
        return VariantReview(
            slug=self.slug,
            remarks=self.remarks(),
            look=self._look(),
            summary=summary,
            days=[self._day(self._today + ahead * DAY) for ahead in range(DAYS_SHOWN)],
            path=self.path,
            text=self.drafted.text,
        )

    def remarks(self) -> list[Remark]:
        found = [*self.drafted.remarks, *self._about_slug(), *self._about_days()]
        try:
            changes = self.changes
        except InvalidError as error:
            found.append(Remark("days", str(error)))
            changes = {self.path: self.drafted.text.encode(), **self.new_assets}
        # Where this page has explained a field, the checker would only say it again.
        explained = {each.field for each in found if each.field != "days"}
        explained |= {"board" for field in explained if field.startswith("board.")}
        checked = (_remark(problem) for problem in self._problems(changes))
        return found + [each for each in checked if each.field not in explained]

    def _problems(self, changes: Mapping[str, bytes]) -> list[Problem]:
        rival = self._paths.get(Address(self.draft.game, self.slug))
        others = {path: data for path, data in self.files.items() if path != rival}
        try:
            checker = Checker({**others, **changes})
        except FileError as error:
            return error.problems
        own = checker.check_file(self.path)
        if any(problem.severity == "error" for problem in own):
            return own
        config = checker.check_file(self._paths[Address(self.draft.game)])
        return own + [
            p for p in config if p.severity == "error" and p.message.startswith("schedule")
        ]

    def _about_slug(self) -> Iterator[Remark]:
        typed = self.draft.slug.strip()
        if typed and typed != self.slug:
            rule = f"Use up to {MAX_SLUG_LENGTH} letters (a to z), digits and hyphens"
            yield Remark("slug", f"{rule}, as in {slug_from(typed)}.")
        elif path := self._paths.get(Address(self.draft.game, self.slug)):
            data = self.files[path]
            if etag_of(data) == self.draft.etag or data == self.drafted.text.encode():
                return
            changed = f"Someone has changed {path} since you saved it. Go on in the Edit page."
            taken = "This game already has a variant with this slug. Choose another."
            yield Remark("slug", changed if self.draft.etag else taken)

    def _about_days(self) -> Iterator[Remark]:
        for date in sorted(set(self.draft.dates)):
            if why := self._why_taken(date):
                yield Remark("days", why)

    def _why_taken(self, date: dt.date) -> str | None:
        if date < self._today:
            return f"{date} has passed. Pick a later day."
        if date == self._today:
            return (
                "Today's puzzle is already open. Pick a later day. After the deploy, the Puzzles "
                "page can add this variant to today as a second puzzle."
            )
        if puzzle := self._puzzles.get(date):
            return (
                f"{date} already has puzzle {puzzle.id}. Move or withdraw it on the Puzzles page."
            )
        if any(part.variant for part in self._content.events.parts_on(self.draft.game, date)):
            return f"An event chooses this game's variant on {date}. Pick another day."
        return None

    def _day(self, date: dt.date) -> Day:
        game, content = self.draft.game, self._content
        if self._why_taken(date):
            puzzle = self._puzzles.get(date)
            fixed = (
                puzzle.front_matter
                if puzzle
                else FrontMatter(variant=rule_on(content, game, date).variant)
            )
            return Day(date, name_of(content, game, fixed), "taken")
        others = [r for r in self._schedule if not (r.variant and r.variant.slug == self.slug)]
        rule = rule_for([*others, *self.rules], date)
        if rule in self.rules:
            return Day(date, self.draft.name.strip().replace("|", "") or "Your variant", "ours")
        return Day(date, name_of(content, game, FrontMatter(variant=rule.variant)), "free")

    def _look(self) -> LookPreview:
        look = Look()
        with suppress(msgspec.ValidationError):  # The remarks say why.
            look = msgspec.convert(self.drafted.look, Look)
        data = self.drafted.data
        heading = FrontMatter(
            display_name=data.get("displayName"), emoji=data.get("emoji"), look=look
        )
        content = dataclasses.replace(
            self._content, assets={**self._content.assets, **self.new_assets}
        )
        return preview_of(content, content.resolve(self.draft.game, heading))


def _remark(problem: Problem) -> Remark:
    for pattern, field in _FIELDS.items():
        if match := re.match(rf"{pattern}\S*: ", problem.message):
            return Remark(match.expand(field), problem.message[match.end() :], problem.severity)
    return Remark("", problem.message, problem.severity)
