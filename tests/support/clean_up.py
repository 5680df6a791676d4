"""Letting months pass on a test's site, and taking the clean-up's steps."""

from puzzlery._features.clean_up import sweeping


def sweep(site):
    """Returns how many steps found work."""
    return next(steps for steps in range(1_000) if not site.run(sweeping.step))


def leave_alone(site, days):
    """As if the site had run all that time, with no visitor."""
    # PostgreSQL dates these rows by its own clock.
    for table in ("players", "tokens", "puzzles"):
        site.sql(
            f"update {table} set created_at = $1 where created_at > now() - interval '1 hour'",
            site.clock.now,
        )
    site.clock.advance(days=days)
    site.sql("update site set filled_until = $1", site.clock.now.date())
