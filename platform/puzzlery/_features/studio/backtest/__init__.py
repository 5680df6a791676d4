"""Staging beside production, over real plays. It writes nothing."""
