import pytest

from puzzlery._base.errors import FileError
from puzzlery._base.files.text import decode_text, read_bytes

WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("encoding", ["utf-8", *WIDE])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", ["café 🐸\n\n x \n", "балда\nслово\n", "1"])
def test_text_is_the_same_however_it_was_saved(text, encoding, mark, line_end):
    assert decode_text((mark + text.replace("\n", line_end)).encode(encoding), "f") == text


def test_windows_1252_is_the_fallback():
    assert decode_text("“café” €5".encode("cp1252"), "f") == "“café” €5"


@pytest.mark.parametrize(
    ("data", "start"),
    [
        (b"one\r\ntw\0o\n", "f:2:3: error: There is a NUL"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "f:2:1: error: There is the control character U+001A"),
        ("é é\nx".encode() + b"\xe9", "f:2:2: error: The byte 0xE9 is not UTF-8"),
        ("ab".encode("utf-16") + b"c", "f:1:3: error: The byte 0x63 is not UTF-16"),
    ],
)
def test_what_is_not_text_is_refused_with_its_place(data, start):
    with pytest.raises(FileError) as caught:
        decode_text(data, "f")
    assert str(caught.value).startswith(start)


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
