"""Completions and their deeds in the database."""

import datetime as dt
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from puzzlery._base.db.pool import Connection, array_text, columns, text_columns
from puzzlery._base.db.statements import Read, Write, nothing_to_read, write
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.completions import Completion, PlayKind
from puzzlery._catalog.plays.packing import packed, packed_columns, template_write
from puzzlery._rules.evaluation.deeds import KINDS
from puzzlery._rules.fold.site_totals import Addition

# A game, a date, a name, its kind, and the last day on which it is kept.
DeedName = tuple[str, dt.date, str, str, dt.date]


class Posted(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    board_id: int
    stable_id: str
    value: Number
    subscore: Number | None = None
    text: str | None = None


class Receipt(msgspec.Struct, frozen=True, omit_defaults=True):
    """Enough to answer a repeat, and to rebuild entries after transient deeds are gone."""

    completion: Completion
    posted: list[Posted]
    # The names of its transient deeds, so that it is known what a wipe took.
    transient: list[str] = []
    # What the game reported, or None, under each name that `persistedDeeds` changed.
    overwritten: dict[str, Any] = {}
    event_values: dict[str, Any] = {}
    # What it added to site stats, so that they can be recomputed after its deeds are gone.
    added: list[Addition] = []
    # The site's stats that its achievements read. Release 0.1 did not record them.
    site_seen: dict[str, Number] | None = None
    # What its rules read of `$player` and `$today`.
    context: Mapping[str, Any] | None = None
    # The boards whose champions' league its player was in.
    champion_of: list[str] = []
    # Every badge whose rule it met, new or not, so that a badge can move to it after a wipe.
    # None if it had no deed to lose or no such rule, and from release 0.1.
    qualified: list[str] | None = None
    # Of the results that cannot be formatted again: by language, then by the English.
    translations: dict[str, dict[str, str]] = {}


# Takes what `RECEIPT` selects.
read_receipt = msgspec.json.Decoder(Receipt).decode


class CompletedPlay(NamedTuple):
    play_id: int
    finished_at: dt.datetime
    player_id: int
    puzzle_id: int
    date: dt.date
    game: str
    revision_id: int
    kind: PlayKind
    solved: bool
    persisted: dict[str, Any]
    receipt: Receipt
    transient: dict[str, Any]
    # The day of the finish, or the puzzle's for a daily: transient deeds and skips go by it.
    played_on: dt.date
    imported: bool


def completion_writes(plays: Sequence[CompletedPlay]) -> Iterator[Write]:
    """None of these waits for a lock. Their deeds' names must be written too."""
    fields = columns(plays)
    receipts = [packed(p.receipt, (*p.persisted.values(), *p.transient.values())) for p in plays]
    yield template_write(receipts)
    yield Write(
        """
        insert into completions (
            play_id, finished_at, player_id, puzzle_id, date, game, revision_id, kind, solved,
            deeds, imported, receipt_template, receipt_numbers, receipt_texts
        )
        select play_id, finished_at, player_id, puzzle_id, date, game, revision_id, kind, solved,
               deeds, imported, template, decode(numbers, 'hex'), texts
        from (
            select unnest($1::text::bigint[]) as play_id,
                   unnest($2::text::timestamptz[]) as finished_at,
                   unnest($3::text::integer[]) as player_id,
                   unnest($4::text::integer[]) as puzzle_id, unnest($5::text::date[]) as date,
                   unnest($6::text::text[]) as game, unnest($7::text::integer[]) as revision_id,
                   unnest($8::text::text[]) as kind, unnest($9::text::boolean[]) as solved,
                   jsonb_array_elements($10) as deeds, unnest($11::text::boolean[]) as imported,
                   unnest($12::text::bigint[]) as template, unnest($13::text::text[]) as numbers,
                   unnest($14::text::text[]) as texts
        ) t
        """,
        [
            *map(array_text, fields[:9]),
            fields[9],
            array_text([p.imported for p in plays]),
            *packed_columns(receipts),
        ],
    )
    yield from _transient_writes(plays)


async def overwrite_completions(connection: Connection, plays: Sequence[CompletedPlay]) -> None:
    """For imported plays, which keep their ids. The caller holds their players' locks."""
    fields = columns(
        (p.play_id, p.finished_at, p.revision_id, p.solved, p.persisted) for p in plays
    )
    await connection.execute(
        """
        update completions c
        set finished_at = t.at, revision_id = t.revision_id, solved = t.solved, deeds = t.deeds
        from unnest($1::bigint[], $2::timestamptz[], $3::integer[], $4::boolean[], $5::jsonb[])
            as t (play_id, at, revision_id, solved, deeds)
        where c.play_id = t.play_id and c.play_id = any($1)
        """,
        *fields,
    )
    await connection.execute(
        """
        update plays set started_at = (select finished_at from completions where play_id = plays.id)
        where id = any($1)
        """,
        fields[0],
    )
    await replace_receipts(connection, {play.play_id: play.receipt for play in plays})
    await connection.execute("delete from transient_deeds where play_id = any($1)", fields[0])
    await write(connection, [*_transient_writes(plays), *deed_name_writes(plays)])


async def names_persisted_live(connection: Connection, game: str) -> set[str]:
    """The deeds that the game's latest plays on this site have kept."""
    rows = await connection.fetch(
        """
        select distinct jsonb_object_keys(deeds) as name from (
            select deeds from completions where game = $1 and not imported and not voided
            order by date desc limit 100
        ) latest
        """,
        game,
    )
    return {row["name"] for row in rows}


def _transient_writes(plays: Sequence[CompletedPlay]) -> Iterator[Write]:
    if fields := columns((p.play_id, p.played_on, p.transient) for p in plays if p.transient):
        yield Write(
            """
            insert into transient_deeds (play_id, date, deeds)
            select unnest($1::text::bigint[]), unnest($2::text::date[]), jsonb_array_elements($3)
            """,
            [*map(array_text, fields[:2]), fields[2]],
        )


def reading_deed_names(days: Collection[tuple[str, dt.date]]) -> Read[set[DeedName]]:
    """Those of each game and date that are kept for good, or until that date closes."""
    if not days:
        return nothing_to_read(set())
    query = """
        select slug, day, name, kind, kept_until
        from (select unnest($1::text::text[]) as slug, unnest($2::text::date[]) as day) t, lateral (
            select * from deed_names
            where game = slug and date = day and kept_until in (day, 'infinity') offset 0
        ) n
    """
    return Read(query, text_columns(days), lambda rows: {tuple(row) for row in rows})


def deed_name_writes(
    plays: Sequence[CompletedPlay], stored: Collection[DeedName] = ()
) -> Iterator[Write]:
    """It waits for a lock if another batch is adding the same name."""
    if names := _deed_names(plays).difference(stored):
        yield Write(
            """
            insert into deed_names (game, date, name, kind, kept_until)
            select * from unnest($1::text[], $2::date[], $3::text[], $4::text[], $5::date[])
            on conflict do nothing
            """,
            columns(sorted(names)),
        )


def _deed_names(plays: Sequence[CompletedPlay]) -> set[DeedName]:
    # Most plays of a puzzle have the same deeds.
    shapes = {
        (play.game, play.date, kept_until, tuple(deeds), tuple(map(type, deeds.values())))
        for play in plays
        if play.kind in ("daily", "archive")
        for deeds, kept_until in ((play.persisted, dt.date.max), (play.transient, play.played_on))
    }
    return {
        (game, date, name, KINDS[kind], kept_until)
        for game, date, kept_until, names, kinds in shapes
        for name, kind in zip(names, kinds, strict=True)
    }


async def is_voided(connection: Connection, play_id: int) -> bool:
    return bool(
        await connection.fetchval("select voided from completions where play_id = $1", play_id)
    )


async def wipe_transient_deeds(connection: Connection, through: dt.date, limit: int) -> int:
    """Delete up to `limit` plays' transient deeds, leaving any that another server is deleting."""
    wiped: int = await connection.fetchval(
        """
        with noted as (
            update deed_names set wiped = true where ctid = any(array(
                select ctid from deed_names where kept_until <= $1 and not wiped
                for update skip locked
            ))
        ), wiped as (
            delete from transient_deeds where play_id = any(array(
                select play_id from transient_deeds where date <= $1
                order by date limit $2 for update skip locked
            )) returning 1
        )
        select count(*) from wiped
        """,
        through,
        limit,
    )
    return wiped


async def replace_receipts(connection: Connection, receipts: Mapping[int, Receipt]) -> None:
    """By play. The caller holds their players' locks."""
    if not receipts:
        return
    # A result may quote a persisted deed, or a text that was posted to a board.
    rows = await connection.fetch(
        "select play_id, deeds from completions where play_id = any($1)", list(receipts)
    )
    deeds = {play_id: list(kept.values()) for play_id, kept in rows}
    new = [
        packed(receipt, [*deeds.get(play_id, ()), *(post.text for post in receipt.posted)])
        for play_id, receipt in receipts.items()
    ]
    replacing = Write(
        """
        update completions c set receipt = null, receipt_template = t.template,
            receipt_numbers = decode(t.numbers, 'hex'), receipt_texts = t.texts
        from unnest($1::bigint[], $2::text::bigint[], $3::text::text[], $4::text::text[])
            as t (play_id, template, numbers, texts)
        where c.play_id = t.play_id and c.play_id = any($1)
        """,
        [list(receipts), *packed_columns(new)],
    )
    await write(connection, [template_write(new), replacing])


async def mark_voided(connection: Connection, play_id: int, receipt: Receipt) -> None:
    await connection.execute("update completions set voided = true where play_id = $1", play_id)
    await replace_receipts(connection, {play_id: receipt})


async def last_completion_id(connection: Connection) -> int:
    last: int = await connection.fetchval("select coalesce(max(id), 0) from completions")
    return last
