"""What is derived from plays: leaderboards, stats, badges, news and checklists."""
