import datetime as dt

from puzzlery._base.db.pool import array_text, text_columns
from puzzlery._base.db.statements import Read, Write, nothing_to_read, read, write

ARRAYS = {
    "text": ["", " a ", "NULL", None, "{,}", "é😀", "\u2028"],
    "varchar": ['"', "\\", "\\n", "a\nb\t\x01", None, "null"],
    "float8": [0.1, -1e300, 5e-324, 7, None],
    "boolean": [True, None, False],
    "bigint": [],
    "date": [dt.date(1900, 1, 1)],
    "timestamptz": [dt.datetime(2025, 3, 9, 1, 2, 3, 456789, tzinfo=dt.UTC)],
}


def test_an_array_written_as_text_arrives_as_it_was(start_site):
    site = start_site({})
    for kind, values in ARRAYS.items():
        assert site.sql(f"select $1::text::{kind}[]", array_text(values)) == [(values,)]


def test_columns_that_are_written_together_are_as_they_would_be_alone():
    assert text_columns([]) == []
    for text in ("plain", "],[", '"],["', "\\", None):
        rows = [(1, text, True), (None, "", False)]
        assert text_columns(rows) == [array_text(column) for column in zip(*rows, strict=True)]


def test_statements_that_are_sent_as_one_keep_their_arguments(start_site):
    insert = "insert into personal_words values (0, $1, $2)"
    words = "select word, '{\"a\": 1}'::json from personal_words where list = $1 order by word"

    async def work(inner):
        async with inner.database.connection() as connection:
            await write(
                connection, [Write(insert, ("en" if n else "ru", f"$1 {n}")) for n in range(7)]
            )
            first, *rest = (Read(words, [name], list) for name in ("ru", "fr", "en"))
            unseen = [Write(insert, ("fr", "mot"))]
            found = await read(connection, first, nothing_to_read("unasked"), *rest, also=unseen)
            assert len(await rest[0].on(connection, also=[Write(insert, ("fr", "jeu"))])) == 1
            assert len(await rest[0].on(connection)) == 2
            return found

    russian, unasked, french, english = start_site({}).run(work)
    assert (russian, unasked, french) == ([("$1 0", {"a": 1})], "unasked", [])
    assert [word for word, _ in english] == [f"$1 {n}" for n in range(1, 7)]
