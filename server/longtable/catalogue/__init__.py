"""The games and content packs that a server offers."""
