"""Checks that a request or a new socket must pass before it reaches a route."""
