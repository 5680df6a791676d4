"""The steps of the Dockerfile and compose.yaml, taken without a container engine."""

import re
import subprocess
from pathlib import Path
from urllib.parse import quote, urlsplit

import httpx
import pytest
import yaml

from puzzlery._cli.serve import serve
from puzzlery._rules.content.folder import read_folder
from puzzlery.client import Client
from support.cluster import ROLE, lone_postgres
from support.containers import build, build_context, service_variables
from support.served import environment, free_port, launched
from support.sites import ADMIN_TOKEN

CHECKOUT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((CHECKOUT / "compose.yaml").read_text())["services"]
SITE, DATABASE = SERVICES["site"], SERVICES["database"]
# It would break a URL that held it.
PASSWORD = "p@ss/word#1?"


def test_compose_has_no_secret_of_its_own_and_does_not_start_without_a_password():
    for service in (SITE, DATABASE):
        with pytest.raises(LookupError, match="Set POSTGRES_PASSWORD"):
            service_variables(service, {})
        variables = service_variables(service, {"POSTGRES_PASSWORD": PASSWORD})
        secrets = {v for name, v in variables.items() if re.search("PASSWORD|SECRET|TOKEN", name)}
        assert secrets == {PASSWORD}
    assert urlsplit(SITE["environment"]["DATABASE_URL"]).password is None
    assert "ports" not in DATABASE
    assert set(SITE["environment"]) - {option.envvar for option in serve.params} == {"PGPASSWORD"}


def test_no_secret_file_reaches_the_build(tmp_path):
    for name in (".env", "site.zip", ".git/config", "assets/.env", "assets/logo.svg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / ".dockerignore").write_bytes((CHECKOUT / ".dockerignore").read_bytes())
    assert build_context(tmp_path) == {Path("assets/logo.svg")}


def test_the_images_steps_give_a_healthy_site_on_composes_database(tmp_path):
    # Compiling every dependency would take longer than all the rest of this test.
    image = build(CHECKOUT, tmp_path, {"UV_COMPILE_BYTECODE": "0"})
    assert int(image.described["USER"].split(":")[0]) > 0
    inside = {image.described["EXPOSE"], image.variables["PUZZLERY_PORT"]}
    assert inside == {SITE["ports"][0].rpartition(":")[2]}
    assert image.variables["PUZZLERY_HOST"] == "0.0.0.0"

    given = {
        "POSTGRES_PASSWORD": PASSWORD,
        "PUZZLERY_ADMIN_TOKEN": ADMIN_TOKEN,
        "PUZZLERY_ARCHIVE_DAYS": "0",
        "PUZZLERY_PUBLIC_URL": "https://example.com/puzzles",
    }
    wanted, variables = service_variables(DATABASE, given), service_variables(SITE, given)
    with lone_postgres() as postgres:
        assert wanted["POSTGRES_USER"] == ROLE
        postgres.sql(f"create database {wanted['POSTGRES_DB']}")
        # One game is enough to play, and generating every game's puzzle would be slow.
        (tmp_path / "content/augmentations").mkdir(parents=True)
        (tmp_path / "content/augmentations/slidefive.json").write_text("{}")
        postgres.sql(f"alter role {ROLE} password '{wanted['POSTGRES_PASSWORD']}'")
        port = free_port()
        # Loopback and free ports take the place of the containers' network.
        address = variables["DATABASE_URL"].replace("database:5432", f"127.0.0.1:{postgres.port}")
        variables = image.variables | variables
        variables |= {
            "DATABASE_URL": address,
            "PUZZLERY_HOST": "127.0.0.1",
            "PUZZLERY_PORT": port,
            "PUZZLERY_CONTENT": tmp_path / "content",
        }

        def run(*command):
            return subprocess.run(
                command, env=environment(variables), cwd=image.root, capture_output=True, text=True
            )

        *program, verb = image.command("CMD")
        with launched(
            "--port", port, env=variables, command=program, verb=verb, cwd=image.root
        ) as site:
            site.wait_for(lambda: "is serving at" in site.output)
            site.wait_for(lambda: run(*image.command("HEALTHCHECK")).returncode == 0)
            site.wait_for(lambda: site.missing_games() == [])
            with Client(f"{site.url}/puzzles", ADMIN_TOKEN) as admin:
                assert "slidefive" in [puzzle.game for puzzle in admin.scheduled_puzzles()]
            page = httpx.get(f"{site.url}/puzzles/", trust_env=False, timeout=60).text
            stylesheet = re.search(r'rel="stylesheet" href="([^"]+)"', page)[1]
            assert httpx.get(site.url + stylesheet, trust_env=False).status_code == 200
            postgres.kill()
            assert run(*image.command("HEALTHCHECK")).returncode == 1
            postgres.url = address.replace("@", f":{quote(PASSWORD, safe='')}@")
            postgres.start()
        assert site.exit_code() == 0
    assert PASSWORD not in site.output
    [bundled] = image.root.glob("opt/puzzlery/lib/*/site-packages/puzzlery/_bundled")
    assert read_folder(bundled) == read_folder(None)
