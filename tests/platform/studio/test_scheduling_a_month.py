"""Dates in front-matter, runs of files, the list of what is scheduled, and days with nothing."""

import base64
import re

import pytest

from puzzlery._features.studio.puzzles import listing
from puzzlery._rules.checker.checks import check_content
from puzzlery.client import ApiError


def dated(date, body="body"):
    return f"---\ndate: {date}\n---\n{body}\n"


def days(site, *filters):
    return [str(each.date)[5:] for each in site.admin.scheduled_puzzles(*filters)]


def upload(site, *texts, query="", **fields):
    files = [
        {"name": f"{place}.txt", "data": base64.b64encode(text.encode()).decode()}
        for place, text in enumerate(texts)
    ]
    return site.http.post(
        f"/internal/studio/puzzles{query}",
        json={"game": "demo", "files": files, **fields},
        headers={"Authorization": f"Bearer {site.admin.token}"},
    )


def test_add_takes_each_files_date_unless_a_flag_gives_one(start_site, puzzlery, tmp_path):
    site = start_site({})

    def add(*flags, **texts):
        for name, text in texts.items():
            (tmp_path / name).write_text(text)
        return puzzlery("add", "demo", *texts, *flags, "--database-url", site.settings.database_url)

    added = add(a=dated("2031-07-07", "a"), b='---\n{"date": "2031-07-07"}\n---\nb')
    assert (
        added.stderr == "b: warning: The game has another puzzle on 2031-07-07. Players get both.\n"
    )
    added = add("--from", "2031-07-31", c=dated("2031-07-07", "c"), d="d")
    assert (
        added.stderr == "c: warning: Its front-matter says 2031-07-07, but you chose 2031-07-31.\n"
    )
    refused = add(e=dated("2031-09-01"), f=dated("2031-02-30"), g=dated("7/8/2031"))
    assert re.search(r"f:2:7: .*There is no such day as 2031-02-30", refused.stderr)
    assert re.search(r"g:2:7: .*Write it like \"2031-07-07\"", refused.stderr)
    assert days(site) == ["07-07", "07-07", "07-31", "08-01"]


def test_the_studio_and_the_api_take_a_files_date_too(start_site):
    site = start_site({})
    assert str(site.admin.add_puzzle("demo", dated("2025-03-12")).date) == "2025-03-12"
    added = upload(site, "a", dated("2025-03-13", "b"), "c").json()
    assert [each["date"] for each in added] == ["2025-03-14", "2025-03-13", "2025-03-15"]
    added = upload(site, "d", "e", date="2025-04-30", oneADay=True).json()
    assert [each["date"] for each in added] == ["2025-04-30", "2025-05-01"]

    asked = upload(site, dated("2024-03-20"), dated("2025-03-20"), query="?confirmed=")
    assert "(0.txt) joins the archive of 2024-03-20." in asked.text
    assert "1.txt" not in asked.text
    asked = upload(site, dated("2025-03-20"), date="2025-03-21", query="?confirmed=")
    assert "0.txt says 2025-03-20, and would go on 2025-03-21." in asked.text
    assert len(days(site)) == 6


def test_a_variant_has_no_date():
    files = {"augmentations/demo.json": b"{}", "variants/demo/v.json": b'{"date": "2031-07-07"}'}
    [problem] = check_content(files)
    assert 'There is no field "date" here' in problem.message


def test_designers_list_what_is_scheduled(start_site, monkeypatch):
    site = start_site({}, files={"augmentations/other.json": {}})
    later = site.puzzle(date="2025-04-01", author="Ada", editorsNote="Well done.")
    site.puzzle("other", "2025-03-20")
    broken = site.puzzle(date="2025-03-11")
    site.admin.void_puzzle(broken)
    past, future = site.admin.scheduled_puzzles("demo")
    assert (past.id, past.opened, past.voided) == (broken, True, True)
    assert (future.id, future.opened, future.voided) == (later, False, False)
    assert (future.author, future.editors_note) == ("Ada", "Well done.")
    assert days(site, None, "today") == ["03-20", "04-01"]
    assert days(site, None, "2025-03-11", "2025-03-20") == ["03-11", "03-20"]

    monkeypatch.setattr(listing, "MAX_LISTED_PUZZLES", 2)
    for filters, message in {
        (): "more than 2 puzzles",
        ("dmeo",): 'Did you mean "demo"',
        ("demo", "2025-04-01", "today"): "from: 2025-04-01 is after 2025-03-12",
        ("demo", None, "1/4/2025"): "to: '1/4/2025' is not a date",
    }.items():
        with pytest.raises(ApiError, match=message):
            site.admin.scheduled_puzzles(*filters)
    assert site.api("GET", "/admin/puzzles", site.player()).status_code == 403


def test_the_calendar_warns_of_coming_days_that_no_generator_fills(start_site):
    others = {f"augmentations/{game}.json": {} for game in ("retired", "slidefive")}
    site = start_site(
        {}, files=others | {"site.json": {"games": [{"game": "retired", "hidden": True}]}}
    )

    def warned():
        page = site.http.get(
            "/studio/puzzles", headers={"Authorization": f"Bearer {site.admin.token}"}
        )
        assert page.status_code == 200
        note = re.search(r'id="empty-days".*?<ul>(.*?)</ul>', page.text, re.DOTALL)
        return note and " ".join(re.sub("<.*?>", "", note[1]).split())

    site.admin.void_puzzle(site.puzzle())
    upload(site, "a", "b", date="2025-03-13", oneADay=True)
    site.puzzle(date="2025-03-24")
    assert warned() == "Demo: Wed 12 Mar, Sat 15 Mar to Sun 23 Mar, Tue 25 Mar"
    upload(site, *"cdefghijklm")
    assert warned() is None
