"""A real server is given every kind of secret and uses each. None may turn up anywhere else."""

import subprocess
import time

import httpx
from joserfc import jwt
from joserfc.jwk import OctKey

from puzzlery._cli.serve import serve
from puzzlery.client import Client
from support.provider import CLIENT_SECRET, running_provider
from support.publisher import SECRET
from support.receiver import receiving
from support.served import served
from support.sites import ADMIN_TOKEN, board, finish, sql, write_content

DATABASE_PASSWORD, HOOK_KEY = "a-database-password", "a-key-in-a-webhooks-address"


def git(repository, *words):
    return subprocess.run(["git", "-C", repository, *words], capture_output=True, check=True).stdout


def use_both_logins(site, provider):
    """Each once as it should go, and once with a failure. Gives a reader's token."""
    for is_broken in (False, True):
        if is_broken:
            error = {"error": "invalid_client", "error_description": f"Not {CLIENT_SECRET}"}
            provider.edits["/oauth2/token"] = lambda _, error=error: error
        with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as device:
            asked = device.get("/sign-in").headers["location"]
            device.get(device.post(asked, data={"sub": "u17"}).headers["location"])
            assert device.get("/api/v1/me").is_success != is_broken
    claims = {"sub": "u17", "exp": int(time.time()) + 300}
    good = jwt.encode({"alg": "HS256"}, claims, OctKey.import_key(SECRET))
    # A publisher's slip: the secret itself in place of a token.
    bad, reply = (
        httpx.post(f"{site.url}/api/v1/sessions/handoff", json={"jwt": each}, trust_env=False)
        for each in (SECRET, good)
    )
    assert bad.status_code == 403
    return reply.json()["token"]


def test_no_secret_enters_the_content_the_log_or_the_git_history(
    migrated, database_url, puzzlery, tmp_path
):
    remote = tmp_path / "remote.git"
    git(tmp_path, "init", "--bare", remote)
    with running_provider() as provider, receiving() as receiver:
        env = {f"PUZZLERY_{name.upper()}": value for name, value in provider.settings.items()} | {
            "DATABASE_URL": f"{database_url}&password={DATABASE_PASSWORD}",
            "PUZZLERY_ADMIN_TOKEN": ADMIN_TOKEN,
            "PUZZLERY_HANDOFF_SECRET": SECRET,
            "PUZZLERY_GIT_REMOTE": remote,
            "PUZZLERY_LOG_REQUESTS": "on",
        }
        settings = (option.envvar for option in serve.params)
        assert {name for name in settings if name.endswith(("SECRET", "TOKEN"))} <= env.keys()
        # People keep their .env beside their content.
        dot_env = "".join(f"{name}={value}\n" for name, value in env.items()).encode()
        files = {"augmentations/demo.json": {}, ".env": dot_env, "assets/.env": dot_env}
        content, database = (
            write_content(tmp_path / "site", files),
            ("--database-url", database_url),
        )
        with served("--content", content, env=env) as site, Client(site.url, ADMIN_TOKEN) as admin:
            receiver.status = 500
            added = puzzlery("webhooks", "add", f"{receiver.url}?key={HOOK_KEY}", *database)
            webhook_secret = added.stdout.strip().removeprefix("whsec_")
            with Client(site.url, use_both_logins(site, provider)) as reader:
                finish(reader, admin.add_puzzle("demo", "body", "today").id, points=1)
            write_content(content, {"augmentations/demo.json": {"leaderboards": [board()]}})
            assert puzzlery("push", content, *database).exit_code == 0
            admin.deploy()

            def pushed():
                return git(remote, "cat-file", "--batch-all-objects", "--batch")

            site.wait_for(lambda: b"game-demo:points" in pushed())
            site.wait_for(lambda: "Webhook 1 is failing" in site.output)
            stored = b"".join(admin.read_file(file.path) for file in admin.files().files)
            as_admin = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
            pages = [
                httpx.get(site.url + path, headers=as_admin, trust_env=False)
                .raise_for_status()
                .text
                for path in ("/", "/studio/history", "/studio/webhooks", "/api/v1/admin/webhooks")
            ]
            others = "datname = current_database() and pid <> pg_backend_pid()"
            sql(
                database_url,
                f"select pg_terminate_backend(pid) from pg_stat_activity where {others}",
            )
            site.wait_for(site.is_healthy)

    assert "OpenID Connect failed" in site.output
    assert b"game-demo:points" in stored
    places = {
        "content": stored.decode(),
        "log": site.output,
        "git": pushed().decode(errors="replace"),
        "pages": "".join(pages),
    }
    secrets = ADMIN_TOKEN, SECRET, CLIENT_SECRET, DATABASE_PASSWORD, HOOK_KEY, webhook_secret
    assert [
        (place, each) for place, text in places.items() for each in secrets if each in text
    ] == []
