"""Hidden information: declaring it, dealing it again, and working out what a move revealed."""
