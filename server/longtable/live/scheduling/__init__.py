"""What a table does with no command: bots' moves, clocks, due times and outages."""
