import pytest

from puzzlery._base.errors import InvalidError
from puzzlery._catalog.players import player
from puzzlery._catalog.players.blocklist import is_offensive
from puzzlery._catalog.players.player import clean_name, tidy_name

REFUSED = (
    "fuck|Big FUCKER|fück|f u c k|F.U.C.K. you|sh1t|$h!t|a55|s1ut|shit_lord|shit99|Shit!|fuuuuck|"
    "asssss|FuckYou|fu\u200bck|ｆｕｃｋ|fuсk|Nazi club|хуй|Х У Й|xyй|Пи3дец|ёбаный|СУКА 228"
)
PASSED = (
    "Scunthorpe|Dick Van Dyke|Cassandra|C a s s a n d r a|Ana L.|Nancy Wang|David Lynch|Willy|"
    "Gay Puzzlers|Word Junkies|Player 455|717|Class act|Essex|Hancock|Shital|Therapist|Analyst|"
    "Херсон|Хернандес|Глеб|Хлебороб|Хуизинга|Мандарин|Сукачёв|李明|🧩"
)


def test_offensive_words_are_seen_through_disguises_and_ordinary_names_pass():
    assert [name for name in REFUSED.split("|") if not is_offensive(name)] == []
    assert [name for name in PASSED.split("|") if is_offensive(name)] == []
    made_up = " ".join(words for kinds in player._GUEST_WORDS.values() for words in kinds)
    assert not is_offensive(made_up)


def test_a_refusal_names_its_field_and_an_imported_name_is_let_through():
    with pytest.raises(InvalidError, match=r"boards\[0\].name: .* may offend") as refusal:
        clean_name("Shit  list", "boards[0].name")
    assert (refusal.value.field, refusal.value.code) == ("boards[0].name", "offensive")
    assert tidy_name("Shit  list") == "Shit list"
