"""Reading and copying stored logs: loading, replays, imports, forks and backups."""
