"""Simulated games that show whether each bundled game is balanced."""
