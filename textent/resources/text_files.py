"""Users' text files, in the encodings that editors and spreadsheets write."""

from pathlib import Path
from typing import BinaryIO

from textent.errors import DataError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_SAMPLE_BYTES = 1 << 16


def encoding_of(stream: BinaryIO, name: str, remedy: str = "Save it as UTF-8.") -> str:
    """Judged from the first lines that are not plain ASCII, however late they come."""
    while sample := stream.read(_SAMPLE_BYTES) + stream.readline(_SAMPLE_BYTES << 8):
        if b"\0" in sample:
            sample = sample[: len(sample) & ~1]  # a line of UTF-16 does not end at its 0x0A
        elif sample.isascii():
            continue
        from charset_normalizer import from_bytes

        match = from_bytes(sample, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
        if match is None:
            raise DataError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. {remedy}")
        return "utf_8_sig" if match.encoding == "utf_8" else match.encoding
    return "utf_8"


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return path.read_text(encoding_of(stream, str(path)))
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeError as error:
        raise DataError(f"{path} mixes text encodings. Save it as UTF-8.") from error
