"""The checker's entry points, for wherever content is saved or a puzzle is added."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import filterfalse

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import read_document
from puzzlery._base.files.source import FieldPath, refusal
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._base.games import BrokenGameError, has_code
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.checker.access import check_access
from puzzlery._rules.checker.choices import check_choice, check_schedule
from puzzlery._rules.checker.constants import check_names
from puzzlery._rules.checker.events import check_event
from puzzlery._rules.checker.findings import Finding
from puzzlery._rules.checker.forced import check_forced, check_forced_in_event, merged_settings
from puzzlery._rules.checker.identity import check_identity, check_page
from puzzlery._rules.checker.languages import check_languages
from puzzlery._rules.checker.sections import Layer, check_sections
from puzzlery._rules.checker.survey import Samples, Survey
from puzzlery._rules.checker.tolerant_decoding import Decoded, decode_leniently
from puzzlery._rules.content.assets import is_asset
from puzzlery._rules.content.case_files import is_case_file
from puzzlery._rules.content.content import (
    Content,
    FileShape,
    code_layer,
    declared_in_code,
    shape_of,
)
from puzzlery._rules.content.events import Event, Events
from puzzlery._rules.content.folder import refuse_too_much
from puzzlery._rules.content.layout import CONFIGS, VARIANTS, Address, Annex, address_of, game_of
from puzzlery._rules.content.merge import join
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.page_files import is_page
from puzzlery._rules.content.puzzle_file import PuzzleFile
from puzzlery._rules.content.site import EVERY_GAME, SiteFile
from puzzlery._rules.content.structs import (
    AchievementsFile,
    Augmentations,
    ConfigFile,
    FrontMatter,
    PuzzleHeader,
    Variant,
)
from puzzlery._rules.games.settings import Values

_ALMOST_FRONT_MATTER = re.compile(r"\s*+(?:---[ \t]*\n|[-–—]++\s*+(?:\{\s*+\"|[\w$]++:))")


def check_content(files: Mapping[str, bytes]) -> list[Problem]:
    try:
        checker = Checker(files)
    except FileError as error:
        return error.problems
    return [problem for path in sorted(files) for problem in checker.check_file(path)]


def check_puzzle(content: Content, game: str, puzzle: PuzzleFile) -> list[Problem]:
    """Raises NotFoundError if there is no such game."""
    content.config(game)
    return _check_puzzle(Survey.of(content), game, puzzle)


class Checker:
    """A site's content, read as far as it can be. Raises FileError if there is too much."""

    def __init__(self, files: Mapping[str, bytes], samples: Samples | None = None) -> None:
        refuse_too_much("content", len(files), sum(map(len, files.values())))
        self._decoded: dict[str, tuple[Address | Annex, Decoded[FileShape]]] = {}
        self._refusals: dict[str, list[Problem]] = {}
        self._paths: dict[Address | Annex, str] = {}
        self._files = files
        self._assets: dict[str, bytes] = {}
        self._pages: dict[str, bytes] = {}
        for path in sorted(filterfalse(is_case_file, files)):
            try:
                self._read(path, files[path])
            except FileError as error:
                self._refusals[path] = error.problems
        values = {address: decoded.value for address, decoded in self._decoded.values()}
        files_read = {
            address: value
            for address, value in values.items()
            if isinstance(address, Address) and isinstance(value, ConfigFile | Variant)
        }
        layers = {
            address: join([*_code_beneath(address, value), *_places(value).values()])
            for address, value in files_read.items()
        }
        events = {
            address.slug: value
            for address, value in values.items()
            if isinstance(address, Annex) and isinstance(value, Event)
        }
        unreadable = [at for at in self._paths if isinstance(at, Address) and at not in layers]
        site = next((value for value in values.values() if isinstance(value, SiteFile)), None)
        self._schedules = {
            address.game: value.schedule
            for address, value in values.items()
            if isinstance(address, Address) and isinstance(value, ConfigFile)
        }
        self.survey = Survey(
            files_read, layers, Events(events), self._assets, site, unreadable, samples
        )

    def _read(self, path: str, data: bytes) -> None:
        address = address_of(path)
        if is_asset(path):
            self._assets[path] = data
            return
        if self._paths.setdefault(address, path) != path:
            raise refusal(path, f"{self._paths[address]} has the same name. Keep one of the two.")
        if is_page(path):
            self._pages[path] = data
            return
        self._decoded[path] = (
            address,
            decode_leniently(read_document(data, path), shape_of(address)),
        )

    def check_file(self, path: str) -> list[Problem]:
        if is_case_file(path):
            return self._case_problems[path]
        if path in self._refusals:
            return self._refusals[path]
        if is_asset(path):
            return self.survey.looks.check_asset(path)
        if is_page(path):
            return check_page(path, self._pages, self.survey.looks)
        address, decoded = self._decoded[path]
        return _in_order(decoded.problems(self._findings(address, decoded.value)))

    @cached_property
    def _case_problems(self) -> dict[str, list[Problem]]:
        # Imported on first use, because it brings in all the code that plays a case.
        from puzzlery._rules.checker.cases import check_cases

        decoded = self._decoded.values()
        is_sound = not self._refusals and not any(each.decode_errors for _, each in decoded)
        values = {address: each.value for address, each in decoded}
        return check_cases(self._files, Content.of(values, self._files) if is_sound else None)

    def check_puzzle(self, game: str, puzzle: PuzzleFile) -> list[Problem]:
        return _check_puzzle(self.survey, game, puzzle)

    def settings_of(self, game: str, puzzle: PuzzleFile) -> Values:
        front_matter = FrontMatter()
        with suppress(FileError):
            if puzzle.header:
                front_matter = decode_leniently(puzzle.header, PuzzleHeader).value
        return merged_settings(_puzzle_layer(self.survey, game, front_matter), self.survey)

    def refusals_of(self, game: str) -> list[Problem]:
        """Why some of a game's files could not be read."""
        paths = (path for address, path in self._paths.items() if game_of(address) == game)
        return [problem for path in paths for problem in self._refusals.get(path, ())]

    def _findings(self, address: Address | Annex, value: FileShape) -> Iterator[Finding]:
        try:
            if (game := game_of(address)) and self.survey.has_code(game):
                declared_in_code(game)
        except BrokenGameError as error:
            # A warning, so that the site's other games can still be started, saved and deployed.
            yield Finding((), f"This file's rules were not checked. {error}", "warning")
            return
        yield from check_languages(value)
        match address, value:
            case _, SiteFile() as site:
                yield from _check_site(site, self.survey)
                yield from check_identity(site, self.survey.looks, self._pages)
            case _, Event() as event:
                yield from check_event(event, self.survey)
                yield from check_forced_in_event(event, self.survey, self._schedules)
            case Annex(_, game), AchievementsFile() as file:
                yield from _check_achievements(game, file, self.survey)
            case Address() as at, ConfigFile() | Variant() as layer:
                yield from _check_layer(at, layer, self.survey)


