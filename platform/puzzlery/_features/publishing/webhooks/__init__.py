"""Sending webhooks, and showing admins how that goes."""
