"""Holds a release: records what it stored and offered, so that tests keep both working.

To hold release 0.2, install a checkout of its commit with `scripts/install`. Then, from the root
of the current checkout, run this package with that environment's Python and commit the result:

    PYTHONPATH=scripts ../release-0.2/.venv/bin/python -m hold_release 0.2

It writes these files in tests/releases/0.2/, where the tests find them by themselves:

    backup.zip     a small simulated site, made and backed up by the release's own code
    manifest.json  that site's passwords and tokens, the release's replies to a list of requests,
                   and the requests that finish each half-played game
    surface.json   the release's routes, commands, Python names, entry points and SQL views

If a release stores a new kind of thing, first add one to `sample_site`. The package is written
for the release that is held next. A held release is never made again.
"""
