"""The rules: setting up, rounds and turns, what units do, and how a game ends."""
