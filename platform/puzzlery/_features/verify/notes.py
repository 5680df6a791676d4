"""What the first pass learns for the second, in a temporary file so that memory stays flat."""

import sqlite3
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from asyncpg import Record

from puzzlery._features.verify.recognition import SiteThen
from puzzlery._features.verify.store import Span

NO_SITE = SiteThen({}, {})


class Note(NamedTuple):
    # The wiped deeds that the play's replay gave back.
    recovered: Mapping[str, Any] = {}
    site: SiteThen = NO_SITE


read_note = msgspec.json.Decoder(Note).decode


class Notes:
    def __init__(self) -> None:
        self._file = sqlite3.connect("")
        self._file.execute("create table notes (player_id integer, id integer, note blob)")

    def put(self, row: Record, note: Note) -> None:
        if note.recovered or note.site != NO_SITE:
            values = row["player_id"], row["id"], msgspec.json.encode(note)
            self._file.execute("insert into notes values (?, ?, ?)", values)

    def of(self, players: Span) -> dict[int, bytes]:
        """By completion, each as `read_note` takes it."""
        # Building the index once, after the last note, is quicker than keeping it up to date.
        self._file.execute("create index if not exists by_player on notes (player_id)")
        query = "select id, note from notes where player_id between ? and ?"
        return dict(self._file.execute(query, (players.first, players.last)))

    def close(self) -> None:
        self._file.close()
