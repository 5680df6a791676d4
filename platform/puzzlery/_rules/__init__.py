"""Content and what it makes of a play. Nothing here knows a database, a clock or HTTP."""
