"""A program that was written against a release still finds everything that it used."""

import pytest

from hold_release import compare, surface
from hold_release.compare_api import api_breaks
from support.releases import RELEASES, held

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def expect_no_breaks(release, part, find_breaks, today):
    promised = held(release, "surface.json")[part]
    assert promised
    breaks = list(find_breaks(promised, today))
    assert not breaks, "\n".join([f"Programs written for release {release.name} break:", *breaks])


def test_routes_take_and_give_what_they_did(release, start_site):
    expect_no_breaks(release, "openapi", api_breaks, surface.describe_api(start_site({}).url))


def test_views_keep_their_columns(release, start_site):
    today = surface.describe_views(start_site({}).sql)
    expect_no_breaks(release, "views", compare.view_breaks, today)


def test_commands_keep_their_arguments_and_flags(release):
    expect_no_breaks(release, "commands", compare.command_breaks, surface.describe_commands())


def test_python_names_keep_their_arguments_and_fields(release):
    expect_no_breaks(release, "python", compare.python_breaks, surface.describe_modules())


def test_entry_points_are_still_declared(release):
    today = surface.describe_entry_points()
    expect_no_breaks(release, "entryPoints", compare.entry_point_breaks, today)
