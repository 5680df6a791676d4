import json
from collections.abc import Sequence
from typing import Literal

Format = Literal["csv", "jsonl", "parquet"]

WARNINGS_HEADER = "Puzzlery-Warnings"
# nginx allows 4 KiB for all of a reply's headers.
_MAX_HEADER_BYTES = 3000


def warnings_header(warnings: Sequence[str]) -> str:
    """A JSON list, in ASCII."""
    kept = len(warnings)
    while True:
        rest = [f"There are {len(warnings) - kept} more warnings."] if warnings[kept:] else []
        header = json.dumps([*warnings[:kept], *rest])
        if len(header) <= _MAX_HEADER_BYTES:
            return header
        kept -= 1
