"""What is checked of a game, at the deal and after every move."""
