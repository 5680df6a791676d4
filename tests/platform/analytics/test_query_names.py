"""Each `$player`, `$play` and `$move` name, held to the manual's definition on a random history."""

import datetime as dt
from collections import Counter
from random import Random
from zoneinfo import ZoneInfo

import puzzlery_expr as expr
from puzzlery._features.analytics.query import names, planning
from support.history import merge
from support.puzzles import slidefive
from support.sites import finish

ZONE = ZoneInfo("Asia/Kolkata")
GAMES = ["alpha", "beta", "slidefive"]
DAY = dt.timedelta(days=1)
DAYS = 13


def go_on(site, random, player, game, puzzle):
    """Gives the play's id in a list if that finished it, or else an empty list."""
    play = player.play(puzzle)
    if play.completion or random.random() < 0.25:
        return []
    if game != "slidefive":
        finish(player, puzzle, points=1, solved=random.random() < 0.8)
        return [play.id]
    words = ["CRATE", "sloth", "Crane"][play.moves : play.moves + random.randint(1, 3)]
    for index, word in enumerate(words, play.moves):
        site.clock.advance(seconds=random.randint(1, 40))
        player.move(play.id, index, {"word": word})
    return [play.id] if "Crane" in words else []


def make_history(site, random):
    """Players come and go, and leave plays unfinished for days. Some merge, cheat or leave."""
    players, puzzles, begun, finished = [site.player() for _ in range(3)], [], [], []

    for day in range(DAYS):
        puzzles += [
            (game, slidefive(site) if game == "slidefive" else site.puzzle(game)) for game in GAMES
        ]
        players.append(site.player())
        midnight = site.clock() + DAY
        for _ in range(9):
            site.clock.advance(minutes=random.randint(1, 150))
            if begun and random.random() < 0.3:
                player, game, puzzle = random.choice(begun[-12:])
            else:
                player = random.choice(players[-random.choice([2, 5, 99]) :])
                game, puzzle = random.choice(puzzles[-random.choice([3, 3, 3, 99]) :])
                begun.append((player, game, puzzle))
            if player in players and (game, puzzle) in puzzles:
                finished += go_on(site, random, player, game, puzzle)
        match day % 4:
            case 1:
                site.admin.void_play(finished.pop(random.randrange(len(finished))))
            case 2:
                merge(players.pop(-2), players[day // 4])
                players[day // 4].create_account(f"player{day}", "a long enough password")
            case 3 if day == 7:
                players.pop(-3).delete_me()
                site.admin.void_puzzle(puzzles.pop(-4)[1])
        site.clock.advance(seconds=(midnight - site.clock()).total_seconds())


def day_of(play):
    moment = play["finished_at"] or play["started_at"]
    return play["date"] if play["kind"] == "daily" else moment.astimezone(ZONE).date()


def monday(day):
    return day - day.weekday() * DAY


def read(site, columns, rest):
    rows = site.sql(f"select {columns} from analytics.{rest}")
    return [dict(zip(columns.split(", "), row, strict=True)) for row in rows]


def scopes_of(site):
    """What the manual says of each play and each move, worked out from the SQL views' rows."""
    columns = "play_id, player_id, game, date, kind, started_at, finished_at, solved"
    plays = read(site, columns, "plays order by started_at, play_id")
    moves = read(site, "play_id, index, seconds, move", "moves order by index")
    kinds = dict(site.sql("select player_id, kind from analytics.players"))
    now = site.clock()
    last_closed = (now.astimezone(ZONE) - dt.timedelta(hours=2)).date() - DAY
    scopes = {"completions": [], "plays": [], "moves": []}
    for play in plays:
        day, kind = day_of(play), kinds[play["player_id"]]
        own = [p for p in plays if p["player_id"] == play["player_id"] and p["finished_at"]]
        games = {p["game"] for p in own if day_of(p) == day}
        player = {"games": len(games), "otherGames": sorted(games - {play["game"]})}
        first = None
        if kind != "deleted":
            player["account"] = kind == "account"
            for name, days in ("cameBackNextDay", 1), ("cameBackInAWeek", 7):
                if day + days * DAY <= last_closed:
                    player[name] = any(0 < (day_of(p) - day).days <= days for p in own)
            first = min(own, key=day_of, default=None)
        if first:
            began = day_of(first)
            player |= {"firstGame": first["game"], "firstDate": str(began)}
            player |= {"firstWeek": str(monday(began)), "daysSinceFirst": (day - began).days}
            player["weeksSinceFirst"] = (monday(day) - monday(began)).days // 7

        made = [move for move in moves if move["play_id"] == play["play_id"]]
        idle = (now - play["started_at"]).total_seconds() - (made[-1]["seconds"] if made else 0)
        is_left = play["date"] <= last_closed and idle >= DAY.total_seconds()
        facts = {"id": play["play_id"], "day": str(day), "date": str(play["date"])}
        facts |= {"game": play["game"], "first": play is first, "solved": bool(play["solved"])}
        facts |= {"finished": bool(play["finished_at"]), "archive": play["kind"] == "archive"}
        facts["abandoned"] = is_left and not play["finished_at"]
        if play["finished_at"]:
            facts["hour"] = play["finished_at"].astimezone(ZONE).hour
        if play["game"] == "slidefive":
            facts["moves"] = len(made)
        if made:
            facts["lastMoveSeconds"] = made[-1]["seconds"]

        scope = {"$play": facts, "$player": player}
        scopes["plays"].append(scope)
        if play["finished_at"]:
            scopes["completions"].append(scope)
        for move in made:
            word = move["move"]["word"].lower()
            of_move = {"index": move["index"], "seconds": move["seconds"], "word": word}
            of_move |= {"last": move is made[-1], "wrong": word != "crane"}
            scopes["moves"].append(scope | {"$move": of_move})
    return scopes


def test_players_plays_and_moves_mean_in_sql_what_the_manual_says(start_site, monkeypatch):
    # The checker would refuse some of the filters as nonsense.
    monkeypatch.setattr(planning, "check", lambda *_: ())
    files = {f"augmentations/{game}.json": {} for game in GAMES}
    site, random = start_site(files=files, timezone=ZONE.key), Random(22)
    make_history(site, random)
    scopes = scopes_of(site)
    of_player = [f"$player.{name}" for name in names.PLAYER if name != "otherGames"]
    of_player.append("join(sort($player.otherGames))")
    # The rest of `$play` is compared in test_query.py.
    of_play = sorted({f"$play.{name}" for scope in scopes["plays"] for name in scope["$play"]})
    dates = sorted({scope["$play"]["date"] for scope in scopes["plays"]})

    def value(source, scope):
        found = expr.compile(source).evaluate(scope)
        return None if found is expr.UNDEFINED else found

    for of, rows in scopes.items():
        sources = of_player + of_play + [f"$move.{name}" for name in names.MOVE if of == "moves"]
        whole = (None, dates[0], dates[-1], "true")
        asked = [(sources[start : start + 7], *whole) for start in range(0, len(sources), 7)]
        # A filter, a game and a range each change how the other plays of a player are found.
        for _ in range(25):
            left, right = random.sample(sources, 2)
            where = f"{left} == {expr.to_text(expr.compile(left).evaluate(random.choice(rows)))}"
            where += f" {random.choice(['&&', '||'])} {random.choice(['!', '!!'])}{right}"
            days = sorted(random.choices(dates, k=2))
            game = random.choice([None, "slidefive" if of == "moves" else random.choice(GAMES)])
            asked.append((random.sample(sources, 3), game, *days, random.choice([where, "true"])))
        for groups, game, first, last, where in asked:
            groups = ["$play.id", *groups]
            group_by = {f"g{place}": source for place, source in enumerate(groups)}
            parts = {"of": of, "filter": where, "group_by": group_by}
            answer = site.admin.query(game, first, last, {"n": "count()"}, **parts)
            expected = Counter(
                tuple(value(source, scope) for source in groups)
                for scope in rows
                if game in (None, scope["$play"]["game"])
                and first <= scope["$play"]["date"] <= last
                and value(where, scope)
            )
            found = {tuple(map(row.get, group_by)): row["n"] for row in answer.rows}
            assert found == expected, (game, first, last, parts)
        # Otherwise the history would be too plain to tell a right answer from a constant.
        if of == "plays":
            assert all(len({value(source, scope) for scope in rows}) > 1 for source in sources)
