"""Shared steps for tests that change a site's history."""

import json

from puzzlery._features.operations import day_change
from puzzlery._features.verify import verifying
from puzzlery._history import recomputing
from puzzlery._history.backfill import backfilling
from support.sites import in_own_thread


def merge(guest, player):
    return guest.use_code(player.device_code().code).merge


def deploy(site, config, game="demo"):
    site.admin.save_file(f"augmentations/{game}.json", json.dumps(config))
    site.admin.deploy()


def pass_days(site, days=1):
    """The site is up on each of them."""
    for _ in range(days):
        site.clock.advance(days=1)
        site.run(day_change.catch_up)


def settle(site):
    """Does all that the background jobs would."""
    while site.sql("select from backfills where phase <> 'ended' union select from recomputations"):
        site.run(backfilling.step)
        site.run(recomputing.step)
        site.run(lambda inner: recomputing.step(inner, site=True))


def backfill(site, stable_id, **options):
    job = site.admin.start_backfill("demo", stable_id, **options)
    settle(site)
    return site.admin.get_backfill(job.id)


def verify(site):
    return in_own_thread(verifying.verify(site.settings, site.clock))


def assert_all_verified(site):
    findings = verify(site)
    assert (findings.differences, findings.unchecked) == ([], [])


def badges_of(player):
    return sorted(badge.name for badge in player.my_badges().earned)


def site_stats(site):
    return dict(
        site.sql("select stable_id, value from site_stats where during = '' and value is not null")
    )
