"""Using a card on a target: who is in range, what the card does, and who dies."""
