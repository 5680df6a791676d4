"""Each row of docs/hosts/limits.md is the code's figure, and is tried just past it."""

import asyncio
import dataclasses
import datetime as dt
import json
import re
import socket
from contextlib import AsyncExitStack
from itertools import islice, product
from pathlib import Path

from puzzlery._base import origins, processes, public_url
from puzzlery._base.db import pool, session
from puzzlery._base.files import limits as files
from puzzlery._base.wire.completions import (
    MAX_DEED_ID_CHARACTERS,
    MAX_DEED_TEXT_CHARACTERS,
    MAX_DEEDS,
    MAX_SHOWN_LEADERBOARDS,
)
from puzzlery._base.wire.teams import MAX_CURSOR_BYTES, TEAM_SEATS
from puzzlery._base.workers import Workers
from puzzlery._catalog.dictionaries import raw_lists
from puzzlery._catalog.hosted import sources
from puzzlery._catalog.players import rate_limits
from puzzlery._catalog.referee import word_reporter
from puzzlery._catalog.webhooks import messages, outbox
from puzzlery._catalog.webhooks import store as webhooks
from puzzlery._cli import generate
from puzzlery._cli.dev import folders
from puzzlery._features.accounts import accounts, attempts, handoff, readers, recovery, sessions
from puzzlery._features.analytics.difficulty import study
from puzzlery._features.analytics.export import streaming
from puzzlery._features.analytics.noise import by_player, comparing
from puzzlery._features.analytics.query import execution as querying
from puzzlery._features.analytics.query import routes as queries
from puzzlery._features.analytics.query.formulas import MAX_AGGREGATES
from puzzlery._features.analytics.sessions import reading
from puzzlery._features.clubs import limits as clubs
from puzzlery._features.importing import plays_file
from puzzlery._features.name_reports import moderating
from puzzlery._features.publishing.webhooks import posting, sending
from puzzlery._features.social import following
from puzzlery._features.social import results as friend_results
from puzzlery._features.studio.backtest import backtesting as backtest
from puzzlery._features.studio.puzzles.listing import MAX_LISTED_PUZZLES
from puzzlery._features.studio.suspects.routes import MAX_PAGE_PLAYS
from puzzlery._play.plays import moving, practice
from puzzlery._rules.content import limits as content
from puzzlery._server.api import dictionaries as words
from puzzlery._server.api import game_tools as tools
from puzzlery._server.pages import crawlers, sign_in
from puzzlery.client import ClubBoardRules
from puzzlery_expr import _limits as expressions
from puzzlery_games._assistant import advice
from puzzlery_games._assistant import cli as assistant_command
from puzzlery_games._crossword import limits as crossword
from puzzlery_games._cube_clear.body import MOST_CUBES_A_SIDE
from puzzlery_games._cube_clear.rules import MOST_TRIES
from puzzlery_games._flipart import body as flipart
from puzzlery_games._flipart.pieces import MOST_SEARCH_STEPS
from puzzlery_games._flipart.wire import MOST_TURNS_IN_A_MOVE
from puzzlery_games._pile_up_poker.wire import MAX_PLACINGS
from puzzlery_games._really_bad_chess import rules as chess
from puzzlery_games._settings import MAX_FILTER_LENGTH
from puzzlery_games._wordbind.settings import ROW_LENGTHS
from support.builds import MANIFEST, toy
from support.furnished import FILES, PASSWORD, QUERY, bearer, routes_of
from support.sites import NOON, board, finish

TESTS = Path(__file__).parents[2]
UNITS = {"KiB": 2**10, "MiB": 2**20, "GiB": 2**30}


def figure(cell):
    number, *unit = cell.replace(",", "").split()
    if unit[:1] == ["in"]:
        return int(number), dt.timedelta(minutes=int(unit[1]))
    return int(number) * (UNITS[unit[0]] if unit else 1)


