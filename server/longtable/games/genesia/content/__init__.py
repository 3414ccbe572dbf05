"""What a pack holds: cards, objectives and maps, as data with their printed text."""
