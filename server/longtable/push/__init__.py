"""What the server sends by itself: Web Push to a person who is away, and webhooks."""
