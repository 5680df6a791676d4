"""Every area's routes."""

from litestar import Router

from puzzlery._features.studio.backfill import routes as backfill
from puzzlery._features.studio.backtest import routes as backtest
from puzzlery._features.studio.cases import routes as cases
from puzzlery._features.studio.deploying import routes as deploying
from puzzlery._features.studio.editing import routes as editing
from puzzlery._features.studio.editor import routes as editor
from puzzlery._features.studio.games import routes as games
from puzzlery._features.studio.health import routes as health
from puzzlery._features.studio.history import routes as history
from puzzlery._features.studio.identity import routes as identity
from puzzlery._features.studio.looks import routes as looks
from puzzlery._features.studio.new_variant import routes as new_variant
from puzzlery._features.studio.people import routes as people
from puzzlery._features.studio.puzzles import routes as puzzles
from puzzlery._features.studio.suspects import routes as suspects

_AREAS = (
    backfill,
    backtest,
    health,
    editing,
    editor,
    cases,
    looks,
    identity,
    new_variant,
    deploying,
    puzzles,
    games,
    people,
    suspects,
    history,
)

api = Router("/", route_handlers=[each for area in _AREAS for each in area.api], tags=["Studio"])
pages = Router(
    "/", route_handlers=[each for area in _AREAS for each in area.pages], include_in_schema=False
)
