"""Number the distinct runs of non-space characters, or chunks, without making a string of each."""

import secrets

import numpy as np

from textent.runtime.arrays import Booleans, Integers, kernel, offsets_of

_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])
"""No later character is a space, so the last entry stands for them all."""
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_EMPTY = -1


class ChunkNumbering:
    """Chunks are told apart by a seeded 64-bit hash. Their numbers do not depend on the seed."""

    def __init__(self) -> None:
        self._seed = np.uint64(secrets.randbits(64))
        self._hashes: Integers = np.zeros(2**10, np.uint64)
        self._slots: Integers = np.full(2**11, _EMPTY, np.int32)
        self._count = 0

    def number(self, passages: list[str]) -> tuple[Integers, Integers, list[str]]:
        """Return where each passage's chunks start, their numbers, and the new chunks in order."""
        joined = "".join(passages)
        characters = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
        offsets, hashes, spans = _split(
            characters, offsets_of(list(map(len, passages))), _IS_SPACE, self._seed
        )
        numbers, fresh, self._hashes, self._slots = _number(hashes, self._hashes, self._slots, self._count)
        self._count += len(fresh)
        starts, ends = spans[fresh].T.tolist()
        return offsets, numbers, [joined[start:end] for start, end in zip(starts, ends, strict=True)]


@kernel
def _split(
    characters: Integers, bounds: Integers, is_space: Booleans, seed: np.uint64
) -> tuple[Integers, Integers, Integers]:
    most = (len(characters) + len(bounds)) // 2
    offsets, hashes, spans = (
        np.zeros(len(bounds), np.int64),
        np.empty(most, np.uint64),
        np.empty((most, 2), np.int64),
    )
    count = 0
    for passage in range(len(bounds) - 1):
        start, end = bounds[passage], bounds[passage + 1]
        digest = seed
        for at in range(start, end + 1):
            code = characters[np.uint64(at)] if at < end else np.uint32(32)
            if not is_space[min(code, np.uint32(len(is_space) - 1))]:
                digest = (digest ^ code) * _MULTIPLIER
                digest ^= digest >> _HALF
                continue
            if at > start:
                hashes[count], spans[count, 0], spans[count, 1] = digest, start, at
                count += 1
            start, digest = at + 1, seed
        offsets[passage + 1] = count
    return offsets, hashes[:count], spans


@kernel
def _number(
    wanted: Integers, hashes: Integers, slots: Integers, count: int
) -> tuple[Integers, Integers, Integers, Integers]:
    numbers, fresh = np.empty(len(wanted), np.int32), np.empty(len(wanted), np.int64)
    known, done = count, 0
    while True:
        done, count = _fill(wanted, done, numbers, fresh, known, hashes, slots, count)
        if done == len(wanted):
            return numbers, fresh[: count - known], hashes, slots
        hashes, slots = np.concatenate((hashes, hashes)), np.full(2 * len(slots), _EMPTY, np.int32)
        for number in range(count):
            slots[_slot_of(hashes[number], hashes, slots)] = number


@kernel
def _fill(
    wanted: Integers,
    done: int,
    numbers: Integers,
    fresh: Integers,
    known: int,
    hashes: Integers,
    slots: Integers,
    count: int,
) -> tuple[int, int]:
    """Number the chunks from `done` on, until the table is full."""
    for at in range(done, len(wanted)):
        slot = _slot_of(wanted[at], hashes, slots)
        if slots[slot] == _EMPTY:
            if count == len(hashes):
                return at, count
            slots[slot], hashes[count], fresh[count - known] = count, wanted[at], at
            count += 1
        numbers[at] = slots[slot]
    return len(wanted), count


@kernel
def _slot_of(digest: np.uint64, hashes: Integers, slots: Integers) -> np.uint64:
    mask = np.uint64(len(slots) - 1)
    slot = digest & mask
    while slots[slot] != _EMPTY and hashes[slots[slot]] != digest:
        slot = (slot + np.uint64(1)) & mask
    return slot
