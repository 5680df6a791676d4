"""The plays that a `suspicions` rule has flagged, and what admins have decided about them."""
