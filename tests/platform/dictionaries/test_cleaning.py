import pytest

RUSSIAN = ["берёза", "Стол", "окно", "дорога", "молоко", "стол"]


def clean(puzzlery, tmp_path, name, data, *flags):
    (tmp_path / name).write_bytes(data)
    return puzzlery("words", "clean", name, *flags)


def test_each_dropped_entry_is_reported_with_its_place_and_reason(puzzlery, tmp_path):
    raw = "pear\r\n\r\n Apple \r\nPEAR\r\ncafé\r\na\r\nincomprehensibilities\r\napple\r\n"
    flags = ("--alphabet", "en", "--drop-names")
    result = clean(puzzlery, tmp_path, "raw.txt", raw.encode("cp1252"), *flags)
    assert result.stdout == "apple\npear\n"
    assert result.stderr.splitlines()[:-1] == [
        "raw.txt:3: proper name: 'Apple'",
        "raw.txt:4: duplicate: 'PEAR' is at raw.txt:1",
        "raw.txt:5: foreign character: 'café' has 'é' (U+00E9)",
        "raw.txt:6: too short: 'a'",
        "raw.txt:7: too long: 'incomprehensibilities'",
    ]


@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251", "koi8-r", "cp866"]
)
def test_russian_is_read_in_any_common_encoding(puzzlery, tmp_path, encoding, case):
    data = case("\n".join(RUSSIAN)).encode(encoding)
    result = clean(puzzlery, tmp_path, "raw.txt", data, "--alphabet", "ru")
    assert result.stdout.split() == ["береза", "дорога", "молоко", "окно", "стол"]


def test_a_doubtful_encoding_is_asked_for(puzzlery, tmp_path):
    arguments = (puzzlery, tmp_path, "raw.txt", "юг".encode("koi8-r"), "--alphabet", "ru")
    assert "--encoding" in clean(*arguments).stderr
    assert clean(*arguments, "--encoding", "koi8-r").stdout.split() == ["юг"]
    assert "no encoding 'klingon'" in clean(*arguments, "--encoding", "klingon").stderr


@pytest.mark.parametrize(
    ("name", "text", "flags"),
    [
        ("a.csv", 'My list\nnote;Word\n"x, y";pear\n;;\nz;fig\n', []),
        ("a.csv", "sep=,\nn,lemma\n1,pear\n2,fig\n", ["--column", "lemma"]),
        ("a.txt", "1\tpear\n2\tfig\n", ["--column", "2"]),
        ("a.index", "00-database-short\tA\tB\nfig\tC\tD\npear\tE\tF\n", []),
        ("a.dic", "2\npear/SM\nfig po:noun\n", []),
    ],
)
def test_each_format_gives_its_words_alone(puzzlery, tmp_path, name, text, flags):
    result = clean(puzzlery, tmp_path, name, text.encode(), "--alphabet", "en", *flags)
    assert (result.stdout, result.stderr) == ("fig\npear\n", "Kept 2. Dropped 0.\n")


def test_a_dictd_file_is_read_through_its_index(puzzlery, tmp_path):
    arguments = (puzzlery, tmp_path, "a.dict", b"fig\n  a fruit\n", "--alphabet", "abcdefghi")
    assert "a.index" in clean(*arguments).stderr
    (tmp_path / "a.index").write_text("fig\tA\tO\n")
    assert clean(*arguments).stdout == "fig\n"


def test_a_raw_list_is_never_overwritten(puzzlery, tmp_path):
    result = clean(puzzlery, tmp_path, "a.txt", b"Fig", "--alphabet", "en", "--out", "a.txt")
    assert (result.exit_code, (tmp_path / "a.txt").read_text()) == (1, "Fig")
