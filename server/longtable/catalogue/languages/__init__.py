"""Translations: reading their catalogues, checking them, and the pseudo-language."""
