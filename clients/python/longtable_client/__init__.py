"""An async client for Longtable, for tests, load tests and anyone's bot."""

from longtable_client.connection import Connection
from longtable_client.errors import Refused
from longtable_client.offers import random_action
from longtable_client.protocol import Action, Chooser, NewsItem, Offer, View
from longtable_client.server import Seat, Server

__all__ = [
    "Action",
    "Chooser",
    "Connection",
    "NewsItem",
    "Offer",
    "Refused",
    "Seat",
    "Server",
    "View",
    "random_action",
]
