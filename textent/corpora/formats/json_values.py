"""Turn decoded JSON values into records, for both JSON and JSON Lines."""

import json
import re
from typing import Any

from textent.corpora.source import MAX_NESTING, Record, Source, cell_text
from textent.errors import DataError

decoder = json.JSONDecoder(strict=False)

_SURROGATE = re.compile("[\ud800-\udfff]")


def json_record(value: Any, source: Source, line: int, unit: str = "line") -> Record:
    if not isinstance(value, dict):
        raise source.error(line, 'expected an object such as {"text": "...", "hypothesis": "..."}.', unit)
    fields = {}
    for name, cell in value.items():
        if type(cell) is str:
            fields[name] = cell.strip()
        elif _is_too_deep(cell):
            raise source.too_deep(line, unit)
        else:
            fields[name] = cell_text(cell)
    if _SURROGATE.search("" if (whole := "".join((*fields, *fields.values()))).isascii() else whole):
        raise source.error(line, "a \\u escape holds half of a character. Complete or remove it.", unit)
    return Record(line, fields, unit, value)


def json_error(error: ValueError | RecursionError, source: Source, line: int) -> DataError:
    if isinstance(error, RecursionError):
        return source.too_deep(line)
    cause = (
        error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "a number is too long"
    )
    return source.error(line, f"not valid JSON ({cause}). Fix it there.")


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_NESTING):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return False
        level = [
            inner for item in containers for inner in (item.values() if isinstance(item, dict) else item)
        ]
    return True
