"""A simulated site with one of each thing that a release stores.

The release itself supplies the expected values. Its replies about the stored site are recorded.
Then, after the backup, it finishes each half-played game, and those replies are recorded too.
"""

import datetime as dt
from pathlib import Path

from hold_release.release import ADMIN_TOKEN, HANDOFF_SECRET, Site
from hold_release.sample_site import content, half_played, history, publisher, replies
from hold_release.sample_site.sample import Json, Sample


def make(site: Site, backup: Path) -> Json:
    """Fill the site, back it up, and return the manifest."""
    sample = Sample(site)
    content.add_content(sample)
    content.pin_settings(sample)
    page = publisher.add_identity(sample)
    publisher.add_reader(sample)
    history.import_plays(sample)
    publisher.welcome_imported_reader(sample)
    history.add_friends_and_club(sample)
    history.finish_plays(sample)
    history.export_a_lake(sample)
    history.merge_a_guest(sample)
    history.void_a_play(sample)
    history.flag_plays(sample)
    history.rename_a_player(sample)
    history.report_a_name(sample)
    history.report_a_word(sample)
    history.backfill_a_board(sample)
    games = half_played.start_games(sample)
    # After every other play that ends, so that its list of messages is complete.
    webhook = publisher.add_webhook(sample)
    staged = content.stage_an_edit(sample)
    # After every puzzle has opened, or the backup would hold a second copy of the word list.
    sample.admin.decide_word("en", "zzyzx", "accept")
    history.wait_for_recomputations(sample)
    manifest = {
        "date": str(sample.date),
        "adminToken": ADMIN_TOKEN,
        "handoffSecret": HANDOFF_SECRET,
        "players": sample.players,
        "stagedEdit": staged,
        "hostedGame": {"puzzleID": sample.puzzles["toy"], "page": content.HOSTED_PAGE},
        "pages": [page],
        "webhooks": [webhook],
        "stored": replies.read_everything(sample, games),
        "views": replies.read_views(sample),
    }
    site.run("verify")
    site.run("backup", backup)
    manifest["takenAt"] = dt.datetime.now(dt.UTC).isoformat()
    manifest["halfPlayed"] = {name: replies.finish(sample, play) for name, play in games.items()}
    manifest["afterFinishing"] = replies.read_totals(sample)
    return manifest
