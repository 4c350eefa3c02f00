"""Read CSV and TSV, with any of the usual separators."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, pairwise

from textent.corpora.formats.table import HEAD_ROWS, Row, header_index, table_records, without_comments
from textent.corpora.options import option
from textent.corpora.source import MAX_RECORD_CHARACTERS, Record, Source

_SEPARATORS: dict[str | None, str] = {"csv": ",;", "tsv": "\t"}
_SAMPLE_CHARACTERS = 2_000_000
_SAMPLE_LINES = 1000
"""Enough to get past the comments at the top of a file."""
_QUOTED_CELL = re.compile(r'\s*"((?:[^"]|"")*+)("\s*)?')
_QUOTED_THEN_SPACES = re.compile(r'("(?:[^"]|"")*+") *(?:(?=[\t,;|])|$)|("(?:[^"]|"")*+"?)')
_NO_QUOTING = f"{option('quoting=false', '--no-quoting')} if the quotes in this file are all plain text"


def delimited_records(source: Source) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    filled = ((number, line) for number, line in enumerate(source.lines(), 1) if line.strip())
    filled = ((number, line[:_SAMPLE_CHARACTERS]) for number, line in filled)
    sample = list(islice(filled, _SAMPLE_LINES if source.schema.has_comments else HEAD_ROWS))
    heads = {
        separator: list(without_comments(_split(sample, separator), source.schema))
        for separator in _SEPARATORS.get(source.options.format, "\t,;|")
    }
    if not (heads := {separator: head for separator, head in heads.items() if head}):
        return iter(())
    separator = max(heads, key=lambda separator: _separator_score(heads[separator], source))
    quoting = source.options.quoting
    if quoting is None:
        head = heads[separator]
        quoting = separator in ",;" or _is_quoted(
            source, separator, head[header_index(head, source.schema)][0]
        )
    return table_records(_rows(source, separator, quoting), source)


def _split(sample: list[tuple[int, str]], separator: str) -> Iterator[Row]:
    return ((number, next(csv.reader([line], delimiter=separator))) for number, line in sample)


def _separator_score(head: list[Row], source: Source) -> tuple[int, int]:
    """Return how well a separator fits: first by the header that it reveals, then by how evenly it splits lines."""
    header = head[header_index(head, source.schema)][1]
    return source.schema.header_score(header), source.schema.split_score([cells for _, cells in head], header)


def _is_quoted(source: Source, separator: str, first_line: int) -> bool:
    """Return whether a TSV file quotes its cells as CSV does. In others, such as GLUE's, quotes belong to the text."""
    quoted, separators = False, 0
    lines = chain(islice(source.lines(), first_line - 1, None), [""])
    for index, (line, following) in enumerate(pairwise(lines)):
        separators = separators or line.count(separator)
        if '"' not in line:
            continue
        for cell in line.split(separator):
            if '"' not in cell:
                continue
            match = _QUOTED_CELL.fullmatch(cell)
            if match is None:
                return False
            if not match[2]:
                # An unclosed quote: a cell that continues past a separator or line break, or a stray quote.
                goes_on = cell.endswith("\n") and following and following.count(separator) != separators
                return line.count(separator) != separators or bool(goes_on)
            # Writers quote for a reason: an inner quote, a comma, or because they quote every cell.
            quoted = quoted or index == 0 or not match[1] or '"' in match[1] or "," in match[1]
    return quoted


def _rows(source: Source, separator: str, quoting: bool) -> Iterator[Row]:
    quote = '"' if quoting else None
    parse = partial(csv.reader, delimiter=separator, quotechar=quote, strict=True, skipinitialspace=True)
    latest = ""
    reader = parse(latest := text for text in source.lines())
    while True:
        line = reader.line_num + 1
        try:
            row = next(reader, None)
        except csv.Error as error:
            try:  # Spaces after a closing quote are the one mistake that can be fixed without loss.
                row = (
                    next(parse([_QUOTED_THEN_SPACES.sub(r"\1\2", latest)]))
                    if reader.line_num == line
                    else None
                )
            except csv.Error:
                row = None
            if row is None:
                remedy = source.remedy('Write a quote inside a cell as ""', _NO_QUOTING)
                raise source.error(
                    line, f"a quoted cell is not closed properly ({error}). {remedy}"
                ) from None
        if row is None:
            return
        cells = list(map(str.strip, row))
        if any(cells):
            yield line, cells
