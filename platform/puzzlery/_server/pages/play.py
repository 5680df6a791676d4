"""The page that holds a game."""

import zlib
from functools import cache
from pathlib import Path
from typing import Any

from litestar import Response, get

from puzzlery._base.errors import NotFoundError
from puzzlery._base.languages import one_line
from puzzlery._base.web.addresses import own_hosts
from puzzlery._base.web.assets import asset, has_asset
from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render, text_for
from puzzlery._base.web.text import strings_in
from puzzlery._catalog.hosted import sandbox
from puzzlery._catalog.hosted.package import ENTRY, HELP
from puzzlery._catalog.hosted.store import build_file
from puzzlery._catalog.plays.finished import result_of
from puzzlery._catalog.plays.store import StoredPlay, plays_of
from puzzlery._catalog.puzzles.looks import described_look
from puzzlery._catalog.referee.referee import game_of
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays import gates
from puzzlery._play.plays.playing import find_puzzle
from puzzlery._play.plays.teams import can_share, is_given_up
from puzzlery._rules.content.game_order import hue_of
from puzzlery._rules.games.settings import all_for_players
from puzzlery._server.pages import play_questions
from puzzlery._server.pages.looks import keyed_stylesheet
from puzzlery._server.pages.results import results_page


@cache
def _is_translated(browser_folder: Path) -> bool:
    return len(list(browser_folder.glob("??.json"))) > 1


async def _complete_play(request: SiteRequest, puzzle_id: int) -> StoredPlay | None:
    if request.viewer_id is None:
        return None
    async with request.site.database.connection() as connection:
        play = (await plays_of(connection, request.viewer_id, [puzzle_id])).get(puzzle_id)
    return play if play and play.receipt else None


@get("/play/{id:int}")
async def play_page(request: SiteRequest, id: Id) -> Response[bytes]:
    """Opening it starts nothing: its script does, once any first-time help has been read."""
    site, viewer = request.site, request.viewer
    today = site.calendar.today()
    try:
        puzzle, play, revision = await find_puzzle(site, request.viewer_id, id)
    except NotFoundError as error:
        if error.code == "voided" and (own := await _complete_play(request, id)):
            return await results_page(request, own)
        raise
    finished = None
    if play and play.receipt:
        async with site.database.connection() as connection:
            finished = await result_of(connection, play.id)
        # An imported play has no moves to draw, and a voided one's board would show its score.
        if finished and (finished.imported or finished.voided or play.is_original_voided):
            return await results_page(request, play)
    content = revision.content
    is_unranked = viewer is not None and await is_given_up(site, viewer.id, puzzle, play)
    if play is None:
        gates.refuse_if_locked(site, content, viewer, puzzle.game, puzzle.date)
    rules = content.resolve(puzzle.game, puzzle.front_matter)
    t = text_for(request)
    own_help = t.own(rules.help or "")
    # Help opens by itself the first time, and help of a puzzle's own is new to the player.
    help_key = f"{puzzle.game}:{zlib.crc32(own_help.encode())}" if own_help else puzzle.game
    shared: dict[str, Any] = {
        "can_be_framed": True,
        "puzzle": puzzle,
        "rules": rules,
        "identity": revision.identity,
        "hue": hue_of(content, puzzle.game),
        "look": described_look(puzzle.id, rules.look, content.assets),
        "keyed_look": content.site.access.has_gates and keyed_stylesheet(site, puzzle.id),
        "own_help": own_help,
        "help_key": help_key,
        "is_today": puzzle.date == today,
        "is_staging": play is not None and play.kind == "staging",
        "is_trial": request.query_params.get("from") == "new-variant",
        "started": play is not None,
        "is_match": play is not None and play.is_match,
        "is_team": play is not None and play.is_team,
        "can_share": can_share(puzzle, play),
        "is_unranked": is_unranked,
    }
    if game := game_of(puzzle):
        opened = await site.referee.open(game, puzzle)  # A broken game gets a page that says so.
        has_picture = has_asset(f"games/{puzzle.game}/help.js")
        # The game's own description may speak of the computer, and a picture says the same.
        is_usual = rules.short_description == content.resolve(puzzle.game).short_description
        is_needless = (has_picture and bool(own_help)) or (
            is_usual and (has_picture or shared["is_match"])
        )
        costs = [] if is_unranked else play_questions.costs_of_a_hint(site, content, puzzle, play)
        return render(
            request,
            "play.html",
            **shared,
            help_module=asset(f"games/{puzzle.game}/help.js") if has_picture else None,
            # A practice game is begun before its page opens.
            help_is_due=play is None or (puzzle.date is None and play.status == "playing"),
            help_lead=None if is_needless else rules.short_description,
            about={
                "name": t.own(one_line(rules.display_name)),
                "author": rules.author,
                "generated": puzzle.generated,
            },
            settings=all_for_players(opened.game),
            paused_at=play.clock.stopped_at if play and play.was_left_paused else None,
            hint_costs=costs,
            warm_up=None if play else await play_questions.warm_up(site, viewer, puzzle, opened),
            is_translated=_is_translated(game.browser),
            game_text=strings_in(game.browser, t.language),
        )
    if (build := content.builds.get(puzzle.game)) is None:
        raise NotFoundError(f"{rules.display_name} is played in an app of its own.")
    async with site.database.connection() as connection:
        help_text = await build_file(connection, build, HELP)
    setup = {
        "puzzle": puzzle.id,
        "name": t.own(one_line(rules.display_name)),
        "date": puzzle.date and str(puzzle.date),
        "isToday": puzzle.date == today,
        "game": puzzle.game,
        "gameName": t.own(one_line(content.resolve(puzzle.game).display_name)),
        "build": build,
        "page": sandbox.folder_of(build) + ENTRY,
        "hasHelp": help_text is not None or bool(own_help),
        "helpKey": help_key,
        "started": play is not None,
        "points": finished.points if finished else 0,
    }
    return render(
        request,
        "hosted.html",
        frames=sandbox.own_files(own_hosts(request), build),
        **shared,
        is_translated=False,
        help=own_help or (help_text and help_text.decode()),
        setup=setup,
    )
