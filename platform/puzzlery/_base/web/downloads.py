"""One of a page's tables, as a file."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from litestar import Response

from puzzlery._base.errors import NotFoundError
from puzzlery._base.spreadsheets import CSV_START, csv_rows


def csv_file(
    tables: Mapping[str, Sequence[Sequence[Any]]], title: str, subject: str
) -> Response[bytes]:
    if title not in tables:
        raise NotFoundError(f"download: this page has only {', '.join(tables)}.")
    name = re.sub(r"[^\w-]", "-", f"{title}-{subject}".lower(), flags=re.ASCII)
    headers = {
        "Content-Disposition": f'attachment; filename="{name}.csv"',
        "Cache-Control": "no-store",
    }
    return Response(CSV_START + csv_rows(tables[title]), media_type="text/csv", headers=headers)
