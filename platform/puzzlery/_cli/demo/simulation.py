"""Past days, played through the real games and the real pipeline with the clock set back."""

import asyncio
import datetime as dt
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random

from puzzlery._base.settings import Settings
from puzzlery._catalog.plays import store as plays
from puzzlery._catalog.plays.store import NewPlay, StoredPlay
from puzzlery._catalog.puzzles import store as dailies
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._catalog.referee.referee import Opened, game_of
from puzzlery._catalog.referee.store import insert_moves, moves_of
from puzzlery._cli.demo.cast import Simulated
from puzzlery._cli.demo.deeds import draw_deeds
from puzzlery._features.site import Site, open_site
from puzzlery._play.commit.evaluated import Finish
from puzzlery._play.plays.moving import MAX_MOVES
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.structs import FrontMatter
from puzzlery._rules.games.replay import Position, StoredMove, deeds_of, plain
from puzzlery._server.jobs import COMMIT, running_jobs
from puzzlery_games import Game

# Processor time for one puzzle's plays, so that a slow game gets fewer players.
_PAST_SECONDS = 0.12
_TODAY_SECONDS = 1.5
_FEWEST_PLAYS = 3
_REPORTED_MOVES = 6
_HARDNESS_SIGMA = 0.25
_SITTING = dt.timedelta(minutes=40)
_MARGIN = dt.timedelta(minutes=30)


@dataclass
class _Clock:
    now: dt.datetime


class Simulation:
    def __init__(self, site: Site, clock: _Clock) -> None:
        self.site = site
        self.today = site.calendar.today()
        self._clock = clock
        self._real_now = clock.now

    async def play_day(self, date: dt.date, cast: Sequence[Simulated]) -> int:
        """Returns how many plays were completed. Safe to repeat after a stop."""
        site = self.site
        opens = site.calendar.opens_at(date)
        self._clock.now = min(opens + dt.timedelta(hours=23), self._real_now)
        span = max(self._clock.now - opens - _MARGIN, dt.timedelta.resolution)
        await site.filler.fill_today(until_done=True)
        async with site.database.connection() as connection:
            content = (await site.revisions.production(connection)).content
        finishes = []
        for puzzle in await self._puzzles(content, date):
            comers = [player for player in cast if player.comes_to(puzzle.game, date)]
            finishes += await self._play_puzzle(content, puzzle, comers, opens, span)
        finishes.sort(key=lambda finish: finish.finished_at)
        await asyncio.gather(*map(site.committer.complete, finishes))
        return len(finishes)

    async def _puzzles(self, content: Content, date: dt.date) -> list[Puzzle]:
        async with self.site.database.connection() as connection:
            puzzles = await dailies.puzzles_on(connection, date)
            for slug in sorted(content.games.keys() - {puzzle.game for puzzle in puzzles}):
                if not content.has_code(slug):
                    body = f"A simulated puzzle for {date}.\n"
                    new = await dailies.insert_puzzle(
                        connection, slug, date, FrontMatter(), body, refereed=False
                    )
                    puzzles.append(new)
        broken = await self.site.opener.faults_in(puzzles)
        return [p for p in puzzles if p.game in content.games and p.id not in broken]

    async def _play_puzzle(
        self,
        content: Content,
        puzzle: Puzzle,
        players: Sequence[Simulated],
        opens: dt.datetime,
        span: dt.timedelta,
    ) -> list[Finish]:
        game = game_of(puzzle)
        if game and type(game).simulate is Game.simulate:
            return []
        opened = await self.site.referee.open(game, puzzle) if game else None
        declared = content.resolve(puzzle.game, puzzle.front_matter).augmentations.deeds
        allowed = _TODAY_SECONDS if puzzle.date == self.today else _PAST_SECONDS
        deadline = time.process_time() + allowed
        finishes: list[Finish] = []
        for count, player in enumerate(players):
            if count >= _FEWEST_PLAYS and time.process_time() > deadline:
                break
            random = Random(f"{player.id}/{puzzle.id}")
            # Today is not over, so a later hour is folded back into what there has been of it.
            begins = (player.sits_down(opens.date()) + _SITTING * random.random()) % span
            new = NewPlay(player.id, puzzle.id, opens + begins, "daily")
            async with self.site.database.connection() as connection:
                [play] = (await plays.start_or_resume(connection, [new])).values()
            if play.receipt is not None:
                continue
            if opened is None:
                if player.gives_up(puzzle.id):
                    continue
                seconds = sum(player.move_seconds(random) for _ in range(_REPORTED_MOVES))
                seconds *= Random(f"hardness/{puzzle.id}").lognormvariate(0, _HARDNESS_SIGMA)
                deeds = draw_deeds(declared, seconds, random)
                finishes.append(Finish(play.id, player.id, _after(play, seconds), deeds))
            elif finish := await self._play_out(opened, play, player, random):
                finishes.append(finish)
        return finishes

    async def _play_out(
        self, opened: Opened, play: StoredPlay, player: Simulated, random: Random
    ) -> Finish | None:
        async with self.site.database.connection() as connection:
            moves = list(await moves_of(connection, play.id))
        stored, gives_up = len(moves), player.gives_up(play.puzzle_id)
        if gives_up and stored:
            return None
        dealt = self.site.referee.random("play", play.id)
        position = Position.replay(opened.game, opened.puzzle, dealt, moves)
        for number in range(stored, MAX_MOVES):
            if (move := plain(opened.game.simulate(position.state, random))) is None:
                break
            seconds = round(position.seconds + player.move_seconds(random), 3)
            position = position.after(move, seconds)
            reply = position.think() if position.has_computer else None
            position = position.after_reply(reply)
            last = StoredMove(play.id, number, seconds, move, reply)
            if outcome := position.outcome():
                if gives_up:
                    # Games differ in length, so "part-way" is known only once the end is.
                    del moves[round(len(moves) * random.betavariate(1.5, 2)) :]
                if moves[stored:]:
                    async with self.site.database.connection() as connection:
                        await insert_moves(connection, moves[stored:])
                if gives_up:
                    return None
                ended, deeds = _after(play, seconds), deeds_of(outcome)
                return Finish(play.id, player.id, ended, deeds, outcome.solved, last_move=last)
            moves.append(last)
        return None


def _after(play: StoredPlay, seconds: float) -> dt.datetime:
    return play.started_at + dt.timedelta(seconds=seconds)


@asynccontextmanager
async def simulating(settings: Settings, now: dt.datetime) -> AsyncIterator[Simulation]:
    clock = _Clock(now)
    async with open_site(settings, lambda: clock.now) as site, running_jobs(site, [COMMIT]):
        yield Simulation(site, clock)
