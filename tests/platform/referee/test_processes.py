import asyncio
import os
import signal
from random import Random

import pytest

from puzzlery._base import processes
from puzzlery._base.games import BrokenGameError, refereed
from puzzlery._base.workers import LaneFullError
from puzzlery._catalog.puzzles.store import puzzles_by_id
from puzzlery._rules.games.replay import Position, StoredMove
from puzzlery._rules.games.thinking import Source, reply_to
from support.sites import in_own_thread


def test_urgent_work_goes_first_and_faults_and_a_killed_process_are_survived(monkeypatch):
    monkeypatch.setattr(processes, "PROCESSES", 1)
    monkeypatch.setattr(processes, "MOST_WAITING", 3)

    async def scenario():
        pool, done = processes.Processes(), []

        async def work(name, urgent=False):
            done.append(await pool(str, name, urgent=urgent))

        tasks = [asyncio.create_task(work(name)) for name in ("running", "a", "dropped", "b")]
        tasks.append(asyncio.create_task(work("daily", urgent=True)))
        await asyncio.sleep(0)
        with pytest.raises(LaneFullError):
            await work("one too many")
        tasks[2].cancel()
        await asyncio.wait(tasks)
        assert done == ["running", "daily", "a", "b"]

        with pytest.raises(BrokenGameError, match="The game gone does not load"):
            await pool(reply_to, Source("gone", 1, "", b"{}", b"", ()), Random(0), [])
        assert await pool(os.nice, 0) > os.nice(0) or os.nice(0) == 19
        with pytest.raises(LaneFullError):
            await pool(signal.raise_signal, signal.SIGKILL)
        assert await pool(os.getpid) != os.getpid()
        pool.stop()

    in_own_thread(scenario())


def test_a_hard_thinker_replies_from_another_process_as_it_would_here(start_site, monkeypatch):
    site, game = start_site(files={"augmentations/balda.json": {}}), refereed("balda")
    puzzle_id = site.admin.add_puzzle(
        "balda", "1\nen\n4x4\n4\n7\n....\n....\nATOM\n....\n", "today"
    ).id

    async def open_puzzle(inner):
        async with inner.database.connection() as connection:
            [stored] = (await puzzles_by_id(connection, [puzzle_id])).values()
        return await inner.referee.open(game, stored)

    opened, ada = site.run(open_puzzle), site.player()
    play, moves = ada.play(puzzle_id), []
    for index in range(2):
        position = Position.replay(game, opened.puzzle, Random(0), moves)
        move = game.simulate(position.state, Random(index))
        moves.append(StoredMove(play.id, index, 0, move, position.after(move, 0).think()))
    monkeypatch.setattr(game, "think", lambda _: pytest.fail("It thought in the server."))
    for move in moves:
        ada.move(play.id, move.number, move.move)
    assert site.sql("select reply from moves order by index") == [(move.reply,) for move in moves]
