"""The steps of an age, with one module for each phase."""
