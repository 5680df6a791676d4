"""One page of a board, as one viewer may see it."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import read
from puzzlery._base.errors import NotFoundError
from puzzlery._base.formats import format_value
from puzzlery._base.wire.leaderboards import Entry, Leaderboard, Rotation
from puzzlery._base.wire.players import PlayerName
from puzzlery._catalog.plays.finished import finished_by_player, finished_puzzles
from puzzlery._catalog.puzzles.store import puzzles_on
from puzzlery._catalog.revisions.store import POINTERS, Revisions
from puzzlery._results.leaderboards import paging, views
from puzzlery._results.leaderboards.board import Board
from puzzlery._results.leaderboards.cursors import TOP, Cursor
from puzzlery._results.leaderboards.listing import likeliest_first
from puzzlery._results.leaderboards.ranks import Standing, reading_size, reading_standings
from puzzlery._results.leaderboards.tie_breaks import Subscore, subscore_of
from puzzlery._rules.boards.results import Period
from puzzlery._rules.content.champions import with_champions
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.offerings import event_offerings, offerings
from puzzlery._rules.content.structs import Leaderboard as BoardConfig
from puzzlery._rules.evaluation.recognition import SPOILER

_NO_PAGE = paging.Page([], more_above=False, more_below=False)


@dataclass(frozen=True, kw_only=True)
class BoardQuery:
    stable_id: str
    date: dt.date
    viewer_id: int | None
    limit: int
    cursor: Cursor | None = None
    around_me: bool = False
    # Rank only these players. None ranks everyone.
    among: Collection[int] | None = None


@dataclass(frozen=True)
class _Found:
    """`board` is None until someone posts in the period."""

    stable_id: str
    board: Board | None
    display_name: str
    format_string: str
    rotation: Rotation
    lower_is_better: bool
    score_technique: str | None
    # The rest comes from a config, so a board that has been removed has neither.
    subscore: Subscore | None
    rules: str | None

    @classmethod
    def of_config(cls, config: BoardConfig, board: Board | None = None) -> Self:
        """A board keeps the order and the technique that it opened with."""
        lower_is_better = board.lower_is_better if board else config.order == "Lower=better"
        return cls(
            config.stable_id,
            board,
            config.display_name,
            config.format_string,
            config.rotation or "Daily",
            lower_is_better,
            board.score_technique if board else config.score_technique,
            _subscore(config, lower_is_better=lower_is_better),
            config.rules,
        )

    @classmethod
    def of_board(cls, board: Board, config: BoardConfig | None) -> Self:
        """Under the name and format that it was stored with."""
        return cls(
            board.stable_id,
            board,
            board.display_name,
            board.format_string,
            board.period.rotation,
            board.lower_is_better,
            board.score_technique,
            _subscore(config, lower_is_better=board.lower_is_better),
            config.rules if config else None,
        )

    def entry(
        self,
        rank: int,
        player: PlayerName,
        listed: views.Listed | Standing,
        finished: Collection[int | None],
    ) -> Entry:
        assert self.board is not None
        value = self.board.value(listed.result)
        text = listed.text if listed.text is None or listed.text_puzzle_id in finished else SPOILER
        tie_break = self.subscore.formatted(listed.result) if self.subscore else None
        return Entry(rank, player, value, format_value(self.format_string, value, text), tie_break)

    def leaderboard(
        self, total: int, page: paging.Page, entries: list[Entry], me: Entry | None
    ) -> Leaderboard:
        listed = page.entries
        return Leaderboard(
            stable_id=self.stable_id,
            display_name=self.display_name,
            rotation=self.rotation,
            total=total,
            entries=entries,
            me=me,
            next=Cursor(listed[-1].place, False).encode() if listed and page.more_below else None,
            previous=Cursor(listed[0].place, True).encode() if listed and page.more_above else None,
            order="Lower=better" if self.lower_is_better else "Higher=better",
            score_technique=self.score_technique,
            tie_break=self.subscore.tie_break if self.subscore else None,
            rules=self.rules,
        )


def _subscore(config: BoardConfig | None, *, lower_is_better: bool) -> Subscore | None:
    if config is None or not config.subscore_exp:
        return None
    return subscore_of(config.subscore_exp, lower_is_better=lower_is_better)


async def read_board(
    connection: Connection, content: Content, today: dt.date, query: BoardQuery
) -> Leaderboard:
    boards = await views.boards_covering(connection, query.stable_id, query.date)
    found = await _find(connection, content, today, query, boards)
    board, viewer_id = found.board, query.viewer_id
    if board is None:
        return found.leaderboard(0, _NO_PAGE, [], None)

    view: views.View = views.Everyone(connection, board)
    if query.among is not None:
        view = await views.Among.load(connection, board, query.among)
    mine = None if viewer_id is None else await view.entry_of(viewer_id)
    if query.around_me and mine and query.cursor is None:
        page = await paging.page_around(view, mine, query.limit)
    else:
        page = await paging.page_from(view, query.cursor, query.limit)
    ranks = dict(zip(page.entries, await paging.ranks_on(view, page), strict=True))
    if mine and mine not in ranks:
        ranks[mine] = await view.rank(mine.place.key)

    spoilable = {listed.text_puzzle_id for listed in ranks if listed.text_puzzle_id is not None}
    finished = await finished_puzzles(connection, viewer_id, spoilable)
    entries = {each: found.entry(ranks[each], each.player, each, finished) for each in ranks}
    me = entries[mine] if mine else None
    return found.leaderboard(view.total, page, [entries[each] for each in page.entries], me)


async def read_top(
    connection: Connection,
    revisions: Revisions,
    today: dt.date,
    query: BoardQuery,
    viewers: Sequence[PlayerName | None],
) -> list[Leaderboard]:
    """The first page of everyone's board. All the viewers share the same few queries."""
    covering = views.reading_boards(query.stable_id, query.date)
    pointers, boards = await read(connection, POINTERS, covering)
    content = (await revisions.get(connection, pointers.production)).content
    found = await _find(connection, content, today, query, boards)
    if (board := found.board) is None:
        return [found.leaderboard(0, _NO_PAGE, [], None)] * len(viewers)
    player_ids = {viewer.id for viewer in viewers if viewer}
    total, top, standings = await read(
        connection,
        reading_size(board.id),
        views.reading_beyond(board.id, Cursor(TOP, upward=False), query.limit + 1),
        reading_standings([(each, board.id) for each in player_ids]),
    )
    page = paging.Page(top[: query.limit], more_above=False, more_below=len(top) > query.limit)
    ranks = await paging.ranks_on(views.Among(top), page)
    ranked = list(zip(ranks, page.entries, strict=True))
    spoilable = {each.text_puzzle_id for each in page.entries if each.text_puzzle_id is not None}
    finished = await finished_by_player(connection, player_ids, spoilable)

    @cache
    def seen_after(puzzle_ids: frozenset[int]) -> Leaderboard:
        entries = [found.entry(rank, each.player, each, puzzle_ids) for rank, each in ranked]
        return found.leaderboard(total, page, entries, None)

    def seen_by(viewer: PlayerName) -> Leaderboard:
        seen = seen_after(frozenset(finished.get(viewer.id, ())))
        if (own := standings.get((viewer.id, board.id))) is None:
            return seen
        me = found.entry(own.rank, viewer, own, [own.text_puzzle_id])
        return msgspec.structs.replace(seen, me=me)

    return [seen_by(viewer) if viewer else seen_after(frozenset()) for viewer in viewers]


