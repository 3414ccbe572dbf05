"""What is sent to screens and bots. The web client's types are generated from these."""

from longtable.games.newborn_world.view.public import PublicView, public_view
from longtable.games.newborn_world.view.seat import SeatView, seat_view

__all__ = ["PublicView", "SeatView", "public_view", "seat_view"]
