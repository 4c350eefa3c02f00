"""A checkpoint's tensors, read one at a time."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from textent.neural.checkpoint import lacks_weights, unloadable
from textent.neural.hub import WEIGHTS


class WeightFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            self._files = {
                name: file
                for file in sorted(folder.glob(WEIGHTS))
                for name in safe_open(file, "numpy").keys()  # type: ignore[no-untyped-call]  # noqa: SIM118
            }
        except (OSError, SafetensorError) as error:
            raise unloadable(folder, error) from None

    def stored(self, name: str) -> NDArray[Any]:
        """Return a tensor in the precision that it was saved in."""
        if name not in self._files:
            raise lacks_weights(self._folder, name)
        # A file that stayed open would keep every page that was read in memory.
        with safe_open(self._files[name], "numpy") as file:
            tensor: NDArray[Any] = file.get_tensor(name)
        return tensor

    def floats(self, name: str) -> NDArray[np.float32]:
        return self.stored(name).astype(np.float32, copy=False)
