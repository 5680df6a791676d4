"""Database URLs. Any that is dialled names a server or a port of this test's own."""

import ssl
from urllib.parse import parse_qsl, urlsplit

import pytest

from puzzlery._base.db.url import parse_url
from puzzlery._base.errors import InvalidError


@pytest.mark.parametrize(
    "parameters",
    [
        "channel_binding=prefer&connect_timeout=10",
        "keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=5",
        "gssencmode=disable&tcp_user_timeout=0&client_encoding=latin1&supa=base-pooler.x",
        "options=-c%20search_path%3Dpublic&application_name=mine&connect_timeout=0",
        "pgbouncer=true&connection_limit=1\n",
    ],
)
def test_the_parameters_that_providers_print_are_accepted(
    parameters, migrated, database_url, puzzlery
):
    result = puzzlery("backup", "site.zip", "--database-url", f"{database_url}&{parameters}")
    assert "Saved" in result.output


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("sslmode=require&channel_binding=require", {"sslmode": "require"}),
        ("channel_binding=require", {"sslmode": "require"}),
        ("sslmode=verify-full&channel_binding=require", {"sslmode": "verify-full"}),
        ("ssl=true&search_path=site", {"sslmode": "require", "search_path": "site"}),
        ("user=me@server&password=a%26b", {"user": "me@server", "password": "a&b"}),
    ],
)
def test_asking_for_channel_binding_asks_for_tls_and_the_rest_is_passed_on(given, sent):
    dsn = parse_url(f"postgresql://db.invalid/site?{given}").dsn
    assert dict(parse_qsl(urlsplit(dsn).query)) == sent


def test_the_systems_certificates_verify_the_host():
    context = parse_url("postgresql://db.invalid/site?sslrootcert=system").options["ssl"]
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)


@pytest.mark.parametrize(
    ("rest", "advice"),
    [
        ("me:open@sesame@db.invalid/site", "%40"),
        ("me:sesame/sesame@db.invalid/site", "%2F"),
        ("me:12/sesame@db.invalid/site", "%2F"),
        ("me:sesame#sesame@db.invalid/site", "%23"),
        ("me:sesame?sesame@db.invalid/site", "%3F"),
        ("me:12?sesame=sesame@db.invalid/site", "%3F"),
        ("me:[sesame@db.invalid/site", "%5B"),
        ("db.invalid/site?password=open&sesame", "%26"),
        ("me:sesame/site", "port must be a number"),
        ("me:sesame@db.invalid:99999/site", "port must be a number"),
        ("me:sesame@db.invalid/site?port=sesame", "port must be a number"),
        ("me:sesame@db.invalid,/site", "host that is empty"),
        ("me:sesame@2001:db8::1/site", "port must be a number"),
        ("me:sesame@db.invalid/site?sslmode=sesame", "sslmode must be one of"),
        ("me:sesame@db.invalid/site?connect_timeout=sesame", "whole number"),
        ("me:sesame@db.invalid/site?gssencmode=require", "does not support its gssencmode"),
    ],
)
def test_a_badly_written_url_gets_one_line_of_advice_without_its_password(rest, advice):
    with pytest.raises(InvalidError) as refusal:
        parse_url(f"postgresql://{rest}")
    [line] = str(refusal.value).splitlines()
    assert advice in line
    assert "sesame" not in line


def test_a_url_that_the_server_refuses_gets_one_line_of_advice(postgres, puzzlery):
    url = postgres.replace("@", ":sesame@")
    for changed, advice in [
        (url.replace("/postgres?", "/nothing?"), "Create that database"),
        (url.replace("puzzlery:", "nobody:"), "Check the URL's user"),
        (f"{url}&colour=blue", "Take that parameter out"),
        (url.replace("port=5432", "port=1"), "Check that PostgreSQL is running"),
    ]:
        [line] = puzzlery("backup", "site.zip", "--database-url", changed).output.splitlines()
        assert advice in line
        assert "sesame" not in line
