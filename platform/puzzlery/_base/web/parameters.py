"""Path and query parameters that many routes take."""

from typing import Annotated

from litestar.params import PathParameter, QueryParameter

Id = Annotated[int, PathParameter(ge=0, le=2**53)]
DateQuery = Annotated[str | None, QueryParameter(description="YYYY-MM-DD or `today`.")]
