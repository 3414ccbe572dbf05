"""What the processes of `forking.py` have already done when they start."""

import gc

# Unless the tests run under xdist, multiprocessing runs pytest's own script again in each process.
import pytest  # noqa: F401

import longtable.cli  # noqa: F401
from longtable.catalogue.catalogue import Catalogue

# This imports the bundled games, and builds the validators of their packs.
Catalogue.discover()
gc.freeze()
