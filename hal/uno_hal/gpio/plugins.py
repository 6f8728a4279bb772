"""Importing gpiozero without its plug-in finder, which is a tenth of the start-up.

gpiozero takes `entry_points` from `importlib_metadata`, or else from the standard library, which
brings in `email`, `zipfile` and `csv`. It calls it only to find a class by name, and we pass it
the classes themselves. If gpiozero stops importing it that way, only the saving is lost.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

_BACKPORT = "importlib_metadata"


@contextmanager
def plugin_finder_deferred() -> Iterator[None]:
    """What is imported in this block loads the finder at its first use."""
    if _BACKPORT in sys.modules:
        yield
        return
    stand_in = sys.modules[_BACKPORT] = ModuleType(_BACKPORT)
    vars(stand_in)["entry_points"] = _entry_points
    try:
        yield
    finally:
        del sys.modules[_BACKPORT]


def _entry_points(**selection: Any) -> object:
    from importlib.metadata import entry_points

    return entry_points(**selection)
