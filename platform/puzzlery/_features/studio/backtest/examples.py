"""One play, shown as the reason for a skip."""

import datetime as dt

import msgspec

from puzzlery._base.wire.backtest import ExamplePlay
from puzzlery._rules.evaluation.effects import Effects
from puzzlery._rules.evaluation.explanation import explain

_LONGEST_VALUE = 120


def example_of(
    play_id: int, date: dt.date, effects: Effects, section: str, stable_id: str
) -> ExamplePlay:
    named = [e for e in explain(effects) if (e.section, e.stable_id) == (section, stable_id)]
    # Sidebar rows may share a name.
    named.sort(key=lambda explanation: explanation.skipped is None)
    deeds = {name: _shown(value) for name, value in sorted(effects.scope.items())}
    return ExamplePlay(play_id, date, deeds, named[0].steps if named else {})


def _shown(value: object) -> str:
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
