"""What each viewer is sent, and the diff between two views."""
