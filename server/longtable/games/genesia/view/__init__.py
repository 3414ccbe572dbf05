"""What is sent to screens and bots. The web client's types are generated from these."""

from longtable.games.genesia.view.faces import Faces
from longtable.games.genesia.view.public import PublicView, public_view
from longtable.games.genesia.view.seat import SeatDetails, SeatView, seat_details, seat_view

__all__ = [
    "Faces",
    "PublicView",
    "SeatDetails",
    "SeatView",
    "public_view",
    "seat_details",
    "seat_view",
]
