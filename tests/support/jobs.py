"""Functions of a table for the tests to run in worker processes, which must import them."""

import os
import time

from tests.support.runaway import Runaway


class Versioned(Runaway):
    def under_rules(self, version):
        game = Versioned()
        game.version = version
        return game


def pinned(rules, table):
    return rules.game.version, rules.pack.data()


def process_id(rules, table):
    return os.getpid()


def describe(rules, table):
    return repr((table, table.content, list(os.environ)))


def search(rules, table, should_stop):
    began = time.monotonic()
    while not should_stop():
        time.sleep(0.001)
    return time.monotonic() - began
