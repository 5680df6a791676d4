import http.client
import os
import signal
import socket
import sys
from contextlib import closing
from pathlib import Path

import click
import httpx
import pytest

from puzzlery._base.db.private import private_postgres
from puzzlery._cli.serve import serve
from support.served import (
    PUZZLERY,
    free_port,
    launched,
    live_processes,
    postgres_pid,
    scratch_data,
    served,
    wait_until,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")


@pytest.fixture(scope="module")
def data():
    """One folder for most tests, since making a database takes a second."""
    with scratch_data() as folder:
        yield folder


def workers(site):
    """The web workers, and not the processes that they start for games."""
    processes = live_processes(group=site.process.pid, parent=site.process.pid)
    return [pid for pid, command in processes.items() if "spawn_main" in command]


def new_guest(site, **headers):
    return httpx.post(f"{site.url}/api/v1/players", json={}, headers=headers, trust_env=False)


def assert_stopped_cleanly(site, data):
    assert site.exit_code() == 0, site.output
    assert "Traceback" not in site.output
    assert '"level": "error"' not in site.output
    assert postgres_pid(data) is None
    wait_until(lambda: not live_processes(group=site.process.pid))


def refusal(*flags, env=None):
    with launched(*flags, env=env) as site:
        assert site.exit_code() == 1
    [line] = site.output.splitlines()
    return line


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_to_the_process_group_stops_everything(data, number):
    with served("--data", data, "--workers", 2) as site:
        assert f"Puzzlery is serving at {site.url} " in site.output
        assert len(workers(site)) == 2
        os.killpg(site.process.pid, number)
        assert_stopped_cleanly(site, data)


def test_under_nohup_a_closed_terminal_leaves_the_site_up(data):
    with served("--data", data, command=["nohup", *PUZZLERY]) as site:
        before = workers(site)
        os.killpg(site.process.pid, signal.SIGHUP)
        assert new_guest(site).is_success
        assert workers(site) == before
        site.process.terminate()
        assert_stopped_cleanly(site, data)


def test_ctrl_c_lets_a_request_in_hand_reach_the_database(data):
    with (
        served("--data", data) as site,
        closing(http.client.HTTPConnection("127.0.0.1", site.port)) as connection,
    ):
        headers = {"Content-Type": "application/json", "Content-Length": "2"}
        connection.request("POST", "/api/v1/players", b"{", headers)
        assert site.is_healthy()
        site.press_ctrl_c()
        wait_until(lambda: not site.is_healthy())
        connection.send(b"}")
        assert b'"token"' in connection.getresponse().read()
        assert_stopped_cleanly(site, data)


STAGES = {
    "creating the database": lambda site, data: (data / "postgres/cluster.new/base").exists(),
    "preparing the site": lambda site, data: "data is in" in site.output,
    "starting the workers": lambda site, data: workers(site),
}


@pytest.mark.parametrize(
    ("stage", "number"), [*zip(STAGES, [signal.SIGTERM, signal.SIGINT, signal.SIGINT], strict=True)]
)
def test_a_stop_during_start_up_is_clean(stage, number):
    with scratch_data() as data, launched("--data", data) as site:
        site.wait_for(lambda: STAGES[stage](site, data))
        os.killpg(site.process.pid, number)
        assert_stopped_cleanly(site, data)


def test_after_kill_9_the_workers_end_and_the_next_start_recovers(data):
    with served("--data", data, "--workers", 2) as killed:
        token = new_guest(killed).json()["token"]
        killed.process.kill()
        with served("--data", data, "--port", killed.port) as site:
            assert not live_processes(group=killed.process.pid)
            headers = {"Authorization": f"Bearer {token}"}
            me = httpx.get(f"{site.url}/api/v1/me", headers=headers, trust_env=False)
            assert me.status_code == 200
            site.process.terminate()
            assert_stopped_cleanly(site, data)


def test_a_killed_worker_is_replaced(data):
    with served("--data", data) as site:
        [killed] = workers(site)
        os.kill(killed, signal.SIGKILL)
        site.wait_for(lambda: killed not in workers(site) and site.is_healthy())
        assert len(workers(site)) == 1


def test_workers_that_keep_dying_stop_the_site(data):
    with served("--data", data) as site:
        [first] = workers(site)
        os.kill(first, signal.SIGKILL)
        site.wait_for(lambda: set(workers(site)) - {first})
        [second] = set(workers(site)) - {first}
        os.kill(second, signal.SIGKILL)
        assert site.exit_code() == 1
        assert "The web workers keep failing" in site.output
        assert postgres_pid(data) is None


def test_a_second_site_is_refused_the_port_and_the_folder_but_a_command_gets_in(data):
    with served("--data", data) as site:
        assert f"Port {site.port} on 127.0.0.1 is already in use" in refusal("--port", site.port)
        assert f"already being served (process {site.process.pid})" in refusal("--data", data)
        with private_postgres(data):
            pass
        assert new_guest(site).is_success


def test_a_port_is_taken_from_the_moment_that_a_site_begins_to_start(data):
    with launched("--data", data) as first:
        first.wait_for(lambda: "data is in" in first.output)
        first.process.send_signal(signal.SIGSTOP)
        try:
            assert "already in use" in refusal("--port", first.port)
        finally:
            first.process.send_signal(signal.SIGCONT)


def test_a_port_that_another_program_has_is_refused():
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        assert "already in use" in refusal("--port", other.getsockname()[1])


def test_port_0_picks_a_free_port_and_the_default_folder_is_the_users():
    with scratch_data() as home:
        with launched("--port", 0, env={"HOME": home, "XDG_DATA_HOME": ""}) as site:
            site.wait_for(lambda: "is serving at" in site.output)
            site.url = site.output.partition("is serving at ")[2].split()[0]
            assert site.is_healthy()
        assert (home / ".local/share/puzzlery/postgres/cluster").is_dir()


def test_with_a_database_url_no_folder_is_made_and_no_secret_is_shown(data, tmp_path):
    with private_postgres(data) as url:
        env = {"DATABASE_URL": url.replace("@", ":sesame@"), "PUZZLERY_ADMIN_TOKEN": "sesame"}
        with served("--data", tmp_path / "unused", env=env) as site:
            assert workers(site)
            assert "sesame" not in str(live_processes(group=site.process.pid))
    assert "sesame" not in site.output
    assert not (tmp_path / "unused").exists()


def test_an_unreachable_database_is_explained_without_its_password():
    line = refusal(env={"DATABASE_URL": f"postgresql://me:sesame@127.0.0.1:{free_port()}/site"})
    assert "Cannot connect to the database" in line
    assert "sesame" not in line


@pytest.mark.parametrize(("proxies", "is_believed"), [("127.0.0.0/8", True), ("::1", False)])
def test_only_a_trusted_proxy_may_name_the_client(data, proxies, is_believed):
    with (
        served("--data", data, "--trusted-proxies", proxies) as site,
        httpx.Client(base_url=site.url, trust_env=False) as proxy,
    ):

        def is_limited(client):
            headers = {"X-Forwarded-For": client}
            return proxy.post("/api/v1/players", json={}, headers=headers).status_code == 429

        guest = proxy.post("/internal/guest", headers={"X-Forwarded-Proto": "https"})
        assert ("Secure" in guest.headers["set-cookie"]) is is_believed
        assert any(is_limited("192.0.2.1") for _ in range(1000))
        assert is_limited("192.0.2.2") is not is_believed


@pytest.mark.parametrize(
    ("variable", "value", "flag"),
    [
        ("PUZZLERY_TIMEZONE", "Mars/Olympus", "--timezone"),
        ("PUZZLERY_TIMEZONE", "Europe", "--timezone"),
        ("PUZZLERY_RATE_LIMITS", "perhaps", "--rate-limits"),
        ("PUZZLERY_KEEP_TRANSIENT_DAYS", "-1", "--keep-transient-days"),
        ("PUZZLERY_TRUSTED_PROXIES", "127.0.0.1,proxy", "--trusted-proxies"),
        ("PUZZLERY_WORKERS", "0", "--workers"),
        ("PUZZLERY_CONTENT", "no-such-folder", "--content"),
        ("PUZZLERY_ADMIN_TOKEN", "sesame\nseed", "--admin-token"),
        ("DATABASE_URL", "mysql://me:sesame@localhost/site", "--database-url"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_repeated(variable, value, flag, monkeypatch):
    monkeypatch.setenv(variable, value)
    with pytest.raises(click.BadParameter) as caught:
        serve.make_context("serve", [])
    message = caught.value.format_message()
    assert flag in message
    assert variable in message
    assert "sesame" not in message


def test_every_setting_is_documented():
    page = (Path(__file__).parents[3] / "docs/hosts/hosting.md").read_text()
    rows = [line.split(" | ")[:2] for line in page.splitlines() if line.startswith("| `--")]
    documented = {(flag.strip("|` "), variable.strip("`")) for flag, variable in rows}
    assert documented == {(option.opts[0], option.envvar) for option in serve.params}
