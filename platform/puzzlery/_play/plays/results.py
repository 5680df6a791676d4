"""Everything that a player is shown on finishing. The page and the API both come here."""

from collections.abc import Iterable, Sequence
from typing import get_args

from msgspec.structs import asdict, replace

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ConflictError
from puzzlery._base.formats import format_value
from puzzlery._base.languages import one_line
from puzzlery._base.web.text import Text
from puzzlery._base.wire.completions import Completion, Row
from puzzlery._base.wire.players import PlayerName
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._base.wire.results import Histogram, Medal, Placing, Results, Verdict, Voided
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.player import Player
from puzzlery._catalog.players.store import names_of
from puzzlery._catalog.plays.completions import Receipt
from puzzlery._catalog.plays.finished import PlayResult, finished_puzzles, result_of
from puzzlery._catalog.plays.retelling import retold_play
from puzzlery._catalog.plays.store import StoredPlay
from puzzlery._catalog.puzzles.described import described
from puzzlery._catalog.puzzles.store import Puzzle, puzzles_by_id
from puzzlery._catalog.referee.referee import game_of
from puzzlery._play.plays.gates import missing_entitlement
from puzzlery._play.plays.listing import opened_day
from puzzlery._play.plays.playing import completion_of, position_of
from puzzlery._results.badges.rarity import Rarity
from puzzlery._results.badges.showing import fresh_badges
from puzzlery._results.leaderboards.histogram import histogram
from puzzlery._results.leaderboards.ranks import standings_of
from puzzlery._results.leaderboards.store import boards_by_id
from puzzlery._results.stats.current_streaks import current_streak
from puzzlery._rules.content.champions import with_champions
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.content.offerings import with_every_event
from puzzlery._rules.content.structs import Augmentations
from puzzlery._rules.evaluation.effects import is_about_one_play
from puzzlery_games import Outcome

# With fewer entries than this, a rank says all that a chart or a percentage could.
_FEWEST_FOR_A_CHART = 10
_FEWEST_BARS = 3
_SHARED_ROWS = 3
_MEDALS: dict[object, Medal] = dict(enumerate(get_args(Medal), 1))
# What `%TD` and `%TD (%@)` make of a deed that has nothing to name. Some games' text is a dash.
_NOTHING = frozenset(("", "\N{EN DASH}", " (0)", "\N{EN DASH} (0)"))


async def results_of(
    catalog: Catalog, rarity: Rarity, play: StoredPlay, player: Player, text: Text, home: str
) -> Results:
    """`player` must have a seat in the play. `home` is the site's address."""
    player_id = player.id
    play.refuse_if_called_off()
    async with catalog.database.snapshot() as connection:
        [puzzle] = (await puzzles_by_id(connection, [play.puzzle_id])).values()
        content = (await catalog.revisions.for_play(connection, play.kind)).content
        completion = await completion_of(connection, retold_play(play, content, puzzle))
        result = await result_of(connection, play.id)
        if not (play.receipt and completion and result):
            raise ConflictError("This play is not complete yet.", field="id")
        streak = 0
        if completion.kind == "daily":
            today = catalog.calendar.today()
            streak = await current_streak(connection, player_id, puzzle.game, today)
        badges = await fresh_badges(connection, catalog, rarity, player_id, completion.notables)
        configs = with_every_event(content, puzzle.game, puzzle.front_matter).augmentations
        placings, chart = await _placings(connection, player_id, play.receipt, configs)
        names = await names_of(connection, play.members) if play.is_team else {}
    rules = content.resolve(puzzle.game, puzzle.front_matter)
    completion = earned(completion, rules)
    headline, details = _rows(completion, rules, placings)
    # A puzzle may have been voided because its game cannot open it.
    can_replay = not (puzzle.voided or play.is_original_voided or result.imported) and game_of(
        puzzle
    )
    position = await position_of(catalog, play) if can_replay else None
    replayed = await catalog.workers.quick(position.outcome) if position else None
    outcome = replayed or _reported_outcome(completion, result, text)
    can_share = not (play.is_match or result.imported)
    results = Results(
        **asdict(completion),
        puzzle=described(puzzle, content),
        date=puzzle.date,
        verdict=_verdict(outcome, play.seats.index(player_id) if play.is_match else None),
        modest=outcome.modest,
        headline=headline,
        medal=None if play.is_match else _medal(result, outcome),
        share=_share(text, rules, puzzle, play, outcome, home) if can_share else "",
        streak=streak,
        badges=badges,
        details=details,
        placings=placings,
        histogram=chart,
        next=None if completion.kind == "staging" else await _next_puzzle(catalog, player, play),
        editors_note=rules.editors_note,
        team=[PlayerName(*member) for member in sorted(names.items())],
        imported=result.imported,
    )
    voided = what_is_voided(play, puzzle, is_play_voided=result.voided)
    return _voided(results, voided) if voided else results


def what_is_voided(play: StoredPlay, puzzle: Puzzle, *, is_play_voided: bool) -> Voided | None:
    if is_play_voided:
        return "play"
    return "puzzle" if puzzle.voided or play.is_original_voided else None


def _voided(results: Results, what: Voided) -> Results:
    """Without what no longer counts. A voided puzzle still gives its streak and its badges."""
    if what == "play":
        results = replace(results, streak=0, notables=[], badges=[])
    return replace(
        results,
        voided=what,
        leaderboards=[],
        table=[],
        sidebar=[],
        personal_bests=[],
        headline=None,
        medal=None,
        share="",
        details=[],
        placings=[],
        histogram=None,
    )