def _check_layer(
    address: Address, value: ConfigFile | Variant, survey: Survey
) -> Iterator[Finding]:
    yield from _check_address(address, survey)
    yield from check_names(value.names, survey)
    if isinstance(value, Variant) and value.variant:
        message = "This has no effect, because a variant is named by its file. Remove it."
        yield Finding(("variant",), message, "warning", at_key=True)
    if isinstance(value, ConfigFile):
        if value.refereed and not survey.has_code(address.game):
            message = f"This has no effect, because no installed game is called {address.game}."
            yield Finding(("refereed",), message, "warning", at_key=True)
        yield from check_schedule(survey, address.game, value.schedule)
    beneath = survey.lineage(address)[:-1]
    layer = Layer(address.game, address, beneath, _places(value))
    yield from check_sections(layer, survey)
    yield from check_forced(layer, survey, value.schedule if isinstance(value, ConfigFile) else ())
    yield from survey.looks.check(address.game, beneath, value.look)


def _check_site(site: SiteFile, survey: Survey) -> Iterator[Finding]:
    """Its rules run on every game, so they are checked as if no deed were declared."""
    rules = site.augmentations
    yield from check_names(site.names, survey)
    yield from _check_game_order(site, survey)
    yield from check_access(site.access, survey)
    for name, used in (("deeds", rules.deeds), ("forceGameSettings", rules.force_game_settings)):
        if used:
            message = "This belongs to one game. Move it to that game's config."
            yield Finding(("augmentations", name), message, at_key=True)
    yield from check_sections(Layer(EVERY_GAME, None, [], {("augmentations",): rules}), survey)


