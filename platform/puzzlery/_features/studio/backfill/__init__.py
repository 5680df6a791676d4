"""The routes and the page of backfills."""
