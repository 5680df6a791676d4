"""Where the files that ship with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_IN_WHEEL = _PACKAGE / "_bundled"

# A wheel carries the folders inside the package; a checkout has them at its root.
BUNDLED = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent.parent


TEMPLATES = _PACKAGE / "_server" / "templates"
STATIC = _PACKAGE / "_server" / "static"
LOCALES = _PACKAGE / "_server" / "locales"
