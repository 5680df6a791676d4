"""Reports, decisions and personal words in the database."""

from collections.abc import Collection, Mapping

from puzzlery._base.db.pool import Connection, columns
from puzzlery._base.wire.words import Decision, PersonalWord, ReviewedWord

_UNDECIDED = "not exists (select from word_decisions d where (d.list, d.word) = (r.list, r.word))"


async def add_report(
    connection: Connection, list_name: str, word: str, player_id: int, most_waiting: int
) -> None:
    await connection.execute(
        f"""
        insert into word_reports (list, word, player_id)
        select $1::text, $2::text, id from players
        where id = $3 and not deleted
          and not exists (select from word_decisions where list = $1 and word = $2)
          and (select count(*) from word_reports r where player_id = $3 and {_UNDECIDED}) < $4
        on conflict do nothing
        """,
        list_name,
        word,
        player_id,
        most_waiting,
    )


async def queue(
    connection: Connection, lists: Collection[str], limit: int | None
) -> tuple[list[ReviewedWord], int]:
    """The most reported of the undecided words, and how many there are in all."""
    rows = await connection.fetch(
        f"""
        select list, word, count(*) as reports, count(*) over () as total from word_reports r
        where list = any($1) and {_UNDECIDED}
        group by list, word order by reports desc, list, word limit $2
        """,
        list(lists),
        limit,
    )
    words = [ReviewedWord(row["list"], row["word"], row["reports"], None) for row in rows]
    return words, rows[0]["total"] if rows else 0


async def decided(connection: Connection) -> list[ReviewedWord]:
    rows = await connection.fetch(
        """
        select list, word,
               (select count(*) from word_reports r where (r.list, r.word) = (d.list, d.word)),
               decision
        from word_decisions d order by list, word
        """
    )
    return [ReviewedWord(*row) for row in rows]


async def describe(connection: Connection, list_name: str, words: list[str]) -> list[ReviewedWord]:
    rows = await connection.fetch(
        """
        select t.word, (select count(*) from word_reports r where list = $1 and r.word = t.word),
               (select decision from word_decisions d where list = $1 and d.word = t.word)
        from unnest($2::text[]) with ordinality as t (word, place) order by place
        """,
        list_name,
        words,
    )
    return [ReviewedWord(list_name, *row) for row in rows]


async def edition(connection: Connection) -> int:
    number: int = await connection.fetchval("select number from word_edition")
    return number


async def lock_decisions(connection: Connection) -> None:
    """Takes the lock that `decide` does, for a caller that reads the decisions first."""
    await connection.execute("select from word_edition for no key update")


async def decide(
    connection: Connection, decisions: Mapping[tuple[str, str], Decision | None]
) -> None:
    """Inside a transaction. None takes a decision back."""
    if not decisions:
        return
    # First, since its lock makes designers take turns.
    await connection.execute("update word_edition set number = number + 1")
    await connection.execute(
        """
        merge into word_decisions d
        using unnest($1::text[], $2::text[], $3::text[]) as t (list, word, decision)
            on (d.list, d.word) = (t.list, t.word)
        when matched and t.decision is null then delete
        when matched then update set decision = t.decision
        when not matched and t.decision is not null then insert values (t.list, t.word, t.decision)
        """,
        *columns((*key, decision) for key, decision in decisions.items()),
    )


async def personal_words(connection: Connection, player_id: int) -> list[PersonalWord]:
    rows = await connection.fetch(
        "select list, word from personal_words where player_id = $1 order by list, word", player_id
    )
    return [PersonalWord(*row) for row in rows]


async def add_personal(connection: Connection, player_id: int, word: PersonalWord) -> None:
    await connection.execute(
        """
        insert into personal_words select id, $2, $3 from players where id = $1 and not deleted
        on conflict do nothing
        """,
        player_id,
        word.list,
        word.word,
    )


async def remove_personal(connection: Connection, player_id: int, word: PersonalWord) -> None:
    await connection.execute(
        "delete from personal_words where (player_id, list, word) = ($1, $2, $3)",
        player_id,
        word.list,
        word.word,
    )
