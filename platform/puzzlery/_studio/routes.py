"""Every area's routes."""

from litestar import Router

from puzzlery._studio.deploying import routes as deploying
from puzzlery._studio.editing import routes as editing

_AREAS = (
    editing,
    deploying,
)

api = Router("/", route_handlers=[each for area in _AREAS for each in area.api], tags=["Studio"])
pages = Router(
    "/", route_handlers=[each for area in _AREAS for each in area.pages], include_in_schema=False
)
