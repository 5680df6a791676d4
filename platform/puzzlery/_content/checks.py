"""Finds what decodes but cannot work, when content is saved or a puzzle is added."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from puzzlery._content.content import Content, ContentFile, decode_files
from puzzlery._content.folder import refuse_too_much
from puzzlery._content.layout import CONFIGS, VARIANTS, Address, address_of
from puzzlery._content.puzzle_file import PuzzleFile
from puzzlery._content.section_checks import Finding, check_sections
from puzzlery._content.structs import ConfigFile, VariantChoice
from puzzlery._errors import FileError, Problem
from puzzlery._files.document import Document
from puzzlery._files.source import about_field
from puzzlery._files.spelling import quoted, suggest

_ALMOST_FRONT_MATTER = re.compile(r"\s*+(?:---[ \t]*\n|[-–—]++\s*+(?:\{\s*+\"|[\w$]++:))")


def check_content(files: Mapping[str, bytes]) -> list[Problem]:
    try:
        refuse_too_much("content", len(files), sum(map(len, files.values())))
    except FileError as error:
        return error.problems
    decoded, problems = decode_files(files)
    # A file that does not decode still counts as there, so that one slip gives one problem.
    present: set[Address] = set()
    for path in files:
        with suppress(FileError):
            present.add(address_of(path))
    for file in decoded:
        findings = [*_check_parent(file.address, present), *_check_file(file)]
        problems += [_locate(finding, file.document) for finding in findings]
    return _in_order(problems)


def check_puzzle(content: Content, game: str, puzzle: PuzzleFile) -> list[Problem]:
    """Raises NotFoundError if there is no such game."""
    content.config(game)
    front_matter = puzzle.front_matter
    findings = list(check_sections(game, {("augmentations",): front_matter.augmentations}))
    if front_matter.variant:
        findings += _check_variant(content, game, front_matter.variant)
    if puzzle.body_line == 1 and _ALMOST_FRONT_MATTER.match(puzzle.body):
        message = (
            "These dashes are read as part of the puzzle. "
            "Front-matter is JSON or YAML fields between two lines of exactly ---."
        )
        findings.append(Finding((), message, "warning"))
    if puzzle.body_line == 1 and not puzzle.body.strip():
        findings.append(Finding((), "The file is empty, so the game gets no puzzle.", "warning"))
    if puzzle.header is None:
        return [
            Problem(puzzle.file, 1, 1, f.severity, about_field(f.path, f.message)) for f in findings
        ]
    return _in_order(_locate(finding, puzzle.header) for finding in findings)


def _check_file(file: ContentFile) -> Iterator[Finding]:
    game, value = file.address.game, file.value
    if isinstance(value, ConfigFile):
        yield from check_sections(game, {(): value, ("integrations",): value.integrations})
        return
    yield from check_sections(game, {("augmentations",): value.augmentations})
    if value.variant:
        message = "This has no effect, because a variant is named by its file. Remove it."
        yield Finding(("variant",), message, "warning", at_key=True)


def _check_parent(address: Address, present: set[Address]) -> Iterator[Finding]:
    game, variant, subvariant = address
    if variant and Address(game) not in present:
        games = sorted(other.game for other in present if other.variant is None)
        message = f"This variant's game has no config, {CONFIGS}/{game}.json."
        yield Finding((), f"{message} {suggest(game, games)}")
    if subvariant and Address(game, variant) not in present:
        message = f"This subvariant has no variant. Add {VARIANTS}/{game}/{variant}.json"
        yield Finding((), message + ", which may hold just {}.")


def _check_variant(content: Content, game: str, choice: VariantChoice) -> Iterator[Finding]:
    pairs = content.variants_of(game)
    variants = [variant for variant, sub in pairs if sub is None]
    subvariants = [sub for variant, sub in pairs if variant == choice.slug and sub]
    if choice.slug not in variants:
        message = f"The game {quoted(game)} has no variant {quoted(choice.slug)}."
        yield Finding(("variant", "slug"), f"{message} {suggest(choice.slug, variants)}")
    elif (wanted := choice.subvariant_slug) and wanted not in subvariants:
        message = f"The variant {quoted(choice.slug)} has no subvariant {quoted(wanted)}."
        yield Finding(("variant", "subvariantSlug"), f"{message} {suggest(wanted, subvariants)}")


def _locate(finding: Finding, document: Document) -> Problem:
    path, message, severity, at_key, within = finding
    return document.problem(path, message, severity, at_key=at_key, within=within)


def _in_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda problem: (problem.file, problem.line, problem.column))
