"""Outgoing webhooks: a queue in the store, and the sender that every server runs."""
