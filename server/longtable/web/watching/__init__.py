"""Watch links: a second name for a table, which shows it without giving away its code."""
