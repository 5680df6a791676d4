"""Recording finished plays, many in one transaction."""
