"""A game outside the server: its export, audit, transcript, timeline and fingerprint."""
