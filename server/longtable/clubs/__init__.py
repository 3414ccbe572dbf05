"""Clubs: members and invitations, an archive of tables, standings, and posts to a chat channel."""
