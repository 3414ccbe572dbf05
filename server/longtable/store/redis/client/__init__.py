"""What Longtable adds to redis-py: a batch for each primary, and notices for each table."""