ROWS = re.findall(
    r"^\| (.+?) \| (\d.*?) \|", (TESTS.parent / "docs/hosts/limits.md").read_text(), re.M
)
PAGE = {what: figure(cell) for what, cell in ROWS}

# The routes that take a body of each size.
BODIES = {
    "A report of deeds, or a checkpoint": r"/complete|/checkpoints",
    "A saved board": r"/state",
    "A file": r"PUT /api/v1/studio/files|POST /api/v1/admin/puzzles$|/new-variant/|/identity",
    "A site's content": r"/studio/changes|/studio/editor/",
    "An upload of puzzles": r"/internal/studio/puzzles$",
    "A query": r"/analytics/",
    "A build, or its zip": r"/studio/games",
    "A CSV file of decisions": r"/words\.csv",
    "A request to a game's tool": r"/tools/",
    "A body, unless it is listed on this page": r"",
}
# The start of a request, and the status that the HTTP server gives before the app sees it.
HEADS = {
    "Bytes in a path with its query": (lambda n: f"GET {'/health?'.ljust(n, 'a')} HTTP/1.1", 414),
    "Headers in a request": (lambda n: "GET /health HTTP/1.1" + "\r\nA: a" * (n - 1), 431),
}


def config(**sections):
    return "PUT /api/v1/studio/files/augmentations/other.json", sections


def query(**fields):
    return "POST /api/v1/analytics/query", QUERY | fields


def assistant(**fields):
    return "POST /api/v1/games/wardle/tools/assistant", fields


def day(offset):
    return str(NOON.date() + dt.timedelta(days=offset))


def named(count, value):
    return {f"n{n}": value for n in range(count)}


def with_icon(size):
    game = MANIFEST["game"] | {"iconPath": "i.svg"}
    return toy(files={"puzzmo.json": {"game": game}, "i.svg": "<svg/>".rjust(size, "x")})


