"""Whatever is sent, the site does not fail, and the API answers as its OpenAPI document says.

PUZZLERY_TEST_DEPTH=N tries every route, with 2N examples of each kind and N² junk values a place.
"""

import base64
import json
import os
import re
from collections import Counter
from itertools import product
from random import Random
from urllib.parse import urlencode

import hypothesis
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from puzzlery._base import cursors as list_cursors
from puzzlery._results.leaderboards import cursors as board_cursors
from support.furnished import (
    FILES,
    address,
    bearer,
    body_of,
    furnish,
    parameters,
    routes_of,
    values_bytes,
)

DEPTH = int(os.environ.get("PUZZLERY_TEST_DEPTH", "1"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
# These can end their caller's token, so each call is a new guest's.
ENDS_TOKEN = re.compile(r"/sessions?\b|/me/(deletion|account|password)|/first-admin")
COSTLY = re.compile(r"password|recover|/sessions$|/account|/practice|/matches$|/candidates|/tools/")
# With these, the route found what was named and did its own work.
REFUSED_BY_A_RULE = {409, 412, 422}
JUNK_TEXT = [
    *["", " ", "\0", "a\0b", "\ud83c", "\u202e", "\U0001f9e9", "İß", "a\r\nb", "x" * 3_000],
    *["-1", "0", "²", "٣", "1.5", "nan", "1e999", "9" * 5_000],
    *map(str, [2**15, 2**31 - 1, 2**31, 2**53, 2**63, 10**30]),
    *["0001-01-01", "1970-01-01", "2025-02-30", "2999-12-31", "9999-12-31", "٢٠٢٥-٠٣-١٢"],
    *["%", "%s{0}", "\\", "'\"<b>", "a/b", "a:b", "1.2.3", "1_2", "W10", "e30=", "(((", "[]"],
]
JUNK_JSON = [
    *[None, True, -1, 0, 0.5, 2**31, 2**53, 2**63, 10**400, 1e308, -1e308, 5e-324],
    *[[], [[]], [None], ["x"], {}, {"": {}}, {"\0": 1}, {"x": "y"}],
]
JUNK_FILES = [
    b"",
    b"\0",
    b"\xff\xfe\x00\xd8",
    b"\xed\xa0\xbc",
    b"PK\3\4",
    b'"',
    b"---\n[",
    b"[" * 5_000,
]
# Well formed, but at the ends of time, of scores and of ids.
MOMENTS, IDS = (-62_135_596_800 * 10**6, 253_402_300_799 * 10**6), (-(2**31), 2**31 - 1)
JUNK_CURSORS = [
    base64.urlsafe_b64encode(layout.pack(*fields)).decode().rstrip("=")
    for layout, choices in [
        (board_cursors._LAYOUT, [(False, True), (-1e308, 1e308), [0], MOMENTS, IDS]),
        (list_cursors._LAYOUT, [MOMENTS, (-(2**63), 2**63 - 1)]),
    ]
    for fields in product(*choices)
]


class Referee:
    """Sends requests, and notes each reply that is a failure or is not as documented."""

    def __init__(self, site):
        self.site = site
        self.things = furnish(site)
        self.routes = routes_of(site.app)
        document = site.http.get("/schema/openapi.json").json()
        # Or schemathesis would make tokens up, and get no further than 401.
        del document["components"]["securitySchemes"]
        for operations in document["paths"].values():
            for operation in operations.values():
                del operation["security"]
        schema = schemathesis.openapi.from_dict(document)
        self.operations = {each.ok().label: each.ok() for each in schema.get_all_operations()}
        self.faults = {}
        self.statuses = Counter()
        self.answered = set()
        self.reached = set()

    def in_order(self, routes):
        """Whatever takes something away goes last, parts before wholes, to leave things to hit."""
        last = re.compile(r"^DELETE|/void|/blocked/|/invitation$|/password-resets|/complete$")
        return sorted(routes, key=lambda route: (bool(last.search(route)), -len(route)))

    def callers(self, route):
        if ENDS_TOKEN.search(route):
            return [self.site.player()]
        is_staff = self.routes[route].opt["role"] not in ("anyone", "player")
        return [self.site.admin] if is_staff else [self.things.ada, self.site.admin]

    def send(self, route, who, path, query, body):
        method, template = route.split()
        url = address(template, path)
        if query:
            url += "?" + urlencode({name: values_bytes(value) for name, value in query.items()})
        content = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = bearer(who) | {"Accept": "*/*" if route in self.operations else "text/html"}
        reply = self.site.http.request(method, url, content=content, headers=headers)
        # A slash or nothing in a parameter makes it another route's address.
        is_routed = all(re.fullmatch(r"[^/]+", str(path[name])) for name in names_in(template))
        operation = self.operations.get(route) if is_routed else None
        case = operation and operation.Case(path_parameters=dict.fromkeys(names_in(template), "x"))
        self.judge(route, case, reply, f"{url[:150]} {ascii(content)[:250]}")

    def judge(self, route, case, reply, sent):
        self.statuses[reply.status_code] += 1
        assert reply.status_code != 401, f"A caller's token had ended before {route}."
        if reply.status_code < 400:
            self.answered.add(route)
        if reply.status_code < 400 or reply.status_code in REFUSED_BY_A_RULE:
            self.reached.add(route)
        try:
            if reply.status_code >= 500:
                self.note(route, reply.status_code, sent)
            elif case is not None:
                case.validate_response(reply, checks=CHECKS)
        except FailureGroup as group:
            self.note(route, str(group.exceptions[0])[:400], sent)

    def note(self, route, fault, sent):
        """Printed at once, for whoever is watching a deep run."""
        print(f"{route}: {fault}: {sent}")
        self.faults.setdefault((route, fault), sent)

    def verdict(self):
        print(f"{self.statuses.total():,} requests: {sorted(self.statuses.items())}")
        assert not self.faults, "\n".join(f"{key}: {sent}" for key, sent in self.faults.items())


def depth(route):
    return min(DEPTH, 2) if COSTLY.search(route) else DEPTH


def names_in(template):
    return re.findall(r"\{(\w+)\}", template)


@pytest.fixture
def referee(start_site):
    return Referee(start_site(files=FILES))


def drawn(strategy, count):
    cases = []

    @hypothesis.settings(
        max_examples=count, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @hypothesis.given(strategy)
    def draw(case):
        cases.append(case)

    draw()
    return cases


def test_schemathesis_finds_no_failure_and_no_undocumented_reply(referee):
    random = Random(1)
    # Building a route's strategies is the slow part, so the short run takes a fourth of them.
    routes = referee.in_order(referee.operations)[:: 4 if DEPTH == 1 else 1]
    for route in routes:
        operation, real = referee.operations[route], parameters(referee.things, route)
        takes_input = any(operation.iter_parameters()) or operation.body
        modes = list(schemathesis.GenerationMode)[: 2 if takes_input else 1]
        for mode in modes:
            try:
                cases = drawn(operation.as_strategy(mode), 2 * depth(route))
            except (hypothesis.errors.Unsatisfiable, schemathesis.core.control.SkipTest):
                # Nothing is wrong for a route that takes any text.
                assert mode is schemathesis.GenerationMode.NEGATIVE
                continue
            for case in cases:
                # Random names and ids would be 404 before any of the route's work.
                for part in (case.path_parameters, case.query, case.body):
                    if isinstance(part, dict):
                        part.update(
                            {k: real[k] for k in part if k in real and random.random() < 0.7}
                        )
                for who in referee.callers(route):
                    reply = case.call(referee.site.url, headers=bearer(who), timeout=60)
                    referee.judge(
                        route,
                        case,
                        reply,
                        ascii((case.path_parameters, case.query, case.body))[:400],
                    )
    referee.verdict()
    assert len(referee.answered) > len(routes) / 2


def spoiled(value, junk):
    """Copies of some JSON, each with one value or one key replaced by some of `junk()`."""
    yield from junk()
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from ([*value[:index], bad, *value[index + 1 :]] for bad in spoiled(item, junk))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from (value | {key: bad} for bad in spoiled(item, junk))
        item = next(iter(value.values()))
        yield from (value | {bad: item} for bad in junk() if isinstance(bad, str))


def query_names(route, handler):
    """As the request spells them. The required ones come second."""
    found = {
        getattr(each.kwarg_definition, "name", None) or name: each.has_default
        for name, each in handler.parsed_fn_signature.parameters.items()
        if name not in ("request", "data")
    }
    names = [name for name in found if name not in names_in(route)]
    return names, [name for name in names if not found[name] or name == "game"]


def test_junk_in_any_one_place_of_a_good_request_never_fails_a_route_or_page(referee):
    random = Random(1)

    def some(junk):
        return random.sample(junk, min(len(junk), depth(route) ** 2))

    for route in referee.in_order(referee.routes):
        handler, real = referee.routes[route], parameters(referee.things, route)
        body = body_of(referee.things, route, handler)
        names, required = query_names(route, handler)
        query = {name: real[name] for name in required}
        # These read the query by hand.
        if re.search(r"GET /studio/(health|backtest|puzzles)", route):
            names += ["game", "from", "to", "staging", "section", "stableID"]
        requests = [
            (real | {n: bad}, query, body) for n in names_in(route) for bad in some(JUNK_TEXT)
        ]
        requests += [(real, query | {n: bad}, body) for n in names for bad in some(JUNK_TEXT)]
        for name in {"cursor", "older"}.intersection(names):
            requests += [(real, query | {name: bad}, body) for bad in some(JUNK_CURSORS)]
        if body is not None:
            requests += [(real, query, bad) for bad in some(JUNK_FILES)]
        if isinstance(body, dict):
            junk = spoiled(body, lambda: some(JUNK_TEXT + JUNK_JSON))
            requests += [(real, query, bad) for bad in junk]
        for request in requests:
            referee.send(route, referee.callers(route)[0], *request)
        for who in referee.callers(route):
            referee.send(route, who, real, query, body)
    referee.verdict()
    # Junk that never got past a 404 would prove little. About one route in ten needs something
    # that this site lacks, such as a team or a hosted build.
    missed = sorted(referee.routes.keys() - referee.reached)
    assert len(missed) < 0.15 * len(referee.routes), missed
    assert len(referee.answered) > 0.75 * len(referee.routes)
