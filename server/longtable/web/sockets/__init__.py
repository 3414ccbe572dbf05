"""The websocket: one conversation, carried by Starlette or by `serve`'s faster transport."""
