"""An async client for Longtable, for tests, load tests and anyone's bot."""

from longtable_client.connection import Connection
from longtable_client.errors import Refused
from longtable_client.links import Link
from longtable_client.offers import random_action
from longtable_client.protocol import Action, Chooser, Line, NewsItem, Offer, View
from longtable_client.server import Claim, Hint, Profile, Seat, Server, join

__all__ = [
    "Action",
    "Chooser",
    "Claim",
    "Connection",
    "Hint",
    "Line",
    "Link",
    "NewsItem",
    "Offer",
    "Profile",
    "Refused",
    "Seat",
    "Server",
    "View",
    "join",
    "random_action",
]
