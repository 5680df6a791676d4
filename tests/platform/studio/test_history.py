import socket
import subprocess

import pytest

from puzzlery._base.errors import ConflictError, UnavailableError
from puzzlery._features.studio.history import mirror
from puzzlery._features.studio.history.repository import write_history
from support.served import wait_until
from support.sites import ADMIN_TOKEN, in_own_thread

CONFIG = "augmentations/demo.json"
SECRET = "hunter2"


def git(folder, *arguments):
    command = ["git", "-C", str(folder), *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def branches(folder):
    return git(folder, "for-each-ref")


def write(site, folder):
    site.run(lambda running: write_history(running.database, folder))
    return folder


def page(site, query=""):
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    return site.http.get(f"/studio/history{query}", headers=headers).text


def rename_game(client, name):
    client.save_files({CONFIG: f'{{"game": {{"displayName": "{name}"}}}}'}, message=f"Say {name}")


def designer(site, name):
    player = site.player(name)
    site.sql("update players set roles = '{designer}' where id = $1", player.id)
    return player


@pytest.fixture(autouse=True)
def _hurry(monkeypatch):
    monkeypatch.setattr(mirror, "LOOK_EVERY_SECONDS", 0.05)


def test_a_plain_git_log_shows_every_revision_and_deploy(start_site, tmp_path):
    site = start_site({})
    author = designer(site, "Zoë <Z>")
    rename_game(author, "Sums")
    author.deploy(2, message="Go")
    author.rollback()
    repo = write(site, tmp_path / "repo")

    git(repo, "fsck", "--strict")
    log = git(repo, "log", "--topo-order", "--format=%an|%s").splitlines()
    assert len(log) == 5
    assert log[0] == "Zoë Z|Roll back to revision 1"
    assert log[1] == "Zoë Z|Deploy revision 2: Go"
    assert git(repo, "log", "--format=%s", "staging").splitlines() == ["Say Sums", "Start the site"]
    assert git(repo, "rev-parse", "production~1^2") == git(repo, "rev-parse", "staging")
    assert "Sums" in git(repo, "show", f"production~1:{CONFIG}")
    assert git(repo, "show", f"production:{CONFIG}") == "{}"


def test_ids_are_the_same_written_in_steps_or_after_the_author_has_gone(start_site, tmp_path):
    site = start_site({})
    author = designer(site, "Zoë")
    stepwise = write(site, tmp_path / "stepwise")
    rename_game(author, "Sums")
    write(site, stepwise)
    author.deploy(2)
    write(site, stepwise)
    site.sql("update players set name = 'Gone', deleted = true where id = $1", author.id)

    assert branches(write(site, tmp_path / "at-once")) == branches(stepwise)
    assert git(stepwise, "rev-list", "--count", "production") == "4"


def test_the_command_leaves_other_files_and_other_histories_alone(start_site, puzzlery, tmp_path):
    site = start_site({})
    url = site.settings.database_url
    refused = puzzlery("history", "content", "--database-url", url)
    assert "neither empty nor a bare git repository" in refused.output
    assert puzzlery("history", "repo", "--database-url", url).exit_code == 0

    before = branches(tmp_path / "repo")
    site.sql("update revisions set message = 'Another site'")
    with pytest.raises(ConflictError, match="not this site's"):
        write(site, tmp_path / "repo")
    assert branches(tmp_path / "repo") == before


def test_a_remote_that_is_down_delays_the_push_and_keeps_its_secret(start_site, tmp_path, caplog):
    remote = tmp_path / f"{SECRET}.git"
    site = start_site({}, data=tmp_path, git_remote=str(remote))
    wait_until(lambda: "There is no git repository" in page(site))
    rename_game(site.admin, "Sums")
    site.admin.deploy(2)
    assert "git push waits" in caplog.text
    assert SECRET not in page(site) + caplog.text + repr(site.settings)

    git(tmp_path, "init", "--bare", remote.name)
    wait_until(lambda: "is up to date" in page(site))
    assert branches(remote) == branches(tmp_path / "history.git")
    assert "Sums" in git(remote, "show", f"production:{CONFIG}")


def test_a_push_never_overwrites_other_commits(start_site, tmp_path):
    site = start_site({})
    theirs = write(site, tmp_path / "theirs")
    before = branches(theirs)
    site.sql("update revisions set message = 'Another site'")
    with pytest.raises(UnavailableError, match="staging branch has commits"):
        in_own_thread(mirror.push(write(site, tmp_path / "ours"), str(theirs)))
    assert branches(theirs) == before


def test_a_remote_that_never_answers_is_given_up_on(start_site, tmp_path, monkeypatch):
    monkeypatch.setattr(mirror, "PUSH_SECONDS", 1)
    repo = write(start_site({}), tmp_path / "repo")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        remote = f"git://127.0.0.1:{silent.getsockname()[1]}/content"
        with pytest.raises(UnavailableError, match="more than 1 seconds"):
            in_own_thread(mirror.push(repo, remote))


def test_the_page_says_who_changed_what(start_site):
    site = start_site({})
    rename_game(designer(site, "<b>Zoë"), "Sums")
    html = page(site)
    assert "&lt;b&gt;Zoë" in html
    assert f"changed</span> <code>{CONFIG}" in html
    assert html.index("/studio/deploy?revision=2") < html.index("/studio/deploy?revision=1")
    assert "revision=" not in page(site, "?page=2")
    assert site.http.get("/studio/history").status_code == 401
