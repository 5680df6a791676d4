"""A game as its makers hand it over: a `puzzmo.json` and a build."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import Document, read_document
from puzzlery._base.files.source import refusal
from puzzlery._base.files.spelling import quoted
from puzzlery._base.files.text import decode_text
from puzzlery._base.games import has_code
from puzzlery._catalog.hosted.sources import MANIFEST, Source, inside, leads_outside
from puzzlery._rules.content.limits import MAX_PROSE_LENGTH
from puzzlery._rules.content.names import SLUG
from puzzlery._rules.content.structs import ConfigFile

ENTRY = "index.html"
# Where a build keeps what its manifest names. No file of its own can start with a dot.
ICON, HELP, ITS_MANIFEST = ".icon.svg", ".help.md", f".{MANIFEST}"

_USUAL_FOLDERS = ("dist", "build", "built")
# They would give away the days to come.
_PUZZLE_FOLDERS = ("puzzles/", "fixtures/")
_MAX_ICON_CHARACTERS = 8_000


@dataclass(frozen=True)
class Package:
    slug: str
    files: Mapping[str, bytes]

    @property
    def manifest(self) -> str:
        return self.files[ITS_MANIFEST].decode()

    @cached_property
    def build(self) -> str:
        """The same for the same files, on any site."""
        listing = (
            f"{path}\0{hashlib.sha256(data).hexdigest()}\0" for path, data in self.files.items()
        )
        return hashlib.sha256("".join(sorted(listing)).encode()).hexdigest()[:32]


def read_package(source: Source, slug: str | None = None, build: Source | None = None) -> Package:
    """`build` is the build's own folder, if the maker named one. It overrides `output.dir`."""
    data = source.read(MANIFEST)
    if data is None:
        raise refusal(MANIFEST, "The game has no such file. It belongs beside the build's folder.")
    document = read_document(data, MANIFEST)
    config = document.decode(ConfigFile)
    slug = slug or config.game.slug or ""
    if not SLUG.fullmatch(slug):
        message = (
            'The game needs a slug of letters (a to z), digits and hyphens, such as "my-game".'
        )
        raise FileError([document.problem(("game", "slug"), message)])
    if has_code(slug):
        message = f"{quoted(slug)} is a game that this site referees. Choose another slug."
        raise FileError([document.problem(("game", "slug"), message)])
    files = _named_build(build) if build else _found_build(source, document, config.output.dir)
    files[ITS_MANIFEST] = decode_text(data, MANIFEST).encode()
    for name, field, path, limit in (
        (ICON, "iconPath", config.game.icon_path, _MAX_ICON_CHARACTERS),
        (HELP, "helpPath", config.game.help_path, MAX_PROSE_LENGTH),
    ):
        if path:
            files[name] = _named_text(source, document, field, path, limit)
    return Package(slug, files)


def _named_build(build: Source) -> dict[str, bytes]:
    if build.read(ENTRY) is None:
        raise refusal(ENTRY, "The folder that --build-dir names has no such file. Build the game.")
    files = build.files_in("")
    return _without_private(files) if MANIFEST in files else files


def _found_build(source: Source, manifest: Document, written: str | None) -> dict[str, bytes]:
    # A manifest is a stranger's, so it cannot choose which of the host's folders become public.
    is_outside = bool(written and leads_outside(written))
    folders = [] if is_outside else [inside(written)] if written else [*_USUAL_FOLDERS]
    # A page beside a package.json is a source, which a browser cannot run.
    beside = [""] if source.read("package.json") is None else []
    for folder in (*folders, *beside):
        if source.read(f"{folder}/{ENTRY}".lstrip("/")) is not None:
            files = source.files_in(folder)
            return files if folder else _without_private(files)
    if is_outside:
        message = (
            "This path leads outside the game's folder. Name the build's folder with --build-dir, "
            f"or zip the build with {MANIFEST} beside its {ENTRY}."
        )
        raise FileError([manifest.problem(("output", "dir"), message)])
    places = " or ".join(f"{folder or '.'}/{ENTRY}" for folder in folders)
    raise refusal(MANIFEST, f"There is no {places}. Build the game first, or set output.dir.")


def _without_private(files: Mapping[str, bytes]) -> dict[str, bytes]:
    private = (*_PUZZLE_FOLDERS, MANIFEST)
    return {path: data for path, data in files.items() if not path.startswith(private)}


def _named_text(source: Source, manifest: Document, field: str, path: str, limit: int) -> bytes:
    data = source.read(inside(path))
    text = None if data is None else decode_text(data, path)
    if text is None or len(text) > limit:
        fault = "is not there" if text is None else f"has more than {limit:,} characters"
        raise FileError([manifest.problem(("game", field), f"{quoted(path)} {fault}.")])
    return text.encode()
