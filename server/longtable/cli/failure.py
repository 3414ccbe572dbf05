class Failure(Exception):
    """Ends a command with its message, one sentence that names the cause, and no traceback."""
