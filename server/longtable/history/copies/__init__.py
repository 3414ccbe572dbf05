"""Copying a whole game: out as an export, or into a new table as an import or a fork."""
