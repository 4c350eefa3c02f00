"""Numba's cache of machine code, made quick to load and safe to fail."""

import logging
from contextlib import suppress
from functools import cache
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys


class KernelCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would first import its whole compiler and SciPy, a tenth of a warm run. Machine code needs
        # only the runtime, and compiling still sets up the rest.
        rtsys.initialize(target_context)
        try:
            return self._load_overload(sig, target_context)
        except Exception:
            # Unpacking a truncated file can raise anything. Forget it, and compile again.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        _announce_compiling()
        with suppress(OSError):
            super().save_overload(sig, data)


@cache
def _announce_compiling() -> None:
    logging.getLogger(__name__).info("Compiling the kernels that this run is the first to need.")
