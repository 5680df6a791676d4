"""Where the built-in content and the `migrations` folder are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_IN_WHEEL = _PACKAGE / "_bundled"

# A wheel carries the folders inside the package; a checkout has them at its root.
BUNDLED = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent.parent
