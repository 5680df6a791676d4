import json
import logging

import pytest

from puzzlery._base.settings import Settings
from puzzlery._features.operations.logs import _Formatter
from puzzlery._server import access
from puzzlery.client import ApiError
from support.sites import ADMIN_TOKEN


def test_no_secret_reaches_the_log(start_site, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "puzzlery")
    site = start_site(files={"augmentations/balda.json": {}}, log_requests=True)
    ada = site.player()
    used = ada.create_account("ada", "correct horse").recovery_code
    unused = ada.recover_account("ada", used, "correct horse").recovery_code
    code, club = ada.device_code().code, ada.create_club("Club").invitation
    match = ada.start_match("balda").invitation
    site.player().join_match(match)
    site.player().join_club(club)
    site.client().use_code(code)
    site.http.get(f"/nowhere/{club}?q=private-search", headers={"Cookie": f"puzzlery={ada.token}"})

    # PostgreSQL's complaint quotes the row, with its password's hash.
    site.sql("alter table players add check (handle <> 'bo')")
    with pytest.raises(ApiError):
        site.player().create_account("bo", "battery staple")

    def fail(request):
        raise ValueError(request.url, dict(request.headers))

    monkeypatch.setattr(access, "bearer_token", fail)
    assert site.api("PUT", f"/me/matches/{match}?q=private-search", ada).status_code in (405, 500)
    assert site.api("GET", "/me?q=private-search", ada).status_code == 500
    remotes = "https://ada:hunter2@git.example.com/a.git, git@git.example.com:a.git"
    logging.getLogger("puzzlery").error(
        "%s %s %s", remotes, site.settings.database_url, ADMIN_TOKEN
    )

    formatter = _Formatter(Settings(**vars(site.settings) | {"log_format": "json"}))
    log = "\n".join(formatter.format(each) for each in caplog.records if each.name != "httpx")
    secrets = (ada.token, ADMIN_TOKEN, code, club, match, "horse", "staple", "$argon2", "hunter2")
    unwanted = (*secrets, used, unused, "private-search", "git.example.com", "postgresql://")
    assert [text for text in unwanted if text in log] == []
    lines = [json.loads(line) for line in log.splitlines()]
    assert any(line.get("route") == "/api/v1/me/matches/{invitation}" for line in lines)
    errors = "\n".join(line.get("error", "") for line in lines)
    assert "CheckViolationError: 23514 players" in errors
    assert "in fail" in errors
