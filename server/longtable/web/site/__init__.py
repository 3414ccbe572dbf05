"""Longtable inside another site: that site's users, and telling it when a game ends."""
