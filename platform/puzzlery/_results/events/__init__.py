"""What players see of running events, and of the totals over all players."""
