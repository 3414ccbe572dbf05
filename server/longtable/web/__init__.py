"""The edge: HTTP routes, the socket, and the pages."""
