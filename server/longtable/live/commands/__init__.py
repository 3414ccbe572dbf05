"""One table's command queue, and the commit of each record."""