# A request with `n` of the thing, where `n` comes from the page.
REQUESTS = {
    "Levels of nesting in a body": lambda n: (
        "PUT /api/v1/me/settings/demo",
        {"settings": {"a": json.loads("[" * (n - 2) + "1" + "]" * (n - 2))}},
    ),
    "Characters in a player's name": lambda n: ("POST /api/v1/players", {"name": "a" * n}),
    "Characters in a handle": lambda n: (
        "POST /api/v1/me/account",
        {"handle": "a" * n, "password": PASSWORD},
    ),
    "Characters in a password": lambda n: (
        "PUT /api/v1/me/password",
        {"password": PASSWORD, "newPassword": "a" * n},
    ),
    "Entries in a page of a board": lambda n: (
        f"GET /api/v1/leaderboards/game-demo:points?limit={n}",
        None,
    ),
    "Days in a range": lambda n: (
        "POST /api/v1/studio/backtest",
        {"game": "demo", "from": day(1 - n), "to": "today"},
    ),
    "Days of friends' results": lambda n: (f"GET /api/v1/me/following/results?days={n}", None),
    "Friends' days in a reply": lambda n: (f"GET /api/v1/me/following/results?limit={n}", None),
    "Items in a page of news": lambda n: (f"GET /api/v1/me/news?limit={n}", None),
    "Plays in a page of a player's history": lambda n: (f"GET /api/v1/me/plays?limit={n}", None),
    "Characters in a club's name": lambda n: ("PATCH /api/v1/clubs/1", {"name": "a" * n}),
    "Characters in a slug": lambda n: (
        f"PUT /api/v1/studio/files/augmentations/{'a' * n}.json",
        {},
    ),
    "A page in `pages/`": lambda n: ("PUT /api/v1/studio/files/pages/a.md", b"a" * n),
    "Links in the footer": lambda n: (
        "PUT /api/v1/studio/files/site.json",
        {"links": [{"label": "a", "url": "/"}] * n},
    ),
    "Characters in a footer link's address": lambda n: (
        "PUT /api/v1/studio/files/site.json",
        {"links": [{"label": "a", "url": "/".ljust(n, "a")}]},
    ),
    "A stylesheet in `assets/`": lambda n: ("PUT /api/v1/studio/files/assets/a.css", b" " * n),
    "Characters in an asset's name": lambda n: (
        f"PUT /api/v1/studio/files/assets/{'.css'.rjust(n, 'a')}",
        b" ",
    ),
    "Characters in an id": lambda n: config(
        leaderboards=[board(stableID="game-other:".ljust(n, "a"))]
    ),
    "Characters in `description`, `rules` or `expandMD`": lambda n: config(
        game={"description": "a" * n}
    ),
    "Languages of one text": lambda n: config(
        game={"description": {f"a{letter}": "Text" for letter in "abcdefghijklmnopqrstuvwxyz"[:n]}}
    ),
    "Files in one save": lambda n: (
        "POST /api/v1/studio/changes",
        {"files": [{"path": f"variants/demo/{name}.json", "text": "{}"} for name in named(n, 0)]},
    ),
    "Characters in a file's path": lambda n: (
        "POST /internal/studio/editor/compare",
        {"path": "a" * n, "base": "", "mine": "", "theirs": ""},
    ),
    "Characters in a message": lambda n: (
        f"PUT /api/v1/studio/files/augmentations/more.json?message={'a' * n}",
        {},
    ),
    "Unsaved files that the editor checks": lambda n: (
        "POST /internal/studio/editor/review",
        {
            "path": "augmentations/demo.json",
            "drafts": {f"augmentations/{name}.json": None for name in named(n, 0)},
        },
    ),
    "Days picked for a new variant": lambda n: (
        "POST /internal/studio/new-variant/review",
        {"game": "wardle", "dates": [day(1 + ahead) for ahead in range(n)]},
    ),
    "Days ahead for a planned deploy": lambda n: ("POST /api/v1/studio/deploy", {"date": day(n)}),
    "Files in one upload of puzzles": lambda n: (
        "POST /internal/studio/puzzles",
        {
            "game": "demo",
            "date": day(1),
            "files": [{"name": name, "data": "Ym9keQ=="} for name in named(n, 0)],
        },
    ),
    "Characters in a search for people": lambda n: (f"GET /studio/people?q={'a' * n}", None),
    "Groups in a query": lambda n: query(groupBy=named(n, "points")),
    "Measures in a query": lambda n: query(measures=named(n, "count()")),
    "Characters in a group's or measure's name": lambda n: query(measures={"a" * n: "count()"}),
    "Characters in a saved query's name": lambda n: (
        f"PUT /api/v1/analytics/queries/{'a' * n}",
        QUERY,
    ),
    "Shares in a difficulty study": lambda n: (
        "GET /api/v1/analytics/difficulty?game=demo&from=today&to=today&percents="
        + ",".join(map(str, range(1, n + 1))),
        None,
    ),
    "Characters in an icon": lambda n: ("POST /api/v1/studio/games", with_icon(n)),
    "Letters in a reported, decided or personal word": lambda n: (
        f"PUT /api/v1/me/words/en/{'a' * n}",
        None,
    ),
    "Words in one reply": lambda n: (f"GET /api/v1/admin/words/reports?limit={n}", None),
    "Letters in a word for the assistant": lambda n: assistant(greens=[""] * n, answers=["a" * n]),
    "Different letters for the assistant": lambda n: assistant(
        answers=[chr(0x4E00 + i) * 5 for i in range(n)]
    ),
    "Entries in a list sent to the assistant": lambda n: (
        "POST /api/v1/games/wardle/tools/compare",
        {"first": ["crane"] * n, "second": ["sloth"]},
    ),
    "Whole guesses sent to the assistant": lambda n: assistant(
        answers=["crane"], guesses=[{"word": "crane", "marks": ["correct"] * 5}] * n
    ),
}
# At its limit this one is still refused, for having too few plays.
REFUSED_ANYWAY = {"Shares in a difficulty study"}

