"""What a pack holds: cards, their effects and abilities, planets, and the checks on them."""
