"""A player's own words, and the words that lists refused them."""

from puzzlery._base.player_data import PlayerData, queries, statements

_WORDS = "select list, word from personal_words where player_id = $1 order by list, word"
_REFUSED_WORDS = "select list, word from word_reports where player_id = $1 order by list, word"

DATA = PlayerData(
    tables=("personal_words", "word_reports"),
    merge=statements(
        """
        insert into personal_words select $2, list, word from personal_words where player_id = $1
        on conflict do nothing
        """,
        """
        insert into word_reports select list, word, $2 from word_reports where player_id = $1
        on conflict do nothing
        """,
    ),
    erase=statements(
        "delete from personal_words where player_id = $1",
        "delete from word_reports where player_id = $1",
    ),
    export=queries(words=_WORDS, refusedWords=_REFUSED_WORDS),
)