def earned(completion: Completion, rules: Resolved) -> Completion:
    """Without rows such as "This week 400", unless the play reached that board.

    A receipt of release 0.1 has such rows for a practice or an archive play. Rows that show
    nothing, such as the best word of a play that found none, are left out too.
    """
    kept = {None, *_boards_about_one_play(rules), *(b.stable_id for b in completion.leaderboards)}
    sidebar = [row for row in completion.sidebar if row.stable_id in kept]
    return replace(
        completion,
        table=[row for row in completion.table if row.formatted not in _NOTHING],
        sidebar=[row for row in sidebar if row.formatted not in _NOTHING],
    )


def _boards_about_one_play(rules: Resolved) -> set[str]:
    boards = with_champions(rules.augmentations.leaderboards)
    return {board.stable_id for board in boards if is_about_one_play(board)}


async def _placings(
    connection: Connection, player_id: int, receipt: Receipt, rules: Augmentations
) -> tuple[list[Placing], Histogram | None]:
    posted = {post.stable_id: post.board_id for post in receipt.posted}
    ids = [posted[b.stable_id] for b in receipt.completion.leaderboards if b.stable_id in posted]
    standings = await standings_of(connection, [(player_id, id_) for id_ in ids])
    ranked = [id_ for id_ in ids if (player_id, id_) in standings]
    by_id = await boards_by_id(connection, ranked)
    configs = {config.stable_id: config for config in with_champions(rules.leaderboards)}
    boards = [by_id[id_].in_words_of(configs.get(by_id[id_].stable_id)) for id_ in ranked]
    placings = []
    for board in boards:
        at = standings[player_id, board.id]
        entry = format_value(board.format_string, board.value(at.result), at.text)
        rotation = board.period.rotation
        placings.append(
            Placing(board.stable_id, board.display_name, rotation, entry, at.rank, at.total)
        )
    if not boards or boards[0].size < _FEWEST_FOR_A_CHART:
        return placings, None
    chart = await histogram(connection, boards[0], player_id)
    return placings, chart if chart and sum(map(bool, chart.counts)) >= _FEWEST_BARS else None


def _rows(
    completion: Completion, rules: Resolved, placings: Sequence[Placing]
) -> tuple[Row | None, list[Row]]:
    """The row to lead with, and the others that no placing shows."""
    own, placed = _boards_about_one_play(rules), {each.stable_id for each in placings}
    sidebar = completion.sidebar
    leading = [row for row in sidebar if row.stable_id in own] or completion.table or sidebar
    headline = _distinct(leading[:1])
    others = [*completion.table, *(row for row in sidebar if row.stable_id not in placed)]
    return next(iter(headline), None), [row for row in _distinct(others) if row not in headline]


def _distinct(rows: Iterable[Row]) -> list[Row]:
    return list(dict.fromkeys(Row(row.title, row.formatted) for row in rows))


def _reported_outcome(completion: Completion, result: PlayResult, text: Text) -> Outcome:
    rows = (completion.table or completion.sidebar)[:_SHARED_ROWS]
    # A deed's text could give the puzzle away.
    safe = [row for row in rows if not result.has_text_in(row.formatted)]
    lines = [f"{text.own(row.title)}: {text.own(row.formatted)}" for row in safe]
    return Outcome(solved=result.solved, deeds=(), share="\n".join(lines))


def _verdict(outcome: Outcome, seat: int | None) -> Verdict:
    if seat is None:
        return "solved" if outcome.solved else "unsolved"
    return "drawn" if outcome.winner is None else "won" if outcome.winner == seat else "lost"


def _medal(result: PlayResult, outcome: Outcome) -> Medal | None:
    # A replay still has the deed after its day's transient deeds are wiped.
    deeds = {deed.id: deed.value for deed in outcome.deeds} | result.deeds
    level = deeds.get("medal")
    return _MEDALS.get(level) if type(level) in (int, float) else None


def _share(
    text: Text, rules: Resolved, puzzle: Puzzle, play: StoredPlay, outcome: Outcome, home: str
) -> str:
    undated = "team.label" if play.is_team else "practice.unranked"
    undated = "staging.label" if play.kind == "staging" else undated
    when = text.date(puzzle.date, "short") if puzzle.date else text(undated)
    heading = text("results.share-heading", name=one_line(rules.display_name), date=when)
    result = f"{heading}\n{outcome.share_by_language.get(text.language, outcome.share)}".strip()
    return f"{result}\n{home}games/{puzzle.game}"


async def _next_puzzle(catalog: Catalog, player: Player, play: StoredPlay) -> DailyPuzzle | None:
    content, puzzles, *_ = await opened_day(catalog, catalog.calendar.today())
    playable = [p for p in puzzles if content.is_playable(p.game) and not p.is_placeholder]
    async with catalog.database.connection() as connection:
        finished = await finished_puzzles(connection, player.id, [each.id for each in playable])
    done = {*finished, play.original_id}
    left = [puzzle for puzzle in playable if puzzle.id not in done]
    unlocked = (p for p in left if not missing_entitlement(catalog, content, player, p.game))
    return next((described(puzzle, content) for puzzle in unlocked), None)
