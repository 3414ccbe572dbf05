"""How a table is linked to what lies outside its log: notes, granted tokens and projections."""
