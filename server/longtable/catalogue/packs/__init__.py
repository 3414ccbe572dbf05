"""Reading a content pack from TOML, CSV and workbook files into a game's data."""
