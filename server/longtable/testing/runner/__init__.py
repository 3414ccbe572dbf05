"""Running the checks on many games within a time limit, and shrinking the first failure."""
