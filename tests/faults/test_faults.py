import pytest

from faults.trial import FEW_STRIKES, new_trial

# By the kind of problem that each must cause.
DAMAGE = {
    "merge": "update players set deleted = false where deleted and id in ({guests})",
    "play": "update plays set player_id = 0 where id = (select min(play_id) from team_members)",
    "pause": "update plays set pauses = pauses - 1 where pauses > 0",
    "move": "delete from moves where seat = 1 and seat_index = 0",
    "seat": "delete from team_members where seat = 1",
    "voided play": "update completions set voided = false where voided",
    "voided puzzle": "update puzzles set voided = false where voided",
    "completion": """update completions set deeds = deeds || '{{"toads": 1, "pauses": 99}}'""",
}


@pytest.fixture(scope="module")
def trial():
    with new_trial() as trial:
        trial.play(FEW_STRIKES, 1, players=5)
        trial.end_leases()
        trial.settle()
        yield trial


def kinds(problems):
    return {problem.partition(":")[0].rstrip("0123456789(), ") for problem in problems}


def test_nothing_acknowledged_is_lost_or_doubled_and_any_loss_would_be_noticed(trial):
    assert [*trial.problems(), *trial.changed_views()] == []
    assert [strike for strike in FEW_STRIKES if not trial.interrupted[strike]] == []
    verified, received = trial.verify(), trial.stage.receiver.received
    assert (verified["differences"], verified["unchecked"]) == ([], [])
    assert verified["checked"]["plays"] >= trial.notes.counts["completions"]
    assert len(received) > len({each.id for each in received}), "Some webhook came twice."

    def first(kind):
        return next(each for each in received if kind.encode() in each.body)

    for kind, problem in (("play.completed", "play"), ("player.merged", "merge")):
        whole, lost = list(received), first(kind).id
        received[:] = [each for each in whole if each.id != lost]
        assert kinds(trial.problems()) == {f"webhook of {problem}"}
        received[:] = whole
    trial.sql("update completions set kind = 'practice' where game = 'slidefive'")
    assert kinds(trial.problems()) == {"webhook of play"}, "They were sent for no daily's finish."

    for statement in DAMAGE.values():
        trial.sql(statement.format(guests=", ".join(map(str, trial.notes.merges))))
    assert kinds(trial.problems()) >= DAMAGE.keys()
