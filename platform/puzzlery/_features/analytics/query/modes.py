"""The aggregate `mode`, which is the only one whose result may be text, or true or false."""

from puzzlery._features.analytics.query.statement import Statement
from puzzlery._features.analytics.query.values import FROM_JSON, Kind, Value, from_json


def commonest(statement: Statement, value: Value) -> dict[Kind, str]:
    """An aggregate for each kind that it may be. In any group, at most one is not null.

    Of values that tie, PostgreSQL takes the first in order, so text must not sort by its locale.
    """
    is_mixed = len(value.parts) > 1
    parts = (value.kept(statement) if is_mixed else value).parts or {"number": "null::float8"}
    keys = {
        kind: f'({parts[kind]}) collate "C"' if kind == "text" else f"({parts[kind]})"
        for kind in FROM_JSON
        if kind in parts
    }
    listed = ", ".join(keys.values())
    if not is_mixed:
        return dict.fromkeys(keys, f"mode() within group (order by {listed})")
    # The kinds compete as one row, whose fields PostgreSQL names f1, f2 and f3.
    row = f"mode() within group (order by row({listed})) filter (where num_nonnulls({listed}) > 0)"
    return {kind: from_json(f"to_jsonb({row}) -> 'f{at}'", kind) for at, kind in enumerate(keys, 1)}
