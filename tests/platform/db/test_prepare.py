import asyncio

import pytest

from puzzlery._base.errors import FileError, PuzzleryError
from puzzlery._base.settings import Settings
from puzzlery._features.operations.prepare import prepare_site
from support.sites import in_own_thread, sql, write_content


def prepare(database_url, content=None):
    return in_own_thread(prepare_site(Settings(database_url=database_url, content=content)))


def test_servers_that_start_together_migrate_and_seed_once(database_url):
    async def together():
        await asyncio.gather(*(prepare_site(Settings(database_url=database_url)) for _ in range(4)))

    in_own_thread(together())
    assert sql(database_url, "select count(*) from revisions") == [(1,)]


def test_a_restart_keeps_the_sites_content_and_says_how_to_load_the_folder(database_url, tmp_path):
    write_content(tmp_path, {"augmentations/demo.json": {}})
    assert prepare(database_url, tmp_path) == [
        f"There was no site here, so one was started from {tmp_path}."
    ]
    assert prepare(database_url, tmp_path) == []
    write_content(tmp_path, {"augmentations/other.json": {}})
    [notice] = prepare(database_url, tmp_path)
    assert f"puzzlery push {tmp_path}" in notice
    assert sql(database_url, "select path from revision_files") == [("augmentations/demo.json",)]


def test_broken_content_seeds_nothing_so_that_it_can_be_mended(database_url, tmp_path):
    write_content(tmp_path, {"augmentations/demo.json": b'{\n"leaderbords": []}'})
    with pytest.raises(FileError, match=r"demo\.json:2:1.*leaderboards"):
        prepare(database_url, tmp_path)
    assert sql(database_url, "select from revisions") == []


def test_a_database_from_a_newer_release_is_refused(database_url):
    prepare(database_url)
    sql(database_url, "insert into migrations values (9999)")
    with pytest.raises(PuzzleryError, match="newer Puzzlery"):
        prepare(database_url)


def test_an_unreachable_database_is_one_line_without_its_password(tmp_path):
    with pytest.raises(PuzzleryError, match="Cannot connect to the database") as refusal:
        prepare(f"postgresql://ada:hunter2@/site?host={tmp_path}")
    assert "hunter2" not in str(refusal.value)
