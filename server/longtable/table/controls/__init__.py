"""Table controls: what a seat can do besides the game's own moves."""
