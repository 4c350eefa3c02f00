"""A file to read, which readers may open more than once, and the records that they find."""

import io
import json
import logging
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TextIO

from textent.corpora.options import ReadOptions, option
from textent.corpora.schema import PairSchema, Schema
from textent.errors import DataError, SettingError
from textent.resources.text_files import encoding_of
from textent.resources.user_files import user_path

MAX_RECORD_CHARACTERS = 20_000_000
MAX_NESTING = 100

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf)([\w-]+)""", re.IGNORECASE)
_ENCODING_OPTION = option("encoding=NAME", "--encoding NAME")

log = logging.getLogger(__name__)


class Record(NamedTuple):
    line: int
    fields: dict[str, str]
    """Stripped text by column name."""
    unit: str = "line"
    """What `line` counts: lines, or rows or items where a format has no lines."""
    values: Mapping[str, object] | None = None
    """The cells before they were turned into stripped text, in formats that have types."""


@dataclass
class Source:
    path: Path
    name: str
    options: ReadOptions
    schema: Schema
    _warned: set[str] = field(default_factory=set, init=False)

    def warn(self, message: str, line: int | None = None, unit: str = "line") -> None:
        """Log a warning, unless the same one has already been logged for this file."""
        if message not in self._warned:
            self._warned.add(message)
            log.warning("%s%s: %s", self.name, f", {unit} {line}" if line else "", message)

    def error(self, line: int, message: str, unit: str = "line") -> DataError:
        return DataError(f"{self.name}, {unit} {line}: {message}")

    def remedy(self, change: str, setting: str) -> str:
        """Return advice to change the file or, if this kind of file has options, to give one."""
        return f"{change}, or give {setting}." if self.schema.takes_options else f"{change}."

    @property
    def encoding_remedy(self) -> str:
        return self.remedy("Save it as UTF-8", _ENCODING_OPTION)

    def too_long(self, line: int) -> DataError:
        return self.error(
            line, f"one record has over {MAX_RECORD_CHARACTERS:,} characters. Split or shorten it."
        )

    def too_deep(self, line: int, unit: str = "line") -> DataError:
        return self.error(line, f"nested over {MAX_NESTING} levels deep. Keep each pair's fields flat.", unit)

    def first_bytes(self, count: int) -> bytes:
        with self.path.open("rb") as stream:
            return stream.read(count)

    @cached_property
    def encoding(self) -> str:
        if self.options.encoding:
            return self.options.encoding
        if declared := _DECLARED_ENCODING.match(self.first_bytes(200)):
            return declared[1].decode()
        with self.path.open("rb") as stream:
            encoding = encoding_of(stream, self.name, self.encoding_remedy)
        if encoding == "cp1252":  # any other code page decodes as this one too
            self.warn(
                f"not UTF-8, so reading it as Windows-1252. Is it another encoding? {self.encoding_remedy}"
            )
        return encoding

    @contextmanager
    def text(self) -> Iterator[TextIO]:
        try:
            stream = self.path.open(encoding=self.encoding)
        except LookupError:
            raise SettingError(
                f"{self.name}: unknown encoding {self.encoding!r}. {self.encoding_remedy}"
            ) from None
        with stream:
            try:
                if stream.read(1) != "\ufeff":
                    stream.seek(0)
                yield stream
            except UnicodeError:
                message = f"not valid {self.encoding.removesuffix('_sig')}. {self.encoding_remedy}"
                raise self.error(self._undecodable_line(), message) from None

    def lines(self) -> Iterator[str]:
        with self.text() as stream:
            for number, line in enumerate(iter(partial(stream.readline, MAX_RECORD_CHARACTERS + 1), ""), 1):
                if len(line) > MAX_RECORD_CHARACTERS:
                    raise self.too_long(number)
                yield line

    def _undecodable_line(self) -> int:
        with io.TextIOWrapper(self.path.open("rb"), self.encoding, "replace") as stream:
            try:
                return next((number for number, line in enumerate(stream, 1) if "\ufffd" in line), 1)
            except UnicodeError:  # UTF-16 without its byte-order mark
                return 1


@contextmanager
def open_source(location: str | Path, options: ReadOptions, schema: Schema | None = None) -> Iterator[Source]:
    """Open a file, or "-" for standard input. A pipe is copied to a temporary file, so that it can be read twice."""
    piped = str(location) == "-"
    name = "standard input" if piped else str(location)
    path, schema = user_path(location), schema or PairSchema(options)
    with ExitStack() as stack:
        try:
            with nullcontext(sys.stdin.buffer) if piped else path.open("rb") as stream:
                if piped or not path.is_file():
                    path = Path(stack.enter_context(TemporaryDirectory()), "input")
                    with path.open("wb") as copy:
                        shutil.copyfileobj(stream, copy)
        except FileNotFoundError:
            raise DataError(
                f"There is no file {name}. Check the path (looked for {path.absolute()})."
            ) from None
        except IsADirectoryError:
            raise DataError(f"{name} is a folder. Name a file in it.") from None
        except OSError as error:
            raise DataError(f"Cannot read {name}: {error.strerror or error}.") from error
        yield Source(path, name, options, schema)


def cell_text(value: object) -> str:
    """Return a typed value from JSON, Parquet or a spreadsheet as text."""
    match value:
        case str():
            return value.strip()
        case float() if value.is_integer():
            return str(int(value))
        case _ if value is None or value != value:
            return ""
        case bytes():
            return value.decode(errors="backslashreplace").strip()
        case bool() | list() | dict():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)
