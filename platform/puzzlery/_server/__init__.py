"""The application: its wiring, middleware, players' API and pages, and background jobs."""
