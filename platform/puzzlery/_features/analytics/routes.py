"""Each area of analytics brings its `api` and its `pages`."""

from litestar import Router

from puzzlery._features.analytics.dashboards import routes as dashboards
from puzzlery._features.analytics.difficulty import routes as difficulty
from puzzlery._features.analytics.export import routes as export
from puzzlery._features.analytics.query import routes as query

_AREAS = (dashboards, export, query, difficulty)

api = Router("/", route_handlers=[each for area in _AREAS for each in area.api], tags=["Analytics"])
pages = Router(
    "/", route_handlers=[each for area in _AREAS for each in area.pages], include_in_schema=False
)
