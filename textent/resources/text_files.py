"""Users' text files, in the encodings that editors and spreadsheets write."""

import codecs
import math
from functools import partial
from pathlib import Path
from typing import BinaryIO

from textent.errors import DataError

_ENCODINGS = ["utf_16", "utf_8", "cp1252"]
"""In order of trust: text that decodes as one of the first is hardly ever anything else."""
_UTF8_CONTINUATIONS = bytes(range(0x80, 0xC0))
_SAMPLE_BYTES = 1 << 16


def encoding_of(stream: BinaryIO, name: str, remedy: str = "Save it as UTF-8.") -> str:
    """Judged from the first stretch that is not plain ASCII, however late it comes."""
    sample = next(
        (chunk for chunk in iter(partial(stream.read, _SAMPLE_BYTES), b"") if not chunk.isascii()), b""
    )
    if not sample:
        return "utf_8"
    # The sample must not end inside a character.
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        sample = sample[:2]
    else:
        following = stream.read(3)
        sample += following[: len(following) - len(following.lstrip(_UTF8_CONTINUATIONS))]
    from charset_normalizer import from_bytes

    # Its own ranking goes by how much like prose the result looks, which misreads short files.
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not matches:
        raise DataError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. {remedy}")
    encoding = min((match.encoding for match in matches), key=_ENCODINGS.index)
    return "utf_8_sig" if encoding == "utf_8" else encoding


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return path.read_text(encoding_of(stream, str(path)))
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeError as error:
        raise DataError(f"{path} mixes text encodings. Save it as UTF-8.") from error
