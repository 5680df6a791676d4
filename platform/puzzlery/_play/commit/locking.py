"""The locks that batches of different players share, taken in order in one round trip."""

from collections.abc import Collection, Iterable

import msgspec

from puzzlery._base.db.pool import Connection, array_text
from puzzlery._base.db.statements import Read, Rows, Write, nothing_to_read
from puzzlery._base.numbers import tidy
from puzzlery._rules.fold.records import Tally
from puzzlery._rules.fold.site_totals import SiteTotals, TotalKey

# The function is in the migrations, since PostgreSQL promises no order within one statement.
_LOCK = """
    select * from lock_shared_results(
        $1::text::integer[], $2::text::text[], $3::text::text[], $4::text::integer[]
    )
"""


async def lock_shared(
    connection: Connection,
    puzzle_ids: Collection[int],
    total_keys: Collection[TotalKey],
    board_ids: Collection[int],
    also: Iterable[Write],
) -> tuple[dict[int, Tally], SiteTotals]:
    """Puzzles' stats, then the site's, then boards' ranges. No write in `also` may wait."""
    puzzles, keys = sorted(puzzle_ids), sorted(total_keys)

    def locked(rows: Rows) -> tuple[dict[int, Tally], SiteTotals]:
        [(completions, stats, values)] = rows
        tallies = map(Tally, completions, map(msgspec.json.decode, stats))
        pairs = zip(keys, values, strict=True)
        totals = {key: tidy(value) for key, value in pairs if value is not None}
        return dict(zip(puzzles, tallies, strict=True)), SiteTotals(totals)

    arguments = puzzles, [key.stable_id for key in keys], [key.during for key in keys], board_ids
    locking = Read(_LOCK, [array_text(each) for each in arguments], locked)
    # A practice or staging play shares nothing.
    asked = locking if any(arguments) else nothing_to_read((dict[int, Tally](), SiteTotals()))
    return await asked.on(connection, also)
