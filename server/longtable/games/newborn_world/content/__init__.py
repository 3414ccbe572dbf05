"""What a pack holds: words, gods, Apexes, agendas and events."""
