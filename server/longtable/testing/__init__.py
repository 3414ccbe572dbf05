"""Playing games without a server: simulations, and the one suite that every game must pass."""
