import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlery._base.errors import FileError, InvalidError
from puzzlery._base.files.code_pages import CYRILLIC
from puzzlery._base.files.text import decode_text, read_bytes, read_lines

WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
BOARDS = '{"displayName": "Fastest solve", "valueExp": "time", "order": "Lower=better"},\n' * 30
LONG_CONFIG = f'[{BOARDS}{{"displayName": "NAME"}},\n{BOARDS}{BOARDS}]'


@pytest.mark.parametrize("encoding", ["utf-8", *WIDE])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text", ["café 🐸\n\n x \n", "балда\nслово\n", "1", "я", "90°", "xo-|\n|-ox"]
)
def test_text_is_the_same_however_it_was_saved(text, encoding, mark, line_end):
    assert decode_text((mark + text.replace("\n", line_end)).encode(encoding), "f") == text


@pytest.mark.parametrize("encoding", WIDE)
@pytest.mark.parametrize("text", ["★☆★☆\n☆★☆★\n", "┌──────┐\n││││││││\n", "一一一"])
def test_a_byte_order_mark_decides_when_the_other_order_looks_like_an_alphabet(text, encoding):
    assert decode_text(f"\ufeff{text}".encode(encoding), "f") == text


def test_windows_1252_is_the_fallback():
    assert decode_text("“café” €5".encode("cp1252"), "f") == "“café” €5"


@pytest.mark.parametrize(
    "text", ["é", "я", "🐸", "90°", "a – b", "█░▓·\n·▓░█\n", "♔.♕\n.♖.\n", "# coding: cp1251\né"]
)
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode_text(text.encode(), "f") == text


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(codec="utf-8", min_codepoint=32, exclude_characters="\ufeff")))
def test_any_utf_8_text_reads_as_itself(text):
    assert decode_text(text.encode(), "f") == text


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1251") for name in ("Лучший счёт", "Слова дня", "Самый быстрый")),
        *((name, "cp1252") for name in ("Café", "Größe", "“Best” – €5", "À la carte", "São João")),
    ],
)
@pytest.mark.parametrize("config", ['{"displayName": "NAME"}', LONG_CONFIG], ids=["short", "long"])
def test_a_config_saved_by_windows_keeps_its_names(config, name, encoding):
    text = config.replace("NAME", name)
    assert decode_text(text.encode(encoding), "f") == text


@pytest.mark.parametrize(
    "word", ["Syrië", "Volapük", "déjà vu", "Þýðing", "Перу", "Чад", "Очки", "Да"]
)
@pytest.mark.parametrize("file", ["NAME\n", LONG_CONFIG], ids=["bare", "long"])
def test_one_word_outside_ascii_is_enough_to_tell_the_code_page(file, word):
    text = file.replace("NAME", word)
    assert decode_text(text.encode("cp1251" if word > "Ѐ" else "cp1252"), "f") == text


@pytest.mark.parametrize(
    "text",
    [
        "Malmö är en stad på västkusten\nÅÄÖ",
        "äöüß",
        "„Spaß“",
        "ÉÉÉ\nÀ.À",
        "×××\n·×·",
        "Hyvää päivää, São João: ää öö",
    ],
)
def test_accented_letters_that_stand_together_are_not_taken_for_russian(text):
    assert decode_text(text.encode("cp1252"), "f") == text


@pytest.mark.parametrize("encoding", CYRILLIC)
@pytest.mark.parametrize("words", [["слово"], ["стол", "окно"], ["ДОРОГА", "МОЛОКО", "СТОРОНА"]])
def test_a_sheet_of_a_few_russian_words_is_read_in_any_code_page(words, encoding):
    text = "list,word,decision\n" + "".join(f"ru-nouns,{word},allow\n" for word in words)
    assert decode_text(text.encode(encoding), "f", code_pages=CYRILLIC) == text


def test_a_named_encoding_is_used_and_its_faults_have_a_place():
    assert decode_text("юг\r\n".encode("koi8-r"), "f", encoding="koi8-r") == "юг\n"
    with pytest.raises(FileError, match="f:2:2: error: The byte 0xE9 is not UTF-8 text"):
        decode_text(b"one\r\nt\xe9", "f", encoding="utf-8")


@pytest.mark.parametrize("name", ["klingon", "zlib", "idna"])
def test_a_name_that_is_no_encoding_of_files_is_refused(name):
    with pytest.raises(InvalidError, match=f"no encoding '{name}'"):
        decode_text(b"caf\xe9", "f", encoding=name)


