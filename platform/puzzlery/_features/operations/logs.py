"""The server's log, as JSON lines or text. Secrets are kept out here, whoever logs them."""

import datetime as dt
import json
import logging
import re
import sys
import traceback
from typing import Any

import asyncpg

from puzzlery._base.settings import Settings

_HIDDEN = "[hidden]"
# A URL, or a remote as scp writes it.
_ADDRESS = re.compile(
    r"\b[a-z][a-z0-9+.-]{0,20}://[^\s'\"]+|\b[\w.-]{1,64}@[\w.-]{1,253}:[^\s'\"]+"
)
# Python words these itself, from names in the code and never from values.
_ABOUT_CODE = (AttributeError, ImportError, IndexError, NameError, ZeroDivisionError)


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Formatter(settings))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("puzzlery").setLevel(logging.INFO)
    granian = logging.getLogger("_granian")
    granian.handlers, granian.propagate = [], True


class _Formatter(logging.Formatter):
    """A record's `facts` become fields. `of_request` marks an error that may quote a request."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._as_json = settings.log_format == "json" or not (
            settings.log_format or sys.stderr.isatty()
        )
        given = (
            settings.database_url,
            settings.replica_url,
            settings.git_remote,
            settings.admin_token,
            settings.handoff_secret,
            settings.oidc_client_secret,
        )
        self._secrets = [secret for secret in given if secret]

    def format(self, record: logging.LogRecord) -> str:
        at = dt.datetime.fromtimestamp(record.created, dt.UTC)
        line: dict[str, Any] = {
            "time": at.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": self._without_secrets(record.getMessage()),
            **getattr(record, "facts", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            told = _trace(error, of_request=hasattr(record, "of_request"))
            line["error"] = self._without_secrets(told)
        if self._as_json:
            return json.dumps(line)
        return f"{at:%H:%M:%S} {line['level']}: {line['message']}\n{line.get('error', '')}".rstrip()

    def _without_secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        return _ADDRESS.sub(_HIDDEN, text)


def _trace(error: BaseException, *, of_request: bool) -> str:
    """The error after its causes, as Python would print them."""
    errors, told = [error], []
    for each in errors:
        frames = "".join(traceback.format_tb(each.__traceback__))
        told.append(f"Traceback (most recent call last):\n{frames}{_headline(each, of_request)}")
        cause = each.__cause__ or (None if each.__suppress_context__ else each.__context__)
        inner = each.exceptions if isinstance(each, BaseExceptionGroup) else [cause]
        errors.extend(one for one in inner if one is not None and one not in errors)
    return "\nwhich led to\n".join(reversed(told))


def _headline(error: BaseException, of_request: bool) -> str:
    kind = type(error).__name__
    if isinstance(error, asyncpg.PostgresError):
        # Its details quote whole rows.
        facts = error.as_dict()
        if of_request:
            names = ("sqlstate", "table_name", "column_name", "constraint_name")
            return f"{kind}: {' '.join(facts[name] for name in names if name in facts)}"
        return f"{kind}: {facts.get('message', '')}"
    return kind if of_request and type(error) not in _ABOUT_CODE else f"{kind}: {error}"
