"""Read JSON. An array of objects is streamed; an object that wraps one, or holds columns, is read whole."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from textent.corpora.columns import ROW_INDEX
from textent.corpora.formats.json_values import decoder, json_error, json_record
from textent.corpora.source import MAX_RECORD_CHARACTERS, Record, Source

_CHUNK_CHARACTERS = 1 << 18
_LONGEST_TOKEN = 16
"""A value that the end of a chunk cuts off fails within this many characters of it, unless it is a string."""
_CONTENT = re.compile(r"\S")


def json_records(source: Source) -> Iterator[Record]:
    with source.text() as stream:
        scanner = _Scanner(stream, source)
        while scanner.peek():
            if scanner.skip("["):
                yield from _array(scanner, source)
                continue
            line, value = scanner.line, scanner.value(limited=False)
            if (items := _items(value, source)) is None:
                yield json_record(value, source, line)
            else:
                yield from (json_record(item, source, number, "item") for number, item in enumerate(items, 1))


def _array(scanner: "_Scanner", source: Source) -> Iterator[Record]:
    while not scanner.skip("]"):
        line = scanner.line
        yield json_record(scanner.value(limited=True), source, line)
        if not scanner.skip(",") and scanner.peek() != "]":
            raise source.error(scanner.line, "not valid JSON (expected ',' or ']'). Fix it there.")


def _items(value: Any, source: Source) -> list[Any] | None:
    """Return the pairs inside a JSON object, or None if the object is itself a pair."""
    if not isinstance(value, dict):
        return None
    arrays = {
        name: item
        for name, item in value.items()
        if item and isinstance(item, list) and isinstance(item[0], dict)
    }
    try:
        columns = source.schema.columns(list(value))
        if len(columns) > 1 or (source.schema.header_score(list(value)) and not arrays):
            kinds = {type(value[name]) for name in columns.values()}
            if kinds == {list}:
                return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
            if kinds == {dict}:  # pandas' default
                rows = dict.fromkeys(row for name in columns.values() for row in value[name])
                items = [{name: cells.get(row) for name, cells in value.items()} for row in rows]
                return _with_index(items, rows, source)
            return None
        if {"columns", "data"} <= value.keys():  # pandas' "split"
            items = [dict(zip(map(str, value["columns"]), row, strict=True)) for row in value["data"]]
            return _with_index(items, value.get("index"), source)
    except (ValueError, TypeError, AttributeError):
        raise source.error(1, "its columns differ in length. Give each pair a value in each.") from None
    if len(arrays) > 1:
        raise source.error(1, f"it holds several lists ({list(arrays)[:5]}). Save each in a file of its own.")
    if arrays:
        return next(iter(arrays.values()))
    if value and all(isinstance(item, dict) for item in value.values()):
        return [{"id": key, **item} for key, item in value.items()]
    return None


def _with_index(items: list[Any], index: Iterable[Any] | None, source: Source) -> list[Any]:
    if index is None or not source.schema.keeps_row_index:
        return items
    return [{ROW_INDEX: row, **item} for row, item in zip(index, items, strict=True)]


class _Scanner:
    """Decodes one value at a time from a stream, and counts lines."""

    def __init__(self, stream: TextIO, source: Source) -> None:
        self._stream, self._source = stream, source
        self._buffer, self._at = "", 0
        self.line = 1

    def peek(self) -> str:
        """Move to the next character that is not space, and return it; "" at the end."""
        while not (found := _CONTENT.search(self._buffer, self._at)):
            self._move_to(len(self._buffer))
            if not self._read_more():
                return ""
        self._move_to(found.start())
        return found[0]

    def skip(self, character: str) -> bool:
        found = self.peek() == character
        self._at += found
        return found

    def value(self, limited: bool) -> Any:
        while True:
            try:
                value, end = decoder.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                if limited and len(self._buffer) - self._at > MAX_RECORD_CHARACTERS:
                    raise self._source.too_long(self.line) from None
                cut = error.msg.startswith("Unterminated") or len(self._buffer) - error.pos < _LONGEST_TOKEN
                line = self.line + self._buffer.count("\n", self._at, error.pos)
                if not (cut and self._read_more()):
                    raise json_error(error, self._source, line) from None
            except (ValueError, RecursionError) as error:
                raise json_error(error, self._source, self.line) from None
            else:
                self._move_to(end)
                return value

    def _move_to(self, position: int) -> None:
        self.line += self._buffer.count("\n", self._at, position)
        self._at = position

    def _read_more(self) -> bool:
        rest = self._buffer[self._at :]
        more = self._stream.read(max(_CHUNK_CHARACTERS, len(rest)))
        self._buffer, self._at = rest + more, 0
        return bool(more)
