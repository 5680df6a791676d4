"""Signing in as a guest with a long simulated history, beside signing in with none."""

import asyncio
import datetime as dt
import tempfile
import time
from pathlib import Path

from puzzlery._base.db.private import private_postgres
from puzzlery._base.settings import Settings
from puzzlery._base.wire.completions import Deed
from puzzlery._catalog.players.player import Player
from puzzlery._catalog.players.store import insert_player
from puzzlery._catalog.plays.store import NewPlay, start_or_resume
from puzzlery._catalog.puzzles.store import insert_puzzle
from puzzlery._features.accounts import sessions
from puzzlery._features.operations.prepare import prepare_site
from puzzlery._features.site import Site, open_site
from puzzlery._history import recomputing
from puzzlery._play.commit.commit import commit
from puzzlery._play.commit.evaluated import Finish
from puzzlery._rules.content.structs import FrontMatter

PLAYS = 5_000
_BATCH = 250


async def player_with(site: Site, plays: int) -> Player:
    """One daily of Quick Sums a day, up to yesterday."""
    async with site.database.connection() as connection:
        player, finishes = await insert_player(connection, "Simulated"), []
        for days_ago in range(plays, 0, -1):
            date = site.calendar.today() - dt.timedelta(days=days_ago)
            puzzle = await insert_puzzle(
                connection, "quick-sums", date, FrontMatter(), "1 x 1", refereed=False
            )
            new = NewPlay(player.id, puzzle.id, site.calendar.opens_at(date), "daily")
            [play] = (await start_or_resume(connection, [new])).values()
            deeds = [Deed("points", days_ago % 1000), Deed("time", 60), Deed("perfect", True)]
            finishes.append(Finish(play.id, player.id, new.started_at, deeds))
        for start in range(0, plays, _BATCH):
            async with connection.transaction():
                await commit(connection, site.revisions, site.calendar, finishes[start:][:_BATCH])
        await connection.execute("analyze")
    return player


async def sign_in(site: Site, plays: int) -> tuple[float, float]:
    """Seconds until the token, and until all the results have followed."""
    guest, account = await player_with(site, plays), await player_with(site, 0)
    code = await sessions.new_code(site, account)
    began = time.perf_counter()
    await sessions.use_code(site, "benchmark", guest, code.code)
    token = time.perf_counter() - began
    while await recomputing.step(site):
        pass
    results = time.perf_counter() - began
    async with site.database.connection() as connection:
        query = "select coalesce(sum(played), 0) from player_stats where player_id = $1"
        if (played := await connection.fetchval(query, account.id)) != plays:
            raise SystemExit(f"Expected {plays} plays, but the account has {played}.")
    return token, results


async def measure(settings: Settings) -> None:
    await prepare_site(settings)
    async with open_site(settings) as site:
        await sign_in(site, 1)  # This opens connections and fills caches.
        short, _ = await sign_in(site, 1)
        token, results = await sign_in(site, PLAYS)
    print(f"The token: {short:.2f} s with 1 play, {token:.2f} s with {PLAYS:,}")
    print(
        f"The results: {results:.1f} s, which is {results / token:.0f} times the wait for the token"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as data, private_postgres(Path(data)) as url:
        asyncio.run(measure(Settings(database_url=url, rate_limits=False)))


if __name__ == "__main__":
    main()
