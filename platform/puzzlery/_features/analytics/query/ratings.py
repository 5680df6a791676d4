"""The difficulty page's ratings, which are fitted only for a query that reads them."""

import datetime as dt
from collections.abc import Sequence

from msgspec.structs import asdict

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import InvalidError
from puzzlery._features.analytics.difficulty.study import rate_puzzles
from puzzlery._features.analytics.query.formulas import Formula
from puzzlery._features.analytics.query.names import RATINGS, fact_of


async def ratings_for(
    connection: Connection,
    formulas: Sequence[Formula],
    game: str | None,
    first: dt.date,
    last: dt.date,
) -> tuple[dict[str, dict[str, float]], list[str]]:
    """Each puzzle's figures by its id, and the fit's warnings."""
    uses = [
        (formula, node.span.start)
        for formula in formulas
        for node in formula.nodes
        if fact_of(node) in RATINGS.values()
    ]
    if not uses:
        return {}, []
    formula, offset = uses[0]
    if game is None:
        formula.refuse("A rating compares the puzzles of one game. Choose a game.", offset)
    try:
        ratings, warnings = await rate_puzzles(connection, game, first, last)
    except InvalidError as error:
        message = formula.placed(f"The puzzles cannot be rated. {error}", offset)
        raise InvalidError(message, field=formula.field, code=error.code) from None
    figures = {str(id): asdict(each.adjusted) | {"raw": each.raw} for id, each in ratings.items()}
    return figures, warnings
