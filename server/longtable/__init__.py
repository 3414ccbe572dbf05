"""Longtable: an event-sourced server for board games played on phones."""
