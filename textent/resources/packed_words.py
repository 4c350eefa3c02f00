"""A list of words as one array of bytes, which a cache of arrays can hold."""

from collections.abc import Iterable

import numpy as np


def pack_words(words: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def unpack_words(packed: np.ndarray) -> list[str]:
    return packed.tobytes().decode().split("\n")
