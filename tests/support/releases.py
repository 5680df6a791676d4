"""The releases that are held in tests/releases. `scripts/hold_release` makes each folder."""

import json
from pathlib import Path

RELEASES = sorted(file.parent for file in Path(__file__).parents[1].glob("releases/*/backup.zip"))


def held(release, file):
    return json.loads((release / file).read_text(encoding="utf-8"))


def differences(expected, actual, where="reply"):
    """Where `actual` departs from `expected`. Its objects may have gained fields."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for name, value in expected.items():
            if name in actual:
                yield from differences(value, actual[name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is missing"
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for place, pair in enumerate(zip(expected, actual, strict=True)):
            yield from differences(*pair, f"{where}[{place}]")
    elif expected != actual:
        yield f"{where} was {expected!r}, and is now {actual!r}"
