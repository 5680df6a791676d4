"""The pages that players see. None of these addresses is part of the API."""

from litestar import Router

from puzzlery._server.pages import (
    account,
    boards,
    clubs,
    days,
    friends,
    manifest,
    match_ending,
    play,
    practice,
    preferences,
    profile,
    results,
    site_stats,
    teams,
    words,
)

router = Router(
    "/",
    route_handlers=[
        days.today_page,
        days.day_page,
        days.game_page,
        days.archive_page,
        play.play_page,
        results.results_panel,
        practice.practice_page,
        match_ending.ending_panel,
        practice.join_page,
        teams.start_page,
        practice.tool_page,
        boards.boards_page,
        boards.board_page,
        profile.profile_page,
        site_stats.stats_page,
        friends.friends_page,
        friends.circle_page,
        friends.player_page,
        clubs.router,
        words.words_page,
        words.review_page,
        account.account_page,
        account.admin_page,
        manifest.manifest,
        preferences.set_preference,
    ],
    opt={"role": "anyone"},
    include_in_schema=False,
)
