"""Content packs as people write them: TOML and spreadsheets, made into one game's data."""
