"""How a command adds routes of its own to the application, as `demo` and `dev` do."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple

from litestar import Litestar
from litestar.types import ControllerRouterHandler


class Extension(NamedTuple):
    routes: Sequence[ControllerRouterHandler] = ()
    # Each is entered once the site is open.
    lifespans: Sequence[Callable[[Litestar], AbstractAsyncContextManager[None]]] = ()
