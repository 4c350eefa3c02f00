"""Read a text that is a list of passages, from JSON, from Python or from a table's cell."""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Mapping

from textent.errors import DataError
from textent.pairs import PassageList

_CONTENT_KEYS = ("page_content", "content", "text")
_STRING = r"""'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+\""""
_is_printed_list = re.compile(rf"\[\s*+(?:(?:{_STRING})\s*+,?\s*+)*+\]").fullmatch


def passage_list(items: Iterable[object]) -> PassageList:
    """Return the items as one text. Each is a string, or a retriever's document with a string in a usual key."""
    return PassageList(map(_passage, items))


def text_in_cell(cell: str) -> str:
    """Return the passages if the cell holds a list of strings as JSON, Python or NumPy prints it, or else the cell."""
    if not _is_printed_list(cell):
        return cell
    try:
        passages = PassageList(map(_unquoted, re.findall(_STRING, cell)))
        passages.encode()
    except (SyntaxError, ValueError):
        return cell
    return passages


def _unquoted(literal: str) -> str:
    try:
        return str(json.loads(literal))
    except ValueError:
        with warnings.catch_warnings(action="ignore"):
            return str(ast.literal_eval(literal))


def _passage(item: object) -> str:
    if item is None or isinstance(item, str):
        return str(item or "")
    for key in _CONTENT_KEYS:
        content = item.get(key) if isinstance(item, Mapping) else getattr(item, key, None)
        if isinstance(content, str):
            return content
    raise DataError(
        f"A list of passages holds {item!r:.60}. Give strings, or objects with one of "
        f"{', '.join(_CONTENT_KEYS)}."
    )
