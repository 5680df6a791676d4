"""The moments at which a fault strikes, as a proxy sees them on the way to PostgreSQL.

A prepared statement's text is sent only once, so most are known by one of their values.
"""

from typing import NamedTuple


class Target(NamedTuple):
    name: str
    # What a player is waiting for at that moment, as in `Attempt.write`. None if nobody is.
    write: str | None
    # All that has been sent, up to what makes it durable.
    request: bytes
    # PostgreSQL's word that it is durable.
    reply: bytes


def _transaction(name, write, mark):
    return Target(name, write, rb"(?is)" + mark + rb".*commit;?\0", rb"C....COMMIT\0")


def _statement(name, write, mark):
    return Target(name, write, mark, rb"C....(INSERT 0|SELECT|UPDATE) [1-9]\d*\0Z....I")


COMPLETION = _transaction("completion", "move", rb"play\.completed")
MOVE = _statement("move", "move", rb'"word"')
TEAM_MOVE = _statement("team's move", "team move", rb'"letters"')
PAUSE = _transaction("pause", "pause", rb"\0\x07counted")
MERGE = _transaction("merge", "merge", rb"player\.merged")
PLAY_VOID = _transaction("void of a play", "void", rb"\0\x06voided")
PUZZLE_VOID = _transaction("void of a puzzle", "void", rb"lock table players in exclusive")
# The receiver has answered, and the server is noting that.
WEBHOOK = _statement("webhook", None, rb"\0\x09delivered")

TARGETS = (COMPLETION, MOVE, TEAM_MOVE, PAUSE, MERGE, PLAY_VOID, PUZZLE_VOID, WEBHOOK)
