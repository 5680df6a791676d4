"""Trying a draft, and saving it to staging. Nothing here reaches players."""

from collections.abc import Iterable

import msgspec

from puzzlery._base.calendar import LAST_DATE
from puzzlery._base.errors import InvalidError
from puzzlery._base.files.spelling import quoted
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._catalog.revisions.store import files_of
from puzzlery._features.site import Site
from puzzlery._features.studio.editing.playing import stage_new_puzzle
from puzzlery._features.studio.editing.saving import Edit, etag_of, save
from puzzlery._features.studio.new_variant.reviewing import Proposal
from puzzlery._features.studio.new_variant.wire import (
    Remark,
    SavedVariant,
    VariantDraft,
    VariantReview,
)
from puzzlery._features.studio.puzzles.month import generated_games
from puzzlery._features.studio.puzzles.store import between
from puzzlery._rules.content.structs import FrontMatter


async def review(site: Site, draft: VariantDraft) -> VariantReview:
    return await site.workers.slow((await _proposal(site, draft)).review)


async def play(site: Site, player_id: int, draft: VariantDraft) -> DailyPuzzle:
    """The draft goes in the puzzle's own front-matter, so a trial leaves no variant behind."""
    proposal = await _proposal(site, draft)
    remarks = await site.workers.slow(proposal.remarks)
    _refuse_errors(each for each in remarks if each.field not in ("name", "slug", "days"))
    if edits := [Edit(path, data, "") for path, data in proposal.new_assets.items()]:
        await save(site, player_id, edits, "Add a stylesheet")
    fields = {name: v for name, v in proposal.drafted.data.items() if name != "alwaysListed"}
    options = proposal.rules[0].options if proposal.rules else {}
    return await stage_new_puzzle(
        site, player_id, draft.game, msgspec.convert(fields, FrontMatter), options
    )


async def save_variant(site: Site, author_id: int, draft: VariantDraft) -> SavedVariant:
    """The variant, its days and its stylesheet are one revision."""
    proposal = await _proposal(site, draft)
    _refuse_errors(await site.workers.slow(proposal.remarks))
    edits = [
        Edit(path, data, etag_of(proposal.files[path]) if path in proposal.files else "")
        for path, data in proposal.changes.items()
    ]
    message = f"{'Change' if draft.etag else 'Add'} the variant {draft.name.strip()}"
    saved = await save(site, author_id, edits, message)
    return SavedVariant(proposal.slug, etag_of(proposal.changes[proposal.path]), saved.revision)


async def _proposal(site: Site, draft: VariantDraft) -> Proposal:
    today = site.calendar.today()
    async with site.database.snapshot() as connection:
        staging = await site.revisions.staging(connection)
        files = await files_of(connection, staging.id)
        puzzles = await between(connection, today, LAST_DATE)
    if draft.game not in generated_games(staging.content):
        message = f"Staging has no game {quoted(draft.game)} that generates its puzzles."
        raise InvalidError(message, field="game")
    return await site.workers.slow(Proposal, draft, files, staging.content, puzzles, today)


def _refuse_errors(remarks: Iterable[Remark]) -> None:
    for remark in remarks:
        if remark.severity == "error":
            raise InvalidError(remark.message, field=remark.field)
