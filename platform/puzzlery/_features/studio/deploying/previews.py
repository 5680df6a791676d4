"""What a designer is asked before production moves."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from puzzlery._base.confirmation import Preview, shortened
from puzzlery._features.studio.deploying.content_diff import Difference


class Move(NamedTuple):
    production: int
    revision: int
    differences: Sequence[Difference]
    warnings: Sequence[str]


def of_deploy(move: Move, date: dt.date | None, *, cases_fail: bool) -> Preview:
    when, action = ("now", "Deploy now") if date is None else (f"as {date} opens", "Plan it")
    question = f"Give players revision {move.revision} {when}?"
    if cases_fail:
        return _preview(move, f"Some test cases fail. {question}", f"{action} anyway")
    return _preview(move, question, action)


def of_rollback(move: Move) -> Preview:
    question = f"Take players from revision {move.production} back to revision {move.revision} now?"
    return _preview(move, question, "Roll back now")


def of_cancelling(revision: int, date: dt.date) -> Preview:
    question = f"Cancel the deploy of revision {revision}, planned for {date}?"
    return Preview(question, "Cancel the deploy", ["Players keep the revision that they have."])


def _preview(move: Move, question: str, action: str) -> Preview:
    effects = shortened([_in_words(each) for each in move.differences])
    nothing = ["Only comments, layout or test cases differ. Players will see no difference."]
    return Preview(question, action, effects or nothing, move.warnings, state=move.production)


def _in_words(difference: Difference) -> str:
    where, status, what, fields = difference
    changed = f" ({', '.join(name for name, _, _ in fields)})" if status == "changed" else ""
    return f"{where}: the {what} is {status}{changed}."
