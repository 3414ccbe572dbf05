"""The rules: what each step offers, and how a move changes the state."""
