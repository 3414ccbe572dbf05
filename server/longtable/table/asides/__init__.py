"""Moves that leave a step open: how often the server makes them, and when their terms change."""
