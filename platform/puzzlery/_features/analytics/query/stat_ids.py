"""A misspelt id of a puzzle's stat, which would otherwise just be missing from every row."""

from collections.abc import Sequence

from puzzlery._base.db.pool import Connection
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._features.analytics.query import store
from puzzlery._features.analytics.query.formulas import Formula
from puzzlery._features.analytics.query.names import stat_id


async def stat_warnings(
    connection: Connection, formulas: Sequence[Formula], puzzles: Sequence[store.DatedPuzzle]
) -> list[str]:
    uses = [
        (formula, id, node.span.start)
        for formula in formulas
        for node in formula.nodes
        if (id := stat_id(node)) is not None
    ]
    if not uses:
        return []
    stored = await store.stat_ids(connection, puzzles)
    return [
        formula.placed(
            f"No puzzle of these days has the stat {quoted(id)}. {suggest(id, stored)}", offset
        )
        for formula, id, offset in uses
        if id not in stored
    ]
