"""Checks on the page where designers review words, which is translated."""

from collections.abc import Mapping

from puzzlery._base.confirmation import Preview
from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import StaleError
from puzzlery._base.web.text import Text
from puzzlery._base.wire.words import Decision
from puzzlery._catalog.dictionaries import store

_WORDS_LISTED = 10


async def refuse_stale(
    connection: Connection, t: Text, list_name: str, word: str, shown: str
) -> None:
    """`shown` is the decision that the page showed, or empty for none."""
    await store.lock_decisions(connection)
    [current] = await store.describe(connection, list_name, [word])
    if (current.decision or "") != shown:
        raise StaleError(t("words.stale", word=word), field="word")


async def of_sheet(
    connection: Connection, t: Text, decisions: Mapping[tuple[str, str], Decision]
) -> Preview:
    await store.lock_decisions(connection)
    stored = {(each.list, each.word): each.decision for each in await store.decided(connection)}
    changes = {key: new for key, new in decisions.items() if stored.get(key) != new}
    effects = [
        t(f"words.sheet.will.{decision}", total=len(words), words=_listed(words))
        for decision in ("accept", "reject")
        if (words := [word for (_, word), new in changes.items() if new == decision])
    ]
    # A sheet that was downloaded some time ago may undo decisions made since.
    overturned = [word for list_name, word in changes if (list_name, word) in stored]
    warning = t("words.sheet.overturns", total=len(overturned), words=_listed(overturned))
    return Preview(
        t("words.sheet.question"),
        t("words.sheet.apply"),
        effects or [t("words.sheet.nothing")],
        [warning] if overturned else [],
        state=[[*changes], overturned],
    )


def _listed(words: list[str]) -> str:
    return ", ".join(words[:_WORDS_LISTED]) + ("…" if len(words) > _WORDS_LISTED else "")
