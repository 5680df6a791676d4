import asyncio
import multiprocessing
import os
import pickle
import signal
import time
from random import Random
from threading import Event

import pytest

from puzzlery._base import processes
from puzzlery._base.games import BrokenGameError, refereed
from puzzlery._base.workers import LaneFullError
from puzzlery._catalog.puzzles.store import puzzles_by_id
from puzzlery._rules.games.bodies import current_words
from puzzlery._rules.games.generating import generate, generate_by_slug, rule_of
from puzzlery._rules.games.replay import Position, StoredMove
from puzzlery_games import word_list
from puzzlery_games._balda import computer
from support.served import wait_until
from support.sites import in_own_thread


def test_urgent_work_goes_first_and_faults_and_a_killed_process_are_survived(
    monkeypatch, real_processes
):
    monkeypatch.setattr(processes, "new_executor", real_processes)
    monkeypatch.setattr(processes, "PROCESSES", 1)
    monkeypatch.setattr(processes, "MOST_WAITING", 3)

    async def scenario():
        pool, done = processes.Processes(), []

        async def work(name, urgent=False):
            done.append(await pool("game", str, name, urgent=urgent))

        tasks = [asyncio.create_task(work(name)) for name in ("running", "a", "dropped", "b")]
        tasks.append(asyncio.create_task(work("daily", urgent=True)))
        await asyncio.sleep(0)
        with pytest.raises(LaneFullError):
            await work("one too many")
        tasks[2].cancel()
        await asyncio.wait(tasks)
        assert done == ["running", "daily", "a", "b"]

        with pytest.raises(BrokenGameError, match="The game gone does not load"):
            await pool("gone", generate_by_slug, "gone", None, Random(0), (), word_list, None)
        assert await pool("game", os.nice, 0) > os.nice(0) or os.nice(0) == 19
        with pytest.raises(LaneFullError):
            await pool("game", signal.raise_signal, signal.SIGKILL)
        assert await pool("game", os.getpid) != os.getpid()
        pool.stop()

    in_own_thread(scenario())


def test_a_stuck_game_holds_up_only_itself_and_idle_processes_end(monkeypatch):
    monkeypatch.setattr(processes, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(processes, "IDLE_SECONDS", 0)
    release = Event()

    async def scenario():
        pool = processes.Processes()
        stuck = [asyncio.create_task(pool("stuck", release.wait)) for _ in range(5)]
        await asyncio.sleep(0)
        # Its process is still busy, so it must still count.
        stuck.pop(0).cancel()
        try:
            assert await asyncio.wait_for(pool("other", str, 1), 30) == "1"
            assert (len(pool._running), len(pool._waiting)) == (2, 3)
        finally:
            release.set()
        assert await asyncio.gather(*stuck) == [True] * 4
        async with asyncio.timeout(30):
            while pool._idle:  # noqa: ASYNC110
                await asyncio.sleep(0)

    in_own_thread(scenario())


def has_ended(pid):
    return pid not in [child.pid for child in multiprocessing.active_children()]


def test_a_process_that_never_answers_is_ended_at_its_deadline_or_at_a_stop(
    monkeypatch, real_processes
):
    monkeypatch.setattr(processes, "new_executor", real_processes)
    monkeypatch.setattr(processes, "PROCESSES", 1)
    monkeypatch.setattr(processes, "PATIENCE_SECONDS", 0)

    async def scenario():
        pool = processes.Processes()
        first = await pool("game", os.getpid)
        with pytest.raises(TimeoutError):
            await pool("game", time.sleep, 300, seconds=0.1)
        await asyncio.to_thread(wait_until, lambda: has_ended(first))

        second = await pool("game", os.getpid)
        stuck = asyncio.create_task(pool("game", time.sleep, 300, seconds=300))
        # Waiting behind stuck work of the same game has a limit too.
        await asyncio.sleep(0)
        with pytest.raises(TimeoutError):
            await pool("game", str, seconds=0.1)
        pool.stop()
        with pytest.raises(LaneFullError):
            await stuck
        await asyncio.to_thread(wait_until, lambda: has_ended(second))

    in_own_thread(scenario())


def test_a_game_is_not_blamed_for_a_queue_of_other_games_work(monkeypatch):
    monkeypatch.setattr(processes, "PROCESSES", 1)
    monkeypatch.setattr(processes, "PATIENCE_SECONDS", 3_600)
    release = Event()

    async def scenario():
        pool = processes.Processes()
        busy = asyncio.create_task(pool("busy", release.wait))
        await asyncio.sleep(0)
        try:
            with pytest.raises(LaneFullError):
                await pool("other", str, seconds=0)
        finally:
            release.set()
        assert await busy
        pool.stop()

    in_own_thread(scenario())


@pytest.mark.parametrize("slug", ["balda", "really-bad-chess", "wardle"])
def test_a_hard_thinker_s_position_is_small_to_send(slug):
    game = refereed(slug)
    body = generate(game, rule_of(None, {}), Random(0), ()).body
    words = current_words(game, body, word_list).amended(["rizzy"], ["sloth"])
    position = Position.replay(game, game.parse(body, words), Random(0), [])
    position = position.after(game.simulate(position.state, Random(0)), 0)
    sent = pickle.dumps(position)
    assert len(sent) < 3_000
    assert pickle.loads(sent).think() == position.think() is not None


def test_a_game_thinks_and_generates_in_another_process(start_site, monkeypatch, real_processes):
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
    monkeypatch.setattr(processes, "new_executor", real_processes)
    site.app.state.site.referee.processes = processes.Processes()
    monkeypatch.setattr(type(game), "generate", lambda *_: pytest.fail("It ran in the server."))
    monkeypatch.setattr(computer, "choose", lambda *_: pytest.fail("It thought in the server."))
    site.admin.decide_word("en-nouns", "rizzy", "accept")
    assert ada.practice("balda").game == "balda"
    for move in moves:
        ada.move(play.id, move.number, move.move)
    assert site.sql("select reply from moves order by index") == [(move.reply,) for move in moves]


def test_a_process_that_is_still_starting_is_ended_at_a_shutdown(real_processes):
    others, executor = set(multiprocessing.active_children()), real_processes()
    executor.submit(os.getpid)
    [starting] = set(multiprocessing.active_children()) - others
    executor.shutdown(wait=False, cancel_futures=True)
    wait_until(lambda: starting.exitcode is not None)
    assert starting.exitcode == -signal.SIGKILL
