"""`longtable dev`: a page for writing a game, served by a process that each save replaces."""
