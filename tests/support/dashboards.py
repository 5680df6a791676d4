"""Holds each figure on a dashboard to the query that it links to."""

import csv
import html
import json
import re
from urllib.parse import unquote

import pytest

_QUERY = r'href="/analytics/query#([^"]*)"'


def assert_queries_agree(get, ask, page):
    """`get` fetches a path, and `ask` gives a query's rows. Returns the titles that it checked."""

    def download(link):
        lines = get(html.unescape(link)).content.decode("utf-8-sig").splitlines()
        return [list(map(_value, line)) for line in csv.reader(lines)]

    def answer(fragment):
        query = json.loads(unquote(html.unescape(fragment)))
        return query, ask(query)

    files = dict(
        map(reversed, re.findall(r'href="([^"]*)" aria-label="Download CSV: (.*?)"', page))
    )
    drawn = re.findall(r'role="group" aria-label="(.*?)"', page)
    assert files.keys() - {"Headlines"} == set(drawn)
    if headlines := re.findall(f"<dt><a {_QUERY}", page):
        asked = {name: n for each in headlines for name, n in answer(each)[1][0].items()}
        assert asked == pytest.approx(dict(zip(*download(files["Headlines"]), strict=True)))
    queries = re.findall(f'{_QUERY} aria-label="Open as a query: (.*?)"', page)
    assert {title for _, title in queries} == set(drawn) - {"Aggregate stats"}
    for fragment, title in queries:
        headings, *rows = download(files[title])
        query, found = answer(fragment)
        groups = len(query["groupBy"] or ())
        found = [list(row.values()) for row in found]
        if title == "Medals":
            found = [list(pair) for pair in zip(query["measures"], found[0], strict=True)]
            rows = [[str(name).removesuffix(".0"), share] for name, share in rows]
        elif title == "Retention":
            found = [[f"{week} ({players})", *shares] for week, players, *shares in found]
        elif headings[0] == "Variant":
            found = [
                [" / ".join(filter(None, r[:groups])) or "No variant", *r[groups:]] for r in found
            ]
        elif headings[-1] == "Lost":
            rows = [[_lower_end(label, found[0][0]), *counts] for label, *counts in rows]
        # A query has no row for a day, bin or puzzle with no plays.
        rows = [
            row
            for row in rows
            if title == "Medals"
            or title == "Retention"
            or any(row[3 if title == "Puzzles" else 1 :])
        ]
        assert _in_order(found) == [pytest.approx(row) for row in _in_order(rows)], title
    return {title for _, title in queries}


def _in_order(rows):
    return sorted(
        rows, key=lambda row: [f"{c:.6g}" if isinstance(c, int | float) else str(c) for c in row]
    )


def _value(cell):
    try:
        return float(cell.lstrip("'"))
    except ValueError:
        return cell.lstrip("'") or None


def _lower_end(label, lowest):
    if str(label).startswith("Under"):
        assert lowest < float(label.split()[1].replace(",", ""))
        return lowest
    return float(str(label).split()[0].replace(",", ""))
