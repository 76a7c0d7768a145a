"""Keeps Python's garbage collector from pausing requests."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# At Python's 700, one sheet starts many collections, and some of those go through the whole Rulebook.
NEW_OBJECTS_A_COLLECTION = 20_000


@contextmanager
def loading_for_good() -> Iterator[None]:
    """What is made inside lives until the end, so the collector need never look through it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(NEW_OBJECTS_A_COLLECTION)
        gc.enable()
