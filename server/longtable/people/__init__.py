"""People: profiles with no sign-up, their devices, their seats and their lists of tables."""
