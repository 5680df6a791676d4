import pytest
from click.testing import CliRunner

from puzzlery._base.errors import FileError
from puzzlery._cli import main
from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.folder import read_folder


def write(folder, names, data=b"{}"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def test_the_built_in_content_has_no_problems():
    files = read_folder(None)
    assert check_content(files) == []
    assert ("times-tables", None) in Content.load(files).variants_of("quick-sums")


def test_clutter_is_skipped(tmp_path):
    content = ["augmentations/g.json", "variants/g/v.yaml", "variants/g/v/s.json"]
    clutter = ["._g.json", "g.json~", "g.json.bak", "#g.json#", "README.md", "Thumbs.db", ".git/x"]
    write(tmp_path, [*content, "puzzles/1.txt", *(f"augmentations/{name}" for name in clutter)])
    assert read_folder(tmp_path) == dict.fromkeys(content, b"{}")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent", "No such folder"),
        ("site/augmentations/g.json", "This is a file"),
        ("site/augmentations", "Name the folder above this one"),
        (".", "There is no content here"),
    ],
)
def test_a_path_with_no_content_is_explained(tmp_path, name, cause):
    write(tmp_path, ["site/augmentations/g.json"])
    with pytest.raises(FileError, match=cause):
        read_folder(tmp_path / name)


def test_a_link_that_loops_is_refused(tmp_path):
    (tmp_path / "variants").mkdir()
    (tmp_path / "variants/g").symlink_to(tmp_path / "variants")
    with pytest.raises(FileError, match="no folder of its own"):
        read_folder(tmp_path)


@pytest.mark.parametrize(
    ("count", "size", "cause"), [(2_001, 0, "2,000 files"), (17, 2**20, "16,777,216 bytes")]
)
def test_a_folder_is_limited_in_count_and_size(tmp_path, count, size, cause):
    write(tmp_path, (f"augmentations/{n}.json" for n in range(count)), b" " * size)
    with pytest.raises(FileError, match=cause):
        read_folder(tmp_path)


def test_init_copies_the_built_in_content(tmp_path):
    assert CliRunner().invoke(main, ["init", str(tmp_path / "new/site")]).exit_code == 0
    assert read_folder(tmp_path / "new/site") == read_folder(None)


def test_init_keeps_what_is_there_even_as_yaml(tmp_path):
    mine = ["augmentations/quick-sums.json", "variants/quick-sums/times-tables.yaml"]
    write(tmp_path, mine)
    result = CliRunner().invoke(main, ["init", str(tmp_path)])
    files = read_folder(tmp_path)
    assert result.output.count("Kept") == 2
    assert [files[name] for name in mine] == [b"{}", b"{}"]
    assert check_content(files) == []


@pytest.mark.parametrize("mine", ["augmentations/word-hunt.yaml", "site.yaml"])
def test_init_adds_no_site_wide_rules_to_a_folder_in_use(puzzlery, tmp_path, mine):
    write(tmp_path, [mine])
    puzzlery("init", ".")
    assert not (tmp_path / "site.json").exists()
    tested = puzzlery("test", ".")
    assert tested.exit_code == 0, tested.output


def test_the_built_in_cases_still_pass_when_a_designer_adds_a_game(puzzlery, tmp_path):
    puzzlery("init", ".")
    write(tmp_path, ["augmentations/word-hunt.json"])
    tested = puzzlery("test", ".")
    assert tested.exit_code == 0, tested.output


def test_init_explains_a_folder_that_it_cannot_write(tmp_path):
    write(tmp_path, ["file"])
    result = CliRunner().invoke(main, ["init", str(tmp_path / "file")])
    assert result.exit_code == 1
    assert "Cannot write" in result.output
