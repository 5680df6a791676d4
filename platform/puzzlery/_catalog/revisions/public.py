"""Production's content as players may see it, which keeps a new variant a surprise."""

import datetime as dt

from puzzlery._base.db.pool import Connection, columns
from puzzlery._catalog.revisions.store import Revisions
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.layout import Address


async def public_content(connection: Connection, revisions: Revisions, today: dt.date) -> Content:
    """Without the variants that have had no puzzle yet, unless they are `alwaysListed`.

    It is for lists of what a site offers. A puzzle's own rules must come from the whole content.
    """
    content = (await revisions.production(connection)).content
    listed = await _listed(connection, content, today)
    return content.without_variants(frozenset(content.variants.keys() - listed))


async def _listed(connection: Connection, content: Content, today: dt.date) -> set[Address]:
    listed = {address for address, variant in content.variants.items() if variant.always_listed}
    if unlisted := content.variants.keys() - listed:
        listed |= await _opened_variants(connection, unlisted, today)
    return listed | {Address(address.game, address.variant) for address in listed}


async def _opened_variants(
    connection: Connection, addresses: set[Address], today: dt.date
) -> set[Address]:
    """A subvariant's puzzle counts for its variant too."""
    rows = await connection.fetch(
        """
        select asked.* from unnest($2::text[], $3::text[], $4::text[]) as asked (slug, name, sub)
        cross join lateral (
            select from puzzles
            where game = slug and variant = name and (sub is null or subvariant = sub)
              and (date <= $1 or opened)
            limit 1
        ) found
        """,
        today,
        *columns((each.game, each.variant, each.subvariant) for each in addresses),
    )
    return {Address(*row) for row in rows}


async def is_secret(
    connection: Connection, content: Content, address: Address, today: dt.date
) -> bool:
    """Whether it must not be played yet, even by someone who has guessed its slug.

    A variant has to ask for this, because release 0.1 let a program practise any variant.
    """
    lineage = {address, Address(address.game, address.variant)}
    if not any(
        content.variants[each].always_listed is False
        for each in lineage
        if each in content.variants
    ):
        return False
    return address not in await _listed(connection, content, today)
