"""Storing a build, and pointing its game's config in staging at it."""

import re

import msgspec

from puzzlery._base.errors import ConflictError, FileError
from puzzlery._base.files.spelling import quoted
from puzzlery._base.files.text import decode_text
from puzzlery._base.wire.hosted_games import AddedGame, ConfigChoice
from puzzlery._catalog.hosted import store
from puzzlery._catalog.hosted.package import ITS_MANIFEST, Package
from puzzlery._catalog.hosted.sources import MANIFEST
from puzzlery._catalog.referee.store import is_refereed
from puzzlery._catalog.revisions.store import files_of
from puzzlery._features.site import Site
from puzzlery._features.studio.editing.saving import Edit, etag_of, save
from puzzlery._features.studio.editor.splicing import splice
from puzzlery._features.studio.editor.wire import FormEdit
from puzzlery._rules.content.layout import CONFIGS, Address, address_of


async def install(
    site: Site, author_id: int, package: Package, choice: ConfigChoice | None = None
) -> AddedGame:
    """The manifest becomes the config, unless designers have edited the one in staging."""
    slug, usual_path = package.slug, f"{CONFIGS}/{package.slug}.json"
    async with site.database.transaction() as connection:
        if await is_refereed(connection, slug):
            message = f"{quoted(slug)} is a game that this site has refereed. Choose another slug."
            raise ConflictError(message, field="slug")
        staging = await site.revisions.staging(connection)
        if staging.content.has_code(slug) and choice != "replace":
            message = f"{quoted(slug)} is a built-in game here. Choose another slug, or replace it."
            raise ConflictError(message, field="config")
        files = await files_of(connection, staging.id)
        old_build = staging.content.games[slug].build if slug in staging.content.games else None
        old_manifest = await store.build_file(connection, old_build or "", ITS_MANIFEST)
        await store.insert_build(connection, package)

    path = next((each for each in files if address_of(each) == Address(slug)), usual_path)
    staged = decode_text(files[path], path) if path in files else None
    was = old_manifest and old_manifest.decode()
    if staged is None or (choice is None and was and staged == _naming(was, old_build)):
        choice = "replace"
    elif choice is None and was != package.manifest:
        raise ConflictError(
            f"{path} has edits of its own, and this {MANIFEST} is new too. Say whether to keep "
            "the site's config or replace it.",
            field="config",
        )
    guard = etag_of(files[path]) if path in files else ""
    if choice == "replace" or staged is None:
        moved = [] if path == usual_path else [Edit(path, None, guard)]
        text = _naming(package.manifest, package.build)
        edits = [*moved, Edit(usual_path, text.encode(), "" if moved else guard)]
    else:
        edits = [Edit(path, _naming(staged, package.build, path).encode(), guard)]
    try:
        saved = await save(site, author_id, edits, f"Add build {package.build[:8]} of {slug}")
    except FileError as error:
        own = usual_path if choice == "replace" else None
        raise FileError(
            [p.in_file(MANIFEST) if p.file == own else p for p in error.problems]
        ) from None
    return AddedGame(slug, package.build, saved.revision, saved.warnings)


def _naming(config: str, build: str | None, path: str = MANIFEST) -> str:
    if path.lower().endswith((".yaml", ".yml")):
        rest = re.sub(r"(?m)^build:.*\n?", "", config).rstrip("\n")
        return f"{rest}\nbuild: {msgspec.json.encode(build).decode()}\n"
    return splice(FormEdit(config, "set", ["build"], build)).text
