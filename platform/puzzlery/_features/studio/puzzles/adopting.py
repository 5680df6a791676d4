"""Copying built-in content into staging, as a site may want to after an upgrade."""

import difflib
from collections.abc import Mapping
from typing import NamedTuple

from puzzlery._base.errors import NotFoundError
from puzzlery._base.files.spelling import quoted
from puzzlery._base.files.text import decode_text
from puzzlery._catalog.revisions.store import files_of, staging_id
from puzzlery._features.site import Site
from puzzlery._features.studio.editing.saving import Edit, etag_of, save
from puzzlery._rules.content.folder import read_folder
from puzzlery._rules.content.layout import address_of


class Offer(NamedTuple):
    path: str
    # Staging's file for the same thing, which may be in another format.
    staged_path: str | None
    etag: str
    difference: list[str]


async def offers(site: Site) -> list[Offer]:
    async with site.database.connection() as connection:
        staged = await files_of(connection, await staging_id(connection))
    paths = {address_of(path): path for path in staged}
    found = []
    for path, data in read_folder(None).items():
        own = paths.get(address_of(path))
        before = decode_text(staged[own], own).splitlines() if own else []
        after = decode_text(data, path).splitlines()
        if lines := list(difflib.unified_diff(before, after, lineterm=""))[3:]:
            found.append(Offer(path, own, etag_of(staged[own]) if own else "", lines))
    return found


async def adopt(site: Site, author_id: int, etags: Mapping[str, str]) -> None:
    built_in = read_folder(None)
    staged_paths = {offer.path: offer.staged_path for offer in await offers(site)}
    edits = []
    for path, etag in etags.items():
        if path not in built_in:
            raise NotFoundError(f"There is no built-in file {quoted(path)}.", field="files")
        if (own := staged_paths.get(path)) and own != path:
            edits += [Edit(own, None, etag), Edit(path, built_in[path], "")]
        else:
            edits.append(Edit(path, built_in[path], etag))
    await save(site, author_id, edits, "Adopt built-in content")
