"""Worker processes, in which bots and other long functions of a table run."""
