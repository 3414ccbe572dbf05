"""Lobby and seats, as a pure reducer around a game: a table is its log."""
