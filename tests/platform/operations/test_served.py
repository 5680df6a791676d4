import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
from prometheus_client.parser import text_string_to_metric_families

from puzzlery.client import Client
from support.served import postgres_pid, scratch_data, served
from support.sites import ADMIN_TOKEN, board, finish, write_content

CONTENT = {
    "augmentations/demo.json": {
        "leaderboards": [board(), board("lost", valueExp="1 / (points - 1)")]
    },
    "augmentations/balda.json": {},
}


def get(site, path, token=ADMIN_TOKEN):
    """On a new connection, so that any worker may answer."""
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.get(site.url + path, headers=headers, trust_env=False, verify=False, timeout=60)


def total(site, name, **labels):
    return sum(
        sample.value
        for family in text_string_to_metric_families(get(site, "/metrics").text)
        for sample in family.samples
        if sample.name == f"puzzlery_{name}" and labels.items() <= sample.labels.items()
    )


def test_two_workers_are_counted_outlive_their_postgres_and_stop_in_good_order(tmp_path):
    flags = ("--workers", 2, "--content", write_content(tmp_path, CONTENT))
    with (
        scratch_data() as data,
        served("--data", data, *flags, env={"PUZZLERY_ADMIN_TOKEN": ADMIN_TOKEN}) as site,
        Client(site.url, ADMIN_TOKEN) as admin,
        Client(site.url) as ada,
    ):
        site.wait_for(lambda: total(site, "workers") == 2)
        ada.join()
        puzzle = admin.add_puzzle("demo", "body\n", "today").id
        finish(ada, puzzle, points=1)
        finish(ada, puzzle, points=1)
        assert get(site, "/metrics", ada.token).status_code == 403
        for number in range(20):
            get(site, f"/api/v1/plays/{number + 100}", ada.token)
        route = {"route": "/api/v1/plays/{id}", "method": "GET"}
        site.wait_for(lambda: total(site, "requests_total", status="404", **route) == 20)
        assert total(site, "request_seconds_count", **route) == 20
        site.wait_for(lambda: total(site, "batch_size_sum") >= 1)
        assert (total(site, "completions_total"), total(site, "skips_total")) == (1, 1)
        assert total(site, "pool_connections", pool="main") >= 2

        killed = postgres_pid(data)
        os.kill(killed, signal.SIGKILL)
        site.wait_for(lambda: postgres_pid(data) != killed and site.is_healthy())
        play = ada.play(ada.start_match("balda").id)

        with ThreadPoolExecutor(1) as thread:
            watching = thread.submit(get, site, f"/api/v1/plays/{play.id}?moves=0", ada.token)
            site.wait_for(lambda: total(site, "queue_depth", queue="long_polls") == 1)
            site.process.terminate()
            # Left alone, it would wait for 8 seconds.
            assert watching.result(4).status_code == 200
        assert site.exit_code() == 0
        assert postgres_pid(data) is None
    logged = [json.loads(line) for line in site.output.splitlines() if line.startswith("{")]
    assert "PostgreSQL has ended" in " ".join(line["message"] for line in logged)
    assert not [line for line in logged if "error" in line or "route" in line]
