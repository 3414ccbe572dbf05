"""Optional helpers for writing a game's rules. The rest of the engine does not depend on them."""
