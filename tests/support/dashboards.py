"""Holds each figure on a dashboard to the query that it links to."""

import csv
import html
import json
import re
from functools import reduce
from operator import or_
from urllib.parse import unquote

import pytest

_QUERY = r'href="/analytics/query#([^"]*)"'


def assert_queries_agree(get, ask, page):
    """`get` fetches a path, and `ask` gives a query's rows. Returns the titles that it checked."""

    files, queries = _links(page)
    drawn = re.findall(r'role="group" aria-label="(.*?)"', page)
    assert files.keys() - {"Headlines"} == queries.keys() == set(drawn)
    if headlines := re.findall(f"<dt><a {_QUERY}", page):
        asked = {name: n for each in headlines for name, n in ask(_query(each))[0].items()}
        assert asked == pytest.approx(dict(zip(*_download(get, files["Headlines"]), strict=True)))
    for title, parts in queries.items():
        headings, *rows = _download(get, files[title])
        query, found = parts[0], _answer(ask, parts)
        groups = len(query["groupBy"] or ())
        names = list(found[0]) if found else []
        found = [list(row.values()) for row in found]
        if title == "Medals":
            found = [list(pair) for pair in zip(names, found[0], strict=True)]
            rows = [[str(name).removesuffix(".0"), share] for name, share in rows]
        elif title == "Aggregate stats":
            # A long id is cut short to name its column.
            for name, (stat, _) in zip(names, rows, strict=True):
                assert str(stat).removesuffix(".0")[:50] in name
            found = [[stat, value] for (stat, _), value in zip(rows, found[0], strict=True)]
        elif headings[0] == "Variant":
            found = [
                [" / ".join(filter(None, r[:groups])) or "No variant", *r[groups:]] for r in found
            ]
        elif headings[-1] == "Lost":
            rows = [[_lower_end(*row[:3], found[0][0]), *row[3:]] for row in rows]
        # A query has no row for a day, bin or puzzle with no plays.
        rows = [
            row
            for row in rows
            if title in ("Medals", "Retention", "Aggregate stats")
            or any(row[3 if title == "Puzzles" else 1 :])
        ]
        assert _in_order(found) == [pytest.approx(row) for row in _in_order(rows)], title
    return set(queries)


def figures_of(get, ask, page):
    """By title, a figure's download and its query's answer, each as rows with named columns."""
    files, queries = _links(page)
    figures = {}
    for title, link in files.items():
        headings, *rows = _download(get, link)
        named = [dict(zip(headings, row, strict=True)) for row in rows]
        figures[title] = named, _answer(ask, queries[title])
    return figures


def _links(page):
    """By title, each figure's download, and the parts of its query."""
    files = re.findall(r'href="([^"]*)" aria-label="Download CSV: (.*?)"', page)
    queries = {}
    for fragment, title in re.findall(f'{_QUERY} aria-label="Open as a query.*?: (.*?)"', page):
        queries.setdefault(title, []).append(_query(fragment))
    return {title: link for link, title in files}, queries


def _query(fragment):
    return json.loads(unquote(html.unescape(fragment)))


def _answer(ask, parts):
    return [reduce(or_, pieces) for pieces in zip(*map(ask, parts), strict=True)]


def _download(get, link):
    lines = get(html.unescape(link)).content.decode("utf-8-sig").splitlines()
    return [list(map(_value, line)) for line in csv.reader(lines)]


def _in_order(rows):
    return sorted(
        rows, key=lambda row: [f"{c:.6g}" if isinstance(c, int | float) else str(c) for c in row]
    )


def _value(cell):
    try:
        return float(cell.lstrip("'"))
    except ValueError:
        return cell.lstrip("'") or None


def _lower_end(label, low, high, lowest):
    """The label must tell of the same ends as the columns beside it."""
    told = [float(each) for each in re.findall(r"-?[\d.]+", str(label).replace(",", ""))]
    assert told == [end for end in (low, high) if end is not None][: len(told)]
    assert (high is None) == str(label).endswith("or more")
    if low is None:
        assert lowest < high
    return lowest if low is None else low
