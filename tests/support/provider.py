"""An OpenID Connect provider on loopback: oidc-provider-mock, made to insist on PKCE."""

import base64
import hashlib
import json
import threading
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import flask
import oidc_provider_mock
import pytest
from werkzeug.serving import make_server

CLIENT_SECRET = "a-client-secret-that-only-these-tests-use"


class Provider:
    def __init__(self):
        self.app = oidc_provider_mock.app(require_nonce=True)
        self.app.after_request(self._amend)
        self.server = make_server("127.0.0.1", 0, self.app, threaded=True)
        # To a browser this is another site than 127.0.0.1, as a real provider would be.
        self.url = f"http://localhost:{self.server.server_port}"
        self.settings = {
            "oidc_issuer": self.url,
            "oidc_client_id": "puzzles",
            "oidc_client_secret": CLIENT_SECRET,
        }
        # By path, a function that changes the JSON that the provider answers.
        self.edits = {}
        self._challenges = {}

    def set_user(self, sub, **claims):
        assert self.app.test_client().put(f"/users/{sub}", json=claims).status_code == 204

    def claims_in(self, id_token):
        return json.loads(base64.urlsafe_b64decode(id_token.split(".")[1] + "=="))

    def _amend(self, reply):
        request = flask.request
        for code in parse_qs(urlsplit(reply.location or "").query).get("code", []):
            assert request.args["code_challenge_method"] == "S256"
            self._challenges[code] = request.args["code_challenge"]
        if request.path == "/oauth2/token":
            digest = hashlib.sha256(request.form["code_verifier"].encode()).digest()
            challenge = base64.urlsafe_b64encode(digest).decode().rstrip("=")
            assert challenge == self._challenges[request.form["code"]]
            assert request.authorization.password == CLIENT_SECRET
        if edit := self.edits.get(request.path):
            reply.set_data(json.dumps(edit(reply.json)))
        return reply


@contextmanager
def running_provider():
    with pytest.MonkeyPatch.context() as patch:
        # The provider is built on Authlib too, whose server side otherwise insists on HTTPS.
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        provider = Provider()
        thread = threading.Thread(target=provider.server.serve_forever, args=[0.05], daemon=True)
        thread.start()
        try:
            yield provider
        finally:
            provider.server.shutdown()
            thread.join()