# The figure in the code, and the test that tries it. Those that name this file are tried below.
CONSTANTS = {
    "Deeds in a report": (MAX_DEEDS, "test_requests"),
    "Characters in a deed's id": (MAX_DEED_ID_CHARACTERS, "test_requests"),
    "Characters in a deed's text": (MAX_DEED_TEXT_CHARACTERS, "test_requests"),
    "Hidden boards that a report shows": (MAX_SHOWN_LEADERBOARDS, "test_requests"),
    "Moves in a game of Really Bad Chess": (chess.MAX_MOVES, "test_really_bad_chess"),
    "Moves in a play": (moving.MAX_MOVES, "test_moves"),
    "Seats in a team": (TEAM_SEATS, "test_teams"),
    "Bytes of JSON in a team member's cursor": (MAX_CURSOR_BYTES, "test_teams"),
    "New guests from an address": (rate_limits.GUESTS, "test_players"),
    "Writes by a player": (rate_limits.WRITES, "test_players"),
    "Password tries for a handle": (accounts.TRIES_AT_HANDLE, "test_accounts"),
    "Password tries from an address": (accounts.TRIES_FROM_ADDRESS, "test_accounts"),
    "Recovery codes tried for a handle": (recovery.CODE_TRIES_AT_HANDLE, "test_recovery"),
    "Device codes tried from an address": (sessions.CODE_TRIES, "test_accounts"),
    "Steps of OpenID Connect from an address": (attempts.SIGN_IN_STEPS, "test_openid"),
    "Minutes to sign in at an OpenID Connect provider": (
        attempts.ATTEMPT_LIFE.seconds // 60,
        "test_openid",
    ),
    "Characters in the page to return to after that": (sign_in.MAX_BACK_CHARACTERS, "test_openid"),
    "Characters in a reader's outside key, or in an entitlement": (
        readers.MAX_CLAIM_CHARACTERS,
        "test_handoff",
    ),
    "Entitlements of one reader": (readers.MAX_ENTITLEMENTS, "test_handoff"),
    "Minutes until a hand-off token expires": (handoff.LONGEST_LIFE.seconds // 60, "test_handoff"),
    "Practice puzzles, matches and rematches from an address": (
        practice.PRACTICE_PUZZLES,
        "test_limits",
    ),
    "Calls of a game's tools from an address": (tools.TOOL_CALLS, "test_practice"),
    "Results in a friend's day": (friend_results.MAX_RESULTS_A_DAY, "test_friend_results"),
    "Names reported by a player": (moderating.REPORTS, "test_following"),
    "Refused words from an address": (word_reporter.REPORTS, "test_decisions"),
    "Players followed": (following.MAX_FOLLOWED, "test_following"),
    "Players blocked": (following.MAX_BLOCKED, "test_limits"),
    "Players that a search gives": (following.MOST_FOUND, "test_following"),
    "Cubes on a side of a Cube Clear board": (MOST_CUBES_A_SIDE, "test_cube_clear"),
    "Words in one play of Cube Clear": (MOST_TRIES, "test_cube_clear"),
    "Letters in each of Wordbind's two words": (ROW_LENGTHS[-1], "test_wordbind"),
    "Cells on a side of a Flipart frame": (flipart.LONGEST_SIDE, "test_flipart"),
    "Cells in a Flipart piece": (flipart.LARGEST_PIECE, "test_flipart"),
    "Search steps to prove a Flipart's one solution": (MOST_SEARCH_STEPS, "test_flipart"),
    "Turns in one Flipart move": (MOST_TURNS_IN_A_MOVE, "test_flipart"),
    "Cells on a side of the grid": (crossword.MAX_SIDE, "test_files"),
    "Clues in a crossword": (crossword.MAX_CLUES, "test_files"),
    "Cells that all the clues lead through": (crossword.MAX_CLUED_CELLS, "test_files"),
    "Entries that an `.ipuz` clue continues in": (crossword.MAX_LINKED_ENTRIES, "test_files"),
    "Blocks that a `.jpz` word leads over": (crossword.MAX_SIDE, "test_files"),
    "Rebus signs in an `.xd` file": (crossword.MAX_CELLS, "test_files"),
    "Characters in a clue, a hint or an intro": (crossword.MAX_CLUE_LENGTH, "test_files"),
    "Characters in a label or an enumeration": (crossword.MAX_LABEL_LENGTH, "test_files"),
    "Characters in a cell": (crossword.MAX_REBUS_LENGTH, "test_files"),
    "Answers that a cell accepts, one for each solution": (crossword.MAX_SOLUTIONS, "test_files"),
    "Characters in the notes": (crossword.MAX_NOTES_LENGTH, "test_files"),
    "A zipped crossword, once unzipped": (crossword.MAX_UNZIPPED_BYTES, "test_files"),
    "Cells that one play writes, checks or reveals": (crossword.MAX_CELLS_IN_A_PLAY, "test_rules"),
    "Members in a club": (clubs.MAX_MEMBERS, "test_club_members"),
    "Clubs for a player": (clubs.MAX_CLUBS_A_PLAYER, "test_club_members"),
    "Boards in a club": (clubs.MAX_BOARDS, "test_club_members"),
    "Characters in a club board's expression": (
        clubs.MAX_EXPRESSION_CHARACTERS,
        "test_club_boards",
    ),
    "Bytes of texts and lists that one member's result reads": (
        clubs.MAX_READ_BYTES,
        "test_limits",
    ),
    "Items of lists and text read for one member's result": (clubs.MAX_STEPS, "test_club_boards"),
    "Characters in `wordFilterExp`": (MAX_FILTER_LENGTH, "checker/test_settings"),
    "Values in a file": (files.MAX_VALUES, "test_document"),
    "Levels of nesting in a file": (files.MAX_NESTING, "test_document"),
    "Files in a site's content": (content.MAX_CONTENT_FILES, "test_folder"),
    "A picture or font in `assets/`": (content.MAX_ASSET_BYTES, "looks/test_checking"),
    "Pixels in a logo or icon": (content.MAX_LOGO_PIXELS, "test_identity_checks"),
    "Days in the feed": (crawlers.FEED_DAYS, "test_identity_served"),
    "Days in the sitemap": (crawlers.SITEMAP_DAYS, "test_identity_served"),
    "Characters in `PUZZLERY_PUBLIC_URL`": (public_url.MAX_PUBLIC_URL_CHARACTERS, "test_urls"),
    "Characters in `PUZZLERY_ORIGINS`": (origins.MAX_ORIGINS_CHARACTERS, "test_origins"),
    "Webhooks": (webhooks.MAX_WEBHOOKS, "test_webhooks"),
    "Characters in a webhook's address": (posting.MAX_URL_CHARACTERS, "test_webhooks"),
    "Seconds for a webhook's receiver to answer": (posting.ANSWER_SECONDS, "test_webhooks"),
    "Attempts at a webhook's message": (sending.MAX_ATTEMPTS, "test_webhooks"),
    "Pending messages for a webhook": (outbox.MAX_PENDING, "test_webhooks"),
    "Delivered messages kept for a webhook": (outbox.MAX_DONE, "test_webhooks"),
    "Days that a webhook's message is kept": (outbox.KEPT_FOR.days, "test_webhooks"),
    "Deeds in a webhook's message": (messages.MAX_DEEDS_BYTES, "test_webhooks"),
    "Test cases in a file": (content.MAX_CASES_IN_A_FILE, "test_running_cases"),
    "Plays in a test case": (content.MAX_PLAYS_IN_A_CASE, "test_running_cases"),
    "Plays in all of a site's test cases": (content.MAX_PLAYS_IN_ALL_CASES, "test_running_cases"),
    "Moves in all of a site's test cases": (content.MAX_MOVES_IN_ALL_CASES, "test_running_cases"),
    "Seconds of processor time for a site to run its test cases": (
        content.MAX_SECONDS_FOR_CASES,
        "test_running_cases",
    ),
    "Entries in one section of a file": (content.MAX_SECTION_ENTRIES, "test_decoder"),
    "Characters in a name, title or format string": (content.MAX_LABEL_LENGTH, "test_decoder"),
    "Cards in a move of Pile-Up Poker": (MAX_PLACINGS, "test_pile_up_poker"),
    "Errors listed for a file": (files.MAX_PROBLEMS, "test_document"),
    "A file of history to import": (plays_file.MAX_HISTORY_BYTES, "test_limits"),
    "Characters in an expression": (expressions.MAX_SOURCE_LENGTH, "expressions/test_limits"),
    "An expression's depth": (expressions.MAX_DEPTH, "expressions/test_limits"),
    "Characters and items in a result": (expressions.MAX_VALUE_SIZE, "expressions/test_limits"),
    "Levels of nesting in a result": (expressions.MAX_VALUE_DEPTH, "expressions/test_limits"),
    "Items of lists and text read in one evaluation": (
        expressions.MAX_STEPS,
        "expressions/test_limits",
    ),
    "Plays in a backtest": (backtest.MAX_PLAYS, "test_backtest"),
    "Seconds for a statement": (session.ANALYSTS_SECONDS, "test_query"),
    "Aggregates in one measure": (MAX_AGGREGATES, "test_query"),
    "Suspect plays in one reply": (MAX_PAGE_PLAYS, "test_suspect_plays"),
    "Rows in a query's reply": (querying.MAX_ROWS, "test_query"),
    "Intervals in an answer": (by_player.MAX_INTERVALS, "test_comparisons"),
    "Players' totals behind an answer's intervals": (
        by_player.MAX_PLAYER_TOTALS,
        "test_comparisons",
    ),
    "Rows that are compared": (comparing.MAX_COMPARED_ROWS, "test_comparisons"),
    "Saved queries": (queries.MAX_SAVED, "test_limits"),
    "Seconds for an export": (streaming.MAX_SECONDS, "test_limits"),
    "Finished plays in a difficulty study": (study.MAX_PLAYS, "test_difficulty_fits"),
    "Puzzles in a difficulty study": (study.MAX_PUZZLES, "test_limits"),
    "Files in a build": (sources.MAX_FILES, "test_installing"),
    "Characters in a path in a build": (sources.MAX_PATH_CHARACTERS, "test_installing"),
    "Puzzle files that `dev` follows": (folders.MAX_PUZZLES, "test_limits"),
    "Words in a personal dictionary": (words.MAX_PERSONAL_WORDS, "test_decisions"),
    "Undecided reports from a player": (word_reporter.MAX_WAITING_FROM_A_PLAYER, "test_decisions"),
    "A raw word list": (raw_lists.MAX_LIST_BYTES, "test_limits"),
    "Answers × guesses for the assistant's API and page": (advice.MOST_PAIRS, "test_assistant"),
    "Answers × guesses for the assistant's command": (assistant_command._MOST_PAIRS, "test_limits"),
    "Analysts' queries at once": (pool.ANALYSTS_POOL_SIZE, "test_limits"),
    "Exports at once": (streaming.MAX_EXPORTS, "test_export"),
    "Jobs waiting to work out club boards": (Workers().clubs._most_waiting, "test_limits"),
    "Moves and new puzzles waiting for a worker process": (
        processes.MOST_WAITING,
        "test_processes",
    ),
    "Puzzles in one list of what is scheduled": (MAX_LISTED_PUZZLES, "test_scheduling_a_month"),
    "Puzzles that `generate` makes at once": (generate.MAX_COUNT, "test_limits"),
    "Characters in an imported player's or puzzle's key": (
        plays_file.MAX_KEY_CHARACTERS,
        "test_limits",
    ),
}


def test_the_page_has_the_codes_figures_and_each_row_is_tried():
    assert sorted(what for what, _ in ROWS) == sorted([*BODIES, *HEADS, *REQUESTS, *CONSTANTS])
    for what, (value, test) in CONSTANTS.items():
        is_rate = isinstance(value, rate_limits.Limit)
        assert PAGE[what] == ((value.attempts, value.window) if is_rate else value), what
        assert any(TESTS.rglob(f"{test}.py")), test


def names(limit, text):
    return re.search(rf"\b({limit}|{limit:,})\b", text) is not None


def test_a_request_passes_at_each_limit_and_is_told_the_limit_just_past_it(start_site):
    site = start_site(files=FILES)
    ada = site.player()
    site.admin.set_roles(ada.id, ["admin"])
    ada.create_club("Owls")

    def send(route, body):
        content = body if body is None or isinstance(body, bytes) else json.dumps(body)
        return site.http.request(*route.split(), content=content, headers=bearer(ada))

    wrong = []
    for what, request in REQUESTS.items():
        past, at = send(*request(PAGE[what] + 1)), send(*request(PAGE[what]))
        if past.status_code not in (400, 422) or not names(PAGE[what], past.text):
            wrong.append((what, "past", past.status_code, past.text[:300]))
        if names(PAGE[what], at.text) if what in REFUSED_ANYWAY else not at.is_success:
            wrong.append((what, "at", at.status_code, at.text[:300]))
    assert not wrong, "\n".join(map(str, wrong))

    def status(head):
        with socket.create_connection(("127.0.0.1", site.http.base_url.port), 30) as connection:
            connection.sendall(f"{head}\r\nHost: site\r\n\r\n".encode())
            return int(connection.recv(100).split()[1])

    for what, (head, refusal) in HEADS.items():
        assert (status(head(PAGE[what])), status(head(PAGE[what] + 1))) == (200, refusal), what

    tried = set()
    for route, handler in routes_of(site.app).items():
        if "data" in handler.parsed_fn_signature.parameters or handler.opt.get("takes_file"):
            what = next(what for what, pattern in BODIES.items() if re.search(pattern, route))
            limit, route = PAGE[what], re.sub(r"\{\w+\}", "1", route) + "?game=demo"
            assert handler.resolve_request_max_body_size() == limit, route
            if what not in tried:
                past = send(route, b" " * (limit + 1))
                assert (past.status_code, names(limit, past.text)) == (413, True), route
                assert send(route, b" " * limit).status_code in (201, 400, 404, 422), route
                tried.add(what)
    assert tried == BODIES.keys()


def test_limits_that_are_costly_to_reach_hold_when_they_are_lowered(start_site, monkeypatch):
    once = dataclasses.replace(practice.PRACTICE_PUZZLES, attempts=1)
    monkeypatch.setattr(practice, "PRACTICE_PUZZLES", once)
    monkeypatch.setattr(following, "MAX_BLOCKED", 1)
    monkeypatch.setattr(queries, "MAX_SAVED", 1)
    site = start_site(files=FILES, rate_limits=True)
    ada, bo, cy = site.player(), site.player(), site.player()

    def twice(method, paths, **options):
        at, past = (site.api(method, path, site.admin, **options) for path in paths)
        assert at.is_success
        assert names(1, past.json()["detail"])
        return past.status_code

    assert twice("POST", ["/games/wardle/practice"] * 2, json={}) == 429
    assert twice("PUT", [f"/me/blocked/{each.id}" for each in (bo, cy)]) == 422
    assert twice("PUT", ["/analytics/queries/a", "/analytics/queries/b"], json=QUERY) == 422

    for number, puzzle in enumerate([site.puzzle(), site.puzzle()] * (study.FEWEST_PLAYS // 2)):
        finish(site.player(), puzzle, points=1, time=30 + number)
    monkeypatch.setattr(study, "MAX_PUZZLES", 1)
    reply = site.api("GET", "/analytics/difficulty?game=demo&from=today&to=today", site.admin)
    assert (reply.status_code, "puzzles" in reply.json()["detail"]) == (422, True)

    monkeypatch.setattr(streaming, "MAX_SECONDS", 0)
    reply = site.api("GET", "/analytics/completions", site.admin)
    assert (reply.status_code, "took over" in reply.json()["detail"]) == (503, True)

    async def ask_while_others_do(inner):
        async with AsyncExitStack() as stack:
            for _ in range(PAGE["Analysts' queries at once"]):
                await stack.enter_async_context(reading(inner))
            monkeypatch.setattr(pool, "WAIT_SECONDS", 0.2)
            return await asyncio.to_thread(
                site.api, "POST", "/analytics/query", site.admin, json=QUERY
            )

    reply = site.run(ask_while_others_do)
    assert (reply.status_code, reply.headers["retry-after"]) == (503, "1")

    club = ada.create_club("Owls")
    site.app.state.site.workers.clubs.waiting = PAGE["Jobs waiting to work out club boards"]
    rules = {"name": "Race", "valueExp": "demo.time"}
    assert site.api("POST", f"/clubs/{club.id}/boards", ada, json=rules).status_code == 503


def test_a_club_member_whose_result_reads_too_much_is_unranked(start_site):
    site = start_site({"deeds": [{"id": "notes", "type": "list"}]})
    at, past, puzzle = site.player("At"), site.player("Past"), site.puzzle()
    club = at.create_club("Owls")
    past.join_club(club.invitation)
    at.add_club_board(club.id, ClubBoardRules(name="Notes", value_exp="demo.notes.length"))
    room = PAGE["Bytes of texts and lists that one member's result reads"] - len('[""]')
    finish(at, puzzle, notes=["a" * room])
    finish(past, puzzle, notes=["a" * (room + 1)])
    [ranked] = at.club_day(club.id).boards
    assert [player.name for player in ranked.unranked] == ["Past"]


def test_commands_name_the_limit_that_their_input_is_past(
    puzzlery, database_url, tmp_path, monkeypatch
):
    def refused(what, *arguments):
        result = puzzlery(*arguments)
        assert result.exit_code != 0
        assert names(PAGE[what], result.output), result.output

    def hollow(what):
        with (tmp_path / "large.txt").open("wb") as file:
            file.truncate(PAGE[what] + 1)
        return "large.txt"

    monkeypatch.setenv("DATABASE_URL", database_url)
    what = "Puzzles that `generate` makes at once"
    refused(what, "generate", "wardle", "--out", "out", "--count", PAGE[what] + 1)
    refused(what := "A raw word list", "words", "clean", "--alphabet", "en", hollow(what))
    refused(what := "A file of history to import", "import-plays", hollow(what))
    what = "Characters in an imported player's or puzzle's key"
    line = {"player": "a" * (PAGE[what] + 1), "game": "quick-sums", "date": day(0), "deeds": []}
    (tmp_path / "plays.jsonl").write_text(json.dumps(line))
    refused(what, "import-plays", "plays.jsonl")
    what = "Answers × guesses for the assistant's command"
    answers = islice(product("abcdefgh", repeat=5), int(PAGE[what] ** 0.5) + 1)
    (tmp_path / "answers.txt").write_text("\n".join(map("".join, answers)))
    refused(what, "wordle", "suggest", "--answers", "answers.txt")

    monkeypatch.setattr(folders, "MAX_PUZZLES", 1)
    _, [problem] = folders.read_puzzles(tmp_path, [tmp_path], None)
    assert "more than 1 puzzles" in problem.message
