"""The job that removes what holds no result. These tests take its steps themselves."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from puzzlery._catalog.players import unused as unused_players
from puzzlery._catalog.plays import unused as unused_plays
from puzzlery._features.clean_up import sweeping
from puzzlery.client import ApiError
from support.clean_up import leave_alone, sweep
from support.crosswords import PETS, across
from support.history import assert_all_verified, merge
from support.served import wait_until
from support.sites import finish, leave_out_jobs

FILES = {
    "augmentations/crossword.json": {"refereed": True},
    "augmentations/balda.json": {},
    "augmentations/demo.json": {},
}
PASS = {"pass": True}
CAT = {"letters": across(0, "CAT")}
ANSWERS = {"letters": [*across(0, "CAT"), *across(1, "AGO"), *across(2, "BEE")]}


@pytest.fixture
def start(start_site, monkeypatch):
    leave_out_jobs(monkeypatch, "clean-up", "day change")
    return lambda **settings: start_site(files=FILES, **settings)


@pytest.fixture
def site(start):
    site = start()
    assert sweep(site) == 0
    return site


def refusal(call, *arguments):
    with pytest.raises(ApiError) as caught:
        call(*arguments)
    return caught.value.status, caught.value.code


def ids(site, table):
    return {id_ for (id_,) in site.sql(f"select id from {table} where id > 0")}


def practice(site, player):
    """A crossword whose answers we know. Returns the ids of the puzzle and of its play."""
    [(puzzle,)] = site.sql(
        """
        insert into puzzles (game, front_matter, body, refereed)
        values ('crossword', '{}', $1, true) returning id
        """,
        PETS,
    )
    site.sql(
        "insert into plays (player_id, puzzle_id, started_at, kind) values ($1, $2, $3, $4)",
        player.id,
        puzzle,
        site.clock(),
        "practice",
    )
    return puzzle, player.play(puzzle).id


def test_a_guest_who_has_anything_at_all_is_kept_and_analysts_see_no_change(site, monkeypatch):
    monkeypatch.setattr(sweeping, "ROWS_A_STEP", 4)
    daily, past = site.puzzle(), site.puzzle(date="2025-03-01")
    crossword = site.admin.add_puzzle("crossword", PETS, "today").id
    ada = site.player("Ada")
    club = ada.create_club("Owls")

    def set_column(assignment):
        return lambda guest: site.sql(f"update players set {assignment} where id = $1", guest.id)

    def begin_with_friends(guest):
        guest.move(guest.play(guest.start_team(crossword, unranked=True).id).id, 0, CAT)

    reasons = {
        "a finished daily": lambda guest: finish(guest, daily, points=1),
        "a begun daily": lambda guest: guest.play(daily),
        "a begun archive puzzle": lambda guest: guest.play(past),
        "a finished practice game": lambda guest: guest.move(practice(site, guest)[1], 0, ANSWERS),
        "a daily begun in a team of one": begin_with_friends,
        "a joined match": lambda guest: ada.join_match(guest.start_match("balda").invitation),
        "a second seat": lambda guest: guest.join_match(ada.start_match("balda").invitation),
        "a team": lambda guest: ada.join_team(
            guest.start_team(practice(site, guest)[0]).invitation
        ),
        "a seat": lambda guest: guest.join_team(ada.start_team(practice(site, ada)[0]).invitation),
        "a follow": lambda guest: guest.follow(ada.id),
        "a follower": lambda guest: ada.follow(guest.id),
        "being blocked": lambda guest: ada.block(guest.id),
        "a club": lambda guest: guest.join_club(club.invitation),
        "a name that looks made up": lambda guest: guest.rename("Bold Otter"),
        "a private profile": lambda guest: guest.set_private(True),
        "a game's settings": lambda guest: guest.save_settings("demo", {"sound": False}),
        "an account": lambda guest: guest.create_account("bo", "a fine password"),
        "a role": lambda guest: site.admin.set_roles(guest.id, ["analyst"]),
        "being hidden": lambda guest: site.admin.set_hidden(guest.id),
        "an outside key": set_column("outside_key = 'reader-1'"),
        "a name from release 0.1": set_column("name = 'Cy'"),
        "a merge": lambda guest: merge(site.player(), guest),
    }
    guests = {reason: site.player() for reason in reasons}
    for reason, give in reasons.items():
        give(guests[reason])
    idle = [site.player() for _ in range(6)]
    views = [f"select * from analytics.{view} order by 1" for view in ("players", "plays")]

    leave_alone(site, 89)
    players, plays = ids(site, "players"), ids(site, "plays")
    seen, exports = [*map(site.sql, views)], [each.export_data() for each in guests.values()]
    assert sweep(site) == 0
    leave_alone(site, 2)
    assert sweep(site) > 6

    assert players - ids(site, "players") == {guest.id for guest in idle}
    assert ids(site, "plays") == plays
    assert [each.export_data() for each in guests.values()] == exports
    assert [*map(site.sql, views)] == seen
    assert_all_verified(site)

    back = idle[0]
    assert refusal(back.me) == (401, None)
    assert back.join().id == back.me().id > max(players)


def test_a_lone_unfinished_play_goes_once_it_is_unused_and_its_guest_with_it(site):
    ada, bo, designer = site.player("Ada"), site.player("Bo"), site.player("Di")
    site.admin.set_roles(designer.id, ["designer"])
    guest, late = site.player(), site.player()
    puzzle, play = practice(site, guest)
    guest.move(play, 0, CAT)
    match = ada.start_match("balda")
    ada.move(ada.play(match.id).id, 0, PASS)
    team = ada.start_team(practice(site, ada)[0])
    played = bo.play(bo.join_match(ada.start_match("balda").invitation).id).id
    bo.resign(played)
    bo.rematch(played)
    staged = site.api("POST", f"/studio/puzzles/{site.puzzle()}/play", designer)
    assert staged.is_success, staged.text
    (_, moved), (resumed_puzzle, resumed) = practice(site, late), practice(site, late)
    late.pause(resumed)

    leave_alone(site, 60)
    late.move(moved, 0, CAT)
    late.play(resumed_puzzle)
    leave_alone(site, 31)
    sweep(site)
    assert ids(site, "plays") == {played, moved, resumed}
    assert (refusal(guest.me), late.me().id) == ((401, None), late.id)
    assert refusal(bo.join_match, match.invitation) == (404, "expired")
    assert refusal(bo.join_team, team.invitation) == (404, "expired")
    assert refusal(ada.play, match.id) == (404, None)
    assert (ada.teams(), [each.match.rematch.status for each in ada.matches()]) == (
        [],
        ["possible"],
    )
    assert site.api("POST", f"/studio/puzzles/{puzzle}/play", designer).status_code == 404

    # A request that was under way could still read its puzzle.
    with_text = "select count(*) from puzzles where date is null and body <> ''"
    assert site.sql(with_text) == [(9,)]
    leave_alone(site, 1)
    sweep(site)
    assert site.sql(with_text) == [(3,)]

    leave_alone(site, 59)
    sweep(site)
    assert (ids(site, "plays"), refusal(late.me)) == ({played}, (401, None))
    leave_alone(site, 1)
    sweep(site)
    assert site.sql("select * from clean_up_rechecks") == []
    assert sweep(site) == 0
    assert_all_verified(site)


def test_nothing_goes_while_it_is_off_just_after_an_upgrade_or_under_a_doubted_clock(start):
    off, site = start(clean_up_days=0), start(clean_up_days=30)
    guest = site.player()
    leave_alone(site, 200)
    assert (sweep(site), sweep(site)) == (0, 0), "The days count from the job's first run."
    site.clock.advance(days=31)
    assert sweep(site) == 0, "The clock has leapt."
    leave_alone(site, 0)
    assert (sweep(off), guest.me().id) == (0, guest.id)
    assert (sweep(site), refusal(guest.me)) == (1, (401, None))


@contextmanager
def held_before(site, monkeypatch, module, name):
    """Inside, a step is waiting to call that function."""
    real, reached, go = getattr(module, name), [], []

    async def held(connection, some_ids):
        if some_ids and not go:
            reached.append(True)
            await asyncio.to_thread(wait_until, lambda: go)
        return await real(connection, some_ids)

    monkeypatch.setattr(module, name, held)
    with ThreadPoolExecutor(1) as pool:
        sweeping_now = pool.submit(sweep, site)
        try:
            wait_until(lambda: reached)
            yield
        finally:
            go.append(True)
        sweeping_now.result()


def test_whoever_comes_back_just_before_the_locks_keeps_everything(site, monkeypatch):
    guest, ada, bo = site.player(), site.player("Ada"), site.player("Bo")
    _, play = practice(site, ada)
    match = ada.start_match("balda")
    leave_alone(site, 91)
    daily, plays = site.puzzle(), ids(site, "plays")
    with (
        ThreadPoolExecutor(1) as pool,
        held_before(site, monkeypatch, unused_plays, "lock_free_plays"),
    ):
        assert pool.submit(sweep, site).result() == 0, "Another server leaves the work alone."
        ada.move(play, 0, CAT)
        site.sql("update plays set opponent_id = $1 where puzzle_id = $2", bo.id, match.id)
        plays.add(guest.play(daily).id)
    assert ids(site, "plays") == plays

    guest = site.player()
    leave_alone(site, 91)
    with held_before(site, monkeypatch, unused_players, "lock_free_players"):
        guest.follow(bo.id)
    assert [each.id for each in guest.following()] == [bo.id]


@pytest.mark.parametrize(
    ("module", "name", "status"),
    [(unused_players, "delete_guests", 401), (unused_plays, "delete_plays", 404)],
)
def test_a_write_that_comes_just_too_late_is_refused_and_not_taken_for_stored(
    site, monkeypatch, module, name, status
):
    player = site.player("Ada" if status == 404 else None)
    play = practice(site, player)[1] if status == 404 else None
    leave_alone(site, 91)
    daily = site.puzzle()
    write = (player.move, play, 0, CAT) if play else (player.play, daily)
    waiting = """
        select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'
    """
    with ThreadPoolExecutor(1) as pool, held_before(site, monkeypatch, module, name):
        answer = pool.submit(refusal, *write)
        wait_until(lambda: site.sql(waiting))
        # It is let go on leaving this block, and the client then sends it again after a 503.
    assert answer.result() == (status, None)
    assert ids(site, "plays") == set()


def test_every_key_that_a_removal_checks_has_an_index(site):
    """Or PostgreSQL would read that whole table for each guest or play that is removed."""
    unindexed = site.sql(
        """
        select conrelid::regclass::text from pg_constraint
        where confrelid in ('players'::regclass, 'plays'::regclass) and not exists (
            select from pg_index where indrelid = conrelid and indkey[0] = conkey[1]
              and coalesce(pg_get_expr(indpred, indrelid) like '%IS NOT NULL)', true)
        ) order by 1
        """
    )
    # These grow only with what designers do.
    assert unindexed == [("deploys",), ("planned_deploy",), ("revisions",)]
