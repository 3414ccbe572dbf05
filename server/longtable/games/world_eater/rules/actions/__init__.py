"""What a unit can do on its turn, and the decisions that follow from it."""
