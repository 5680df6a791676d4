"""Receipts are stored as shared templates and each play's own values."""

import random

from puzzlery._base.db.pool import open_database
from puzzlery._base.db.statements import write
from puzzlery._base.languages import english_json
from puzzlery._base.wire.completions import Badge, BoardResult, Completion, Deed, Row, SidebarRow
from puzzlery._catalog.plays.completions import Posted, Receipt, read_receipt
from puzzlery._catalog.plays.packing import (
    RECEIPT,
    packed,
    packed_columns,
    template_write,
    unpacked,
)
from support.history import assert_all_verified, deploy
from support.sites import board, deeds, in_own_thread

# Whatever means something to JSON, to `format`, to an array in SQL or to the packing itself.
PIECES = [*'ab 0.19-e,%$"\\\n\t\x00\x01\x10\x17\x7f{}n', "%s", "%1$s", "%%", "null", "ё", "🎰", "٣"]
NUMBERS = [0, 1, -7, 0.5, -0.0, 1e21, 1e-7, 5e-324, 2**53, 42.711175942124854]


def random_receipt(chance):
    """With the deeds that it may quote."""

    def text():
        return "".join(chance.choices(PIECES, k=chance.randrange(5)))

    def number():
        return chance.choice([*NUMBERS, chance.random(), chance.randrange(10**6)])

    def some(make):
        return [make() for _ in range(chance.randrange(4))]

    quoted = [text() for _ in range(chance.choice([0, 1, 3, 20]))]

    def result():
        return text() + chance.choice(quoted or [""]) + text()

    completion = Completion(
        some(lambda: BoardResult(text(), text(), number(), result())),
        some(lambda: Row(text(), result())),
        some(lambda: SidebarRow(text(), result(), chance.choice([None, text()]))),
        dict(some(lambda: (text(), number()))),
        dict(some(lambda: (text(), number()))),
        some(lambda: Badge(text(), text())),
        [],
        "daily",
    )
    posted = some(lambda: Posted(chance.randrange(999), text(), number(), None, result()))
    translations = {"ru": dict(some(lambda: (result(), result())))}
    receipt = Receipt(completion, posted, some(text), translations=translations)
    return receipt, [*quoted, 3, None, ["list"]]


def test_any_receipt_comes_back_as_the_very_same_json(migrated, database_url):
    chance = random.Random(1)
    cases = [random_receipt(chance) for _ in range(1_000)]
    stored = [packed(*case) for case in cases]

    async def read_back():
        async with open_database(database_url) as database, database.connection() as connection:
            await write(connection, [template_write(stored)])
            return await connection.fetch(
                f"""
                select {RECEIPT} from (
                    select null::json as receipt, decode(hex, 'hex') as receipt_numbers, *
                    from unnest($1::text::bigint[], $2::text::text[], $3::text::text[])
                        with ordinality as t (receipt_template, hex, receipt_texts, place)
                ) c order by place
                """,
                *packed_columns(stored),
            )

    for (receipt, _), (json,) in zip(cases, in_own_thread(read_back()), strict=True):
        assert json.encode() == english_json(receipt)
        assert read_receipt(json) == receipt
    assert [unpacked(p.template, bytes.fromhex(p.numbers), p.texts).encode() for p in stored] == [
        english_json(receipt) for receipt, _ in cases
    ]


def test_plays_share_a_template_and_keep_their_words_after_the_rule_changes(start_site):
    best = board("best", deedID="points", displayName="Top 10%", formatString="%TD (%@)")
    site = start_site({"leaderboards": [best]})
    puzzle, told = site.puzzle(), {}
    for points, word in [(602, "WILDEST"), (7.5, "ЁЖ"), (31, 'A "B"')]:
        player = site.player()
        play = player.play(puzzle).id
        report = [Deed("points", points, text_representation=word, persist=True)]
        told[player, play] = player.complete(play, report)
    assert site.sql("select count(*) from receipt_templates") == [(1,)]
    assert site.sql("select count(receipt) from completions") == [(0,)]

    for boards in ([{**best, "displayName": "Renamed", "formatString": "%@ points"}], []):
        deploy(site, {"leaderboards": boards})
        again = [player.complete(play, deeds(points=1)).leaderboards for player, play in told]
        assert [(each.display_name, each.formatted) for [each] in again] == [
            ("Top 10%", "WILDEST (602)"),
            ("Top 10%", "ЁЖ (7.5)"),
            ("Top 10%", 'A "B" (31)'),
        ]
    assert_all_verified(site)
