"""PostgreSQL: the pool, migrations and the private server."""
