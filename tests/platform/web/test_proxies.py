import pytest

from puzzlery._server.proxies import behind_proxies
from support.sites import in_own_thread

PROXIES = ["127.0.0.1/32", "10.0.0.0/8", "::ffff:172.16.0.1/128"]


@pytest.mark.parametrize(
    ("peer", "forwarded", "scheme", "expected"),
    [
        ("127.0.0.1", [], "https", ("127.0.0.1", "https")),
        ("127.0.0.1", ["192.0.2.1"], None, ("192.0.2.1", "http")),
        ("::ffff:127.0.0.1", ["192.0.2.1"], "https", ("192.0.2.1", "https")),
        ("172.16.0.1", ["192.0.2.1"], "HTTPS", ("192.0.2.1", "https")),
        ("127.0.0.1", ["192.0.2.1:4711, 10.0.0.2:80"], "https, http", ("192.0.2.1", "https")),
        ("127.0.0.1", ["[2001:db8::1]:4711", "::ffff:10.0.0.2"], None, ("2001:db8::1", "http")),
        ("127.0.0.1", ["[2001:db8::1]"], None, ("2001:db8::1", "http")),
        ("127.0.0.1", ["2001:db8::1:80"], None, ("2001:db8::1:80", "http")),
        ("127.0.0.1", ["198.51.100.7, 192.0.2.1"], None, ("192.0.2.1", "http")),
        ("127.0.0.1", ["198.51.100.7, unknown"], "gopher", ("unknown", "http")),
        ("127.0.0.1", ["10.0.0.3, 10.0.0.2"], None, ("10.0.0.3", "http")),
        ("127.0.0.1", [""], "", ("127.0.0.1", "http")),
        ("192.0.2.9", ["192.0.2.1"], "https", ("192.0.2.9", "http")),
    ],
)
def test_the_client_and_scheme_come_from_a_trusted_proxy(peer, forwarded, scheme, expected):
    seen = []

    async def app(scope, receive, send):
        seen.append((scope["client"][0], scope["scheme"]))

    headers = [(b"x-forwarded-for", each.encode()) for each in forwarded]
    headers += [] if scheme is None else [(b"x-forwarded-proto", scheme.encode())]
    scope = {"type": "http", "client": (peer, 1), "scheme": "http", "headers": headers}
    in_own_thread(behind_proxies(app, PROXIES)(scope, None, None))
    assert seen == [expected]
