"""Looking back at a finished game: each seat's chances, and the moves that changed them most."""
