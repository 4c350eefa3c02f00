"""Users' text files, in the encodings that editors and spreadsheets write."""

import codecs
import math
from functools import partial
from pathlib import Path
from typing import BinaryIO

from textent.errors import DataError

_ENCODINGS = ["utf_16", "utf_8", "cp1252"]
_UTF8_CONTINUATIONS = bytes(range(0x80, 0xC0))
_SAMPLE_BYTES = 1 << 16


def encoding_of(stream: BinaryIO, name: str, remedy: str = "Save it as UTF-8.") -> str:
    """Return the encoding, detected from the first block that is not ASCII, so that no file is read whole."""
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

    # These settings choose by validity alone. The detector's usual ranking misreads short files.
    match = from_bytes(
        sample, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise DataError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. {remedy}")
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return path.read_text(encoding_of(stream, str(path)))
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeError as error:
        raise DataError(f"{path} mixes text encodings. Save it as UTF-8.") from error
