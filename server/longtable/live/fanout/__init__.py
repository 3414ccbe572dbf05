"""Sending a table's state, patches, presence and chat to its sockets."""
