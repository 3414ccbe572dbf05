"""The Starlette app: its HTTP routes, its websocket, its pages and their limits."""
