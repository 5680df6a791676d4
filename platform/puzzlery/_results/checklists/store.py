"""Players' progress in the database. Whoever writes it holds the player's lock."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from puzzlery._base.db.pool import array_text, text_columns
from puzzlery._base.db.statements import Read, Rows, Write, nothing_to_read
from puzzlery._rules.fold.checklists import Progress


class ProgressKey(NamedTuple):
    player_id: int
    game: str
    stable_id: str


def reading_progress(player_ids: Collection[int]) -> Read[dict[ProgressKey, Progress]]:
    query = """
        select player_id, game, stable_id, step, banked, dismissed from checklist_progress
        where player_id = any($1::text::integer[])
    """
    return Read(query, [array_text(player_ids)], _progress) if player_ids else nothing_to_read({})


def _progress(rows: Rows) -> dict[ProgressKey, Progress]:
    return {ProgressKey(*row[:3]): Progress(*row[3:]) for row in rows}


def progress_writes(changed: Mapping[ProgressKey, Progress]) -> Iterator[Write]:
    if changed:
        yield Write(
            """
            insert into checklist_progress (player_id, game, stable_id, step, banked, dismissed)
            select unnest($1::text::integer[]), unnest($2::text::text[]), unnest($3::text::text[]),
                   unnest($4::text::integer[]), unnest($5::text::integer[]),
                   unnest($6::text::boolean[])
            on conflict (player_id, game, stable_id) do update
            set step = excluded.step, banked = excluded.banked, dismissed = excluded.dismissed
            """,
            text_columns((*key, *progress) for key, progress in changed.items()),
        )