async def _find(
    connection: Connection, content: Content, today: dt.date, query: BoardQuery, boards: list[Board]
) -> _Found:
    """`boards` are those whose periods hold the date."""
    config = _configured(content, query.stable_id)
    if config is not None:
        period = Period.of(config.rotation, query.date)
        board = next((board for board in boards if board.period == period), None)
        # An open board follows its config at once. A closed one stays as it was.
        if period == Period.of(config.rotation, today) and (board or query.date == today):
            return _Found.of_config(config, board)
        boards = [board] if board else boards
    config = config or await _in_front_matter(connection, query.stable_id, min(query.date, today))
    if boards:
        return _Found.of_board(boards[0].in_words_of(config), config)
    if config is not None:
        return _Found.of_config(config)
    if other := await views.latest_board(connection, query.stable_id):
        return replace(_Found.of_board(other, None), board=None)
    raise NotFoundError(f"There is no leaderboard {query.stable_id!r}.", field="stableID")


def _configured(content: Content, stable_id: str) -> BoardConfig | None:
    for game in likeliest_first(content.games, stable_id):
        for rules in (*offerings(content, game), *event_offerings(content, game)):
            for board in with_champions(rules.augmentations.leaderboards):
                if board.stable_id == stable_id:
                    return board
    return None


async def _in_front_matter(
    connection: Connection, stable_id: str, date: dt.date
) -> BoardConfig | None:
    for puzzle in await puzzles_on(connection, date):
        for board in with_champions(puzzle.front_matter.augmentations.leaderboards):
            if board.stable_id == stable_id:
                return board
    return None
