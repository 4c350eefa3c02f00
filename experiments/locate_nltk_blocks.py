"""Print the constants of textent/resources/nltk_package.py: where its files lie in the conda package.

python experiments/locate_nltk_blocks.py nltk_data-2019.07.04-0.tar.bz2
"""

import bisect
import itertools
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from textent.resources.nltk_package import MEMBER, decompress_blocks, digest_of, members_in

BLOCK_MAGIC = 0x314159265359


def block_starts(archive: bytes) -> list[int]:
    """The bit offset of every bzip2 block."""
    starts = []
    for shift in range(8):
        whole_bytes = (BLOCK_MAGIC << (8 - shift)).to_bytes(7)[1:6]
        for match in re.finditer(re.escape(whole_bytes), archive):
            first = match.start() - 1
            if int.from_bytes(archive[first : first + 7]) >> (8 - shift) & (2**48 - 1) == BLOCK_MAGIC:
                starts.append(first * 8 + shift)
    return sorted(starts)


def main() -> None:
    archive = Path(sys.argv[1]).read_bytes()
    starts = block_starts(archive)

    def decompress(first_bit: int, last_bit: int) -> bytes:
        return decompress_blocks(archive[first_bit // 8 : last_bit // 8 + 3], first_bit % 8)

    def survey(bits: tuple[int, int]) -> tuple[int, list[tuple[int, int]]]:
        block = decompress(*bits)
        headers = [match.start() for match in MEMBER.finditer(block)]
        return len(block), [(at, 512 + int(block[at + 124 : at + 135], 8)) for at in headers]

    with ThreadPoolExecutor() as pool:
        blocks = list(pool.map(survey, itertools.pairwise(starts)))
    offsets = [0, *itertools.accumulate(size for size, _ in blocks)]
    spans: list[list[int]] = []
    for index, (_, members) in enumerate(blocks):
        for at, size in members:
            end = starts[bisect.bisect_left(offsets, offsets[index] + at + size)]
            if spans and starts[index] <= spans[-1][1]:
                spans[-1][1] = end
            else:
                spans.append([starts[index], end])
    files = dict(itertools.chain.from_iterable(members_in(decompress(*span)) for span in spans))
    print("_SPANS =", tuple(map(tuple, spans)))
    print(f'_SHA256 = "{digest_of(files)}"  # {len(files)} files')


if __name__ == "__main__":
    main()
