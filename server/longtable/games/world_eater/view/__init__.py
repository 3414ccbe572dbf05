"""What screens and bots are shown: the public view, each seat's view and the cards' faces."""

from longtable.games.world_eater.view.faces import Faces, faces_of
from longtable.games.world_eater.view.public import PublicView, public_view
from longtable.games.world_eater.view.seat import SeatDetails, SeatView, seat_details, seat_view

__all__ = [
    "Faces",
    "PublicView",
    "SeatDetails",
    "SeatView",
    "faces_of",
    "public_view",
    "seat_details",
    "seat_view",
]
