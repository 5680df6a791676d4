from faults.trial import FAULTS, run_trial


def test_nothing_acknowledged_is_lost_or_doubled_through_kills_cuts_and_a_failover():
    outcome = run_trial(1, players=6)

    assert outcome.problems == []
    assert [fault for fault in FAULTS if not outcome.interrupted[fault]] == []
    assert (outcome.verified["differences"], outcome.verified["unchecked"]) == ([], [])
    notes = outcome.notes
    assert outcome.verified["checked"]["plays"] == len(notes.completions)
    assert all((notes.moves, notes.repeats, notes.board_reads, notes.replies[503]))
