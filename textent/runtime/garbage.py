"""The garbage collector's settings in textent's own processes. A program that imports textent keeps its own."""

import atexit
import gc

OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
"""More than a batch of pairs holds at once."""


def collect_rarely() -> None:
    """Spare this process the search for reference cycles, which would take a third of the rules' time.

    A batch makes many small objects but no cycles, so reference counting frees it all.
    """
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # No last collection at exit.
