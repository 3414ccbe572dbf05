"""Sentences that each player reads in their own language. See docs/languages.md."""
