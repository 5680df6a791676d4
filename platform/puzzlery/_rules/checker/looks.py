"""Checks looks, help and assets."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from puzzlery._base.errors import FileError
from puzzlery._base.files.limits import MAX_PROBLEMS
from puzzlery._base.files.spelling import nearest, quoted, suggest
from puzzlery._base.files.text import decode_text
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.checker.findings import Finding
from puzzlery._rules.content.assets import Kind, asset_path, refuse_unfit, type_of
from puzzlery._rules.content.layout import Address
from puzzlery._rules.content.look import Look, merged_look
from puzzlery._rules.looks.css import draw, stylesheet_in, usable
from puzzlery._rules.looks.parts import every_part, parts_of
from puzzlery._rules.looks.stylesheet import Fault
from puzzlery._rules.looks.tokens import FONTS, SCHEMES, own_colors, palette, poor_contrasts


@dataclass(frozen=True)
class Looks:
    """Every config's and variant's own look, and the assets that they can name."""

    by_address: Mapping[Address, Look] = field(default_factory=dict)
    assets: Mapping[str, bytes] = field(default_factory=dict)
    # The site's own colours, which lie beneath them all.
    site: Look = field(default_factory=Look)

    def check(self, game: str, beneath: Sequence[Address], look: Look) -> Iterator[Finding]:
        """Of one layer, which is laid over those `beneath`."""
        if look == Look():
            return
        if look.font not in FONTS:
            yield from self._check_named("font", look.font, "font")
        yield from self._check_named("background", look.background, "picture")
        yield from self._check_named("stylesheet", look.stylesheet, "stylesheet")
        if path := usable(look.stylesheet, "stylesheet", self.assets):
            yield from self._check_parts(game, path)
        inherited = [self.by_address[at] for at in beneath if at in self.by_address]
        yield from check_contrast(look, merged_look([self.site, *inherited, look]))

    def check_asset(self, path: str) -> list[Problem]:
        """One that no config or variant uses gets only warnings, since it harms nobody yet."""
        problems = self._problems_of(path)
        if path in self._used:
            return problems
        return [replace(p, severity="warning").quoting(p.source_line) for p in problems]

    def fault_in_picture(self, path: str) -> str | None:
        if fault := self._fault_in_naming(path, ("picture",)):
            return fault
        return next((f"{path}: {each.message}" for each in self._problems_of(path)), None)

    @cached_property
    def _used(self) -> set[str]:
        used: set[str] = set()
        for look in self.by_address.values():
            used |= {asset_path(n) for n in (look.font, look.background, look.stylesheet) if n}
            used |= draw(look, self.assets).assets
        return used

    def _check_named(self, name: str, written: str | None, kind: Kind) -> Iterator[Finding]:
        if not written:
            return
        path = asset_path(written)
        if fault := self._fault_in_naming(path, (kind,)):
            if kind == "font" and "." not in written:
                fault = f"There is no font {quoted(written)}. {suggest(written, FONTS)}"
            yield Finding(("look", name), fault)
        elif path not in self._used:
            # This is a puzzle's look. Otherwise the asset's own check reports its errors.
            for error in [p for p in self._problems_of(path) if p.severity == "error"][:1]:
                yield Finding(("look", name), f"{path}, line {error.line}: {error.message}")

    def _fault_in_naming(self, path: str, kinds: Sequence[Kind]) -> str | None:
        wanted = " or ".join(kinds)
        fitting = [each for each in self.assets if type_of(each).kind in kinds]
        if path in fitting:
            return None
        if path in self.assets:
            return f"{quoted(path)} is a {type_of(path).kind}, and this needs a {wanted}."
        return f"There is no {wanted} {quoted(path)}. {suggest(path, fitting)}"

    def _check_parts(self, game: str, path: str) -> Iterator[Finding]:
        """A stylesheet may serve several games, so only one that misses this game is reported."""
        own = parts_of(game)
        named = {mention.name for mention in stylesheet_in(self.assets[path], path).parts}
        if not own:
            message = f"This may have no effect, because {game} declares no parts to style."
        elif named and not named & own.keys():
            message = f"This styles none of {game}'s parts, which are {', '.join(own)}."
        else:
            return
        yield Finding(("look", "stylesheet"), message, "warning")

    def _problems_of(self, path: str) -> list[Problem]:
        data = self.assets[path]
        try:
            refuse_unfit(path, data)
            if type_of(path).kind != "stylesheet":
                return []
            sheet, lines = stylesheet_in(data, path), decode_text(data, path).split("\n")
        except FileError as error:
            return error.problems
        faults = list(sheet.faults)
        for name, line, column in sheet.assets[:MAX_PROBLEMS]:
            if message := self._fault_in_naming(name, ("picture", "font")):
                faults.append(Fault(message, line, column, "error"))
            elif errors := self._problems_of(name):
                faults.append(Fault(f"{name}: {errors[0].message}", line, column, "error"))
        known = every_part()
        faults += [
            Fault(_no_part(name, known), line, column, "warning")
            for name, line, column in [m for m in sheet.parts if m.name not in known][:MAX_PROBLEMS]
        ]
        worst = sorted(faults, key=lambda fault: fault.severity)[:MAX_PROBLEMS]
        return [
            Problem(path, line, column, severity, message).quoting("".join(lines[line - 1 : line]))
            for message, line, column, severity in sorted(worst, key=lambda f: (f.line, f.column))
        ]


def _no_part(name: str, known: Iterable[str]) -> str:
    known = list(known)
    match = nearest(name, known)
    advice = f'Did you mean [data-part="{match}"]?' if match else suggest(name, known)
    return f"No game has the part {quoted(name)}. {advice}"


def check_contrast(own: Look, merged: Look) -> Iterator[Finding]:
    """Each of this layer's colours is reported once a theme, for its first poor pair."""
    for scheme in SCHEMES:
        given, colors, reported = own_colors(own, scheme), palette(merged, scheme), set()
        for text, ground, ratio, needed in poor_contrasts(colors):
            follows_ink = text == "onTile" and text not in own_colors(merged, scheme)
            blamed = next((n for n in (ground, "ink" if follows_ink else text) if n in given), None)
            if blamed is None or blamed in reported:
                continue
            reported.add(blamed)
            group = scheme if blamed in getattr(own, scheme).given() else "colors"
            message = (
                f"In the {scheme} theme, {text} ({colors[text]}) is hard to read on {ground} "
                f"({colors[ground]}). The contrast is {math.floor(ratio * 10) / 10:g} to 1, and "
                f"should be at least {needed:g}."
            )
            yield Finding(("look", group, blamed), message, "warning")
