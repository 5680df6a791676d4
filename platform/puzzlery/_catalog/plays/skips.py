"""Counts of the rules that did nothing for a play, by day and reason."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence

from puzzlery._base.db.pool import Connection, text_columns
from puzzlery._base.db.statements import Write
from puzzlery._base.wire.stats import SkipCount
from puzzlery._catalog.plays.completions import CompletedPlay
from puzzlery._rules.evaluation.effects import Skip


def skip_writes(skips: Sequence[tuple[CompletedPlay, Skip]]) -> Iterator[Write]:
    keys = [(play.game, play.played_on, play.revision_id, *skip) for play, skip in skips]
    examples = {key: play.play_id for key, (play, _) in zip(keys, skips, strict=True)}
    if not keys:
        return
    yield Write(
        """
        insert into skips as s
            (game, date, revision_id, section, stable_id, reason, count, example_play_id)
        select unnest($1::text::text[]), unnest($2::text::date[]), unnest($3::text::integer[]),
               unnest($4::text::text[]), unnest($5::text::text[]), unnest($6::text::text[]),
               unnest($7::text::bigint[]), unnest($8::text::bigint[])
        on conflict (game, date, revision_id, section, stable_id, md5(reason)) do update
        set count = s.count + excluded.count, example_play_id = excluded.example_play_id
        """,
        text_columns((*key, count, examples[key]) for key, count in sorted(Counter(keys).items())),
    )


async def skips_on(connection: Connection, game: str, date: dt.date) -> list[SkipCount]:
    rows = await connection.fetch(
        """
        select section, stable_id, reason, revision_id, count, example_play_id from skips
        where game = $1 and date = $2 order by count desc, stable_id, reason limit 1000
        """,
        game,
        date,
    )
    return [SkipCount(*row) for row in rows]
