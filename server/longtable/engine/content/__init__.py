"""Content packs: a game's words, cards and boards as validated data."""
