"""WordNet and RTE1-3 out of conda-forge's `nltk_data`, without fetching the rest of it.

The package is one bzip2 stream of 450 MB. Its blocks decompress independently, so only those that hold
our files are fetched. experiments/locate_nltk_blocks.py finds them.
"""

import bz2
import hashlib
import re
import tarfile
from collections.abc import Iterator

from textent.errors import ResourceError
from textent.progress import progress
from textent.resources.fetching import Files

_PACKAGE_SHA256 = "9342ff0a3de30dbb54591108ef26437fe9206f379875502b2400c505f49ca313"  # 2019.07.04
_SPANS = (
    (22550787, 36943543),
    (40124785, 48263892),
    (179209033, 181596172),
    (324972972, 363455478),
    (816026650, 816692970),
    (909463373, 910167618),
    (990466135, 991299006),
    (992689431, 994004976),
    (1007603271, 1008430632),
    (1021807973, 1023234553),
    (1352474296, 1353682343),
    (1424138426, 1432510984),
    (1711964763, 1713515922),
    (2882148448, 2883190529),
    (3498015078, 3500913247),
)
"""The first bit of each run of wanted blocks, and the first bit after it."""
_SHA256 = "f629de067a9118fb8d88a41fe5365973691712cd684a255f94b039c1780c322f"

MEMBER = re.compile(rb"lib/nltk_data/(corpora/(?:wordnet|rte)/[\w.]+)\0")
"""How the tar header of a wanted file begins."""


def corpora_from_conda_forge() -> Files:
    from textent.resources.conda_forge import download_package, find_package

    record = find_package("nltk_data", _PACKAGE_SHA256)
    parts = {first: range(first // 8, last // 8 + 3) for first, last in _SPANS}
    files: dict[str, bytes] = {}
    body = b""
    with progress("Fetching WordNet and RTE", sum(map(len, parts.values()))) as advance:
        for first, part in parts.items():
            if len(body) != record.size:
                body = download_package(record.url, advance, part)
            # A mirror that does not serve ranges has sent the whole package.
            blocks = body[part.start : part.stop] if len(body) == record.size else body
            files.update(members_in(decompress_blocks(blocks, first % 8)))
    if digest_of(files) != _SHA256:
        raise ResourceError("the download does not match its checksum")
    return files


def decompress_blocks(blocks: bytes, skipped_bits: int) -> bytes:
    aligned = (int.from_bytes(blocks) << skipped_bits).to_bytes(len(blocks) + 1)[1:-1]
    decompressor = bz2.BZ2Decompressor()
    pieces = [decompressor.decompress(b"BZh9" + aligned)]
    while pieces[-1]:
        pieces.append(decompressor.decompress(b""))
    return b"".join(pieces)


def members_in(tar: bytes) -> Iterator[tuple[str, bytes]]:
    for match in MEMBER.finditer(tar):
        start = match.start() + tarfile.BLOCKSIZE
        header = tarfile.TarInfo.frombuf(tar[match.start() : start], "ascii", "strict")
        yield match[1].decode(), tar[start : start + header.size]


def digest_of(files: Files) -> str:
    return hashlib.sha256(b"".join(name.encode() + files[name] for name in sorted(files))).hexdigest()