def _check_game_order(site: SiteFile, survey: Survey) -> Iterator[Finding]:
    named = [entry.game for entry in site.games]
    for index, game in enumerate(named):
        if game in named[:index]:
            yield Finding(("games", index, "game"), f"{game} is in this list twice. Remove one.")
        elif game not in survey.games:
            # Only a warning, so that removing a game does not need a second edit.
            message = f"There is no {CONFIGS}/{game}.json. {suggest(game, survey.games)}"
            yield Finding(("games", index, "game"), message, "warning")


def _check_achievements(game: str, file: AchievementsFile, survey: Survey) -> Iterator[Finding]:
    if game not in survey.games:
        message = f"This file's game has no config, {CONFIGS}/{game}.json."
        yield Finding((), f"{message} {suggest(game, survey.games)}")
    yield from check_sections(Layer(game, None, [Address(game)], {(): file.augmentations}), survey)


def _code_beneath(address: Address, value: ConfigFile | Variant) -> list[Augmentations]:
    is_coded = isinstance(value, ConfigFile) and has_code(address.game, opted_in=value.refereed)
    return [code_layer(address.game)] if is_coded else []


def _places(value: ConfigFile | FrontMatter) -> dict[FieldPath, Augmentations]:
    if isinstance(value, ConfigFile):
        return {
            (): value,
            ("integrations",): value.integrations,
            ("augmentations",): value.augmentations,
        }
    return {("augmentations",): value.augmentations}


def _check_address(address: Address, survey: Survey) -> Iterator[Finding]:
    game, variant, subvariant = address
    if variant and Address(game) not in survey.present:
        message = f"This variant's game has no config, {CONFIGS}/{game}.json."
        yield Finding((), f"{message} {suggest(game, survey.games)}")
    if subvariant and Address(game, variant) not in survey.present:
        message = f"This subvariant has no variant. Add {VARIANTS}/{game}/{variant}.json"
        yield Finding((), message + ", which may hold just {}.")
    if not variant:
        symbol = scope_name(game)
        for twin in (g for g in survey.games if g > game and scope_name(g) == symbol):
            message = f"This game and {quoted(twin)} are both `{symbol}` in expressions."
            yield Finding((), f"{message} Rename one.", "warning")


def _check_puzzle(survey: Survey, game: str, puzzle: PuzzleFile) -> list[Problem]:
    if puzzle.header is None:
        doubt = _doubt_about_body(puzzle)
        return [Problem(puzzle.file, 1, 1, "warning", doubt)] if doubt else []
    try:
        decoded = decode_leniently(puzzle.header, PuzzleHeader)
    except FileError as error:
        return error.problems
    choice = decoded.value.variant
    layer = _puzzle_layer(survey, game, decoded.value)
    unknown = check_choice(survey, game, choice) if choice and game in survey.games else ()
    findings = [
        *unknown,
        *check_languages(decoded.value),
        *survey.looks.check(game, layer.beneath, decoded.value.look),
        *check_names(decoded.value.names, survey),
        *check_sections(layer, survey),
        *check_forced(layer, survey),
    ]
    if decoded.value.date and decoded.value.day is None:
        findings.append(Finding(("date",), f"There is no such day as {decoded.value.date}."))
    return _in_order(decoded.problems(findings))


def _puzzle_layer(survey: Survey, game: str, front_matter: FrontMatter) -> Layer:
    choice = front_matter.variant
    address = Address(game, choice.slug, choice.subvariant_slug) if choice else Address(game)
    return Layer(game, None, survey.lineage(address), _places(front_matter), front_matter.names)


def _doubt_about_body(puzzle: PuzzleFile) -> str | None:
    if puzzle.is_rewritten:
        return None
    if puzzle.body_line == 1 and _ALMOST_FRONT_MATTER.match(puzzle.body):
        return (
            "These dashes are read as part of the puzzle. "
            "Front-matter is JSON or YAML fields between two lines of exactly ---."
        )
    if puzzle.body_line == 1 and not puzzle.body.strip():
        return "The file is empty, so the game gets no puzzle."
    return None


def _in_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: (problem.line, problem.column))
