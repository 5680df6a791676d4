"""Webhooks, and the outbox of messages that wait to be sent to them."""