@pytest.mark.parametrize(
    ("data", "start"),
    [
        (b"one\r\ntw\0o\n", "f:2:3: error: There is a NUL"),
        (LONG_CONFIG.encode().replace(b"\n", b"\n\0", 1), "f:2:1: error: There is a NUL"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "f:2:1: error: There is the control character U+001A"),
        (b"\x81\x98\x81", "f:1:1: error: The byte 0x81 is not CP1252"),
        ("é é\nx".encode() + b"\xe9", "f:2:2: error: The byte 0xE9 is not UTF-8"),
        ("ab".encode("utf-16") + b"c", "f:1:3: error: The byte 0x63 is not UTF-16"),
        ("Lösung\nit".encode() + b"\x92s", "f:2:3: error: The byte 0x92 is not UTF-8"),
        ("Bästa\npoä".encode()[:-1] + b"ng", "f:2:3: error: The byte 0xC3 is not UTF-8"),
        ("Лучший\nсчёт".encode()[:-1], "f:2:4: error: The byte 0xD1 is not UTF-8"),
    ],
    ids=["short", "long", "picture", "no encoding", "stray", "wide", "pasted", "lost", "cut short"],
)
def test_what_is_not_text_is_refused_with_its_place(data, start):
    with pytest.raises(FileError) as caught:
        decode_text(data, "f")
    assert str(caught.value).startswith(start)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("control", ["\0", "\x1b"])
def test_a_stray_control_character_never_makes_a_file_read_as_utf_16(encoding, control):
    text = "apple\npear\ncafé\nfig\nword\n"
    for end in range(4, len(text)):
        for place in range(end):
            damaged = text[:place] + control + text[place:end]
            with pytest.raises(FileError, match=r"There is (a NUL|the control character)"):
                decode_text(damaged.encode(encoding), "f")


@pytest.mark.parametrize("encoding", WIDE)
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("text", ["pear\napple", "стол\nслово"])
def test_a_wide_file_that_is_cut_short_is_refused_at_its_end(text, encoding, mark):
    with pytest.raises(FileError, match=f"f:2:5: error: The byte .* is not {encoding.upper()}"):
        decode_text((mark + text).encode(encoding)[:-1], "f")


def test_a_file_is_read_up_to_its_limit(tmp_path):
    (tmp_path / "f").write_bytes(b"12345")
    assert read_bytes(tmp_path / "f", limit=5) == b"12345"
    with pytest.raises(FileError, match="limit of 4 bytes"):
        read_bytes(tmp_path / "f", limit=4)


@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "no such file"), (".", "is a folder"), ("x" * 300, "too long")]
)
def test_a_path_that_cannot_be_read_is_explained(tmp_path, name, cause):
    with pytest.raises(FileError, match=cause):
        read_bytes(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", *WIDE, "cp1251"])
def test_a_long_file_is_read_by_lines_in_an_encoding_that_shows_late(tmp_path, encoding):
    name = "Анна Смирнова" if encoding == "cp1251" else "Анна 🐸🐸🐸 Смирнова"
    lines = ['{"name": "Ann"}'] * 20_000 + [f'{{"name": "{name} {n}"}}' for n in range(9_000)]
    (tmp_path / "f").write_bytes("\r\n".join(lines).encode(encoding))
    assert list(read_lines(tmp_path / "f", 10**9)) == lines


@pytest.mark.parametrize(("fault", "cause"), [(b"\xe9", "0xE9 is not UTF-8"), (b"\0", "a NUL")])
def test_a_late_fault_in_a_long_file_has_its_place(tmp_path, fault, cause):
    (tmp_path / "f").write_bytes("слово: word\n".encode() * 9_000 + b"ab" + fault + b"\n")
    with pytest.raises(FileError, match=f"f:9001:3: error: .*{cause}"):
        list(read_lines(tmp_path / "f", 10**9))


def test_reading_reserves_no_more_memory_than_it_needs(tmp_path):
    (tmp_path / "short").write_text("one\ntwo\n")
    (tmp_path / "long").write_text(f"{'word ' * 200}\n" * 20_000)
    tracemalloc.start()
    try:
        assert read_bytes(tmp_path / "short", 2**30) == b"one\ntwo\n"
        assert sum(1 for _ in read_lines(tmp_path / "long", 2**30)) == 20_000
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_marked_utf_8_is_refused_however_much_of_it_is_damaged():
    with pytest.raises(FileError, match="f:1:4: error: The byte 0xE9 is not UTF-8"):
        decode_text(b"\xef\xbb\xbfcaf\xe9 th\xe9", "f")
