import pytest
from msgspec.structs import astuple

from puzzlery._results.leaderboards.histogram import histogram
from puzzlery._results.leaderboards.views import latest_board
from support.sites import board, finish


@pytest.mark.parametrize(
    ("order", "points", "expected"),
    [
        ("Higher=better", [7], ([1], 0, "7", "7", 0)),
        ("Higher=better", [3, 1, 3, 4], ([1, 0, 2, 1], 2, "1", "4", 1)),
        ("Lower=better", [3, 1, 3, 4], ([1, 0, 2, 1], 2, "1", "4", 1)),
        ("Lower=better", [25, 0, 130, 5.5], ([2, 0, 1, *[0] * 9, 1], 2, "0", "130", 1)),
    ],
)
def test_bars_run_from_low_to_high_and_mark_the_first_player(start_site, order, points, expected):
    site = start_site({"leaderboards": [board(order=order)]})
    puzzle, players = site.puzzle(), [site.player() for _ in points]
    for player, value in zip(players, points, strict=True):
        finish(player, puzzle, points=value)

    async def read(inner):
        async with inner.database.snapshot() as connection:
            opened = await latest_board(connection, "game-demo:points")
            return await histogram(connection, opened, players[0].id)

    assert astuple(site.run(read)) == expected
