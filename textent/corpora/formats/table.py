"""Turn rows of cells into records, for both delimited files and spreadsheets."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from textent.corpora.schema import Schema
from textent.corpora.source import Record, Source

Row = tuple[int, list[str]]
"""A line number and stripped cells, not all of them empty."""

HEAD_ROWS = 30
"""The number of rows that are searched for the header."""


def header_index(head: Sequence[Row], schema: Schema) -> int:
    """Return the position of the row that looks most like a header, or else of the first that is not a title."""
    # pandas leaves the header of its index column empty.
    ranks = [
        (schema.header_score(cells), sum(map(bool, cells)) > 1 or (len(cells) == 2 and not cells[0]))
        for _, cells in head
    ]
    return ranks.index(max(ranks))


def without_comments(rows: Iterator[Row], schema: Schema) -> Iterator[Row]:
    """Return the rows that are not comments. A header is kept even if it is written as a comment."""
    return (
        row
        for row in rows
        if not schema.has_comments or not _is_comment(row[1]) or schema.header_score(row[1])
    )


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#")


def table_records(rows: Iterator[Row], source: Source, unit: str = "line") -> Iterator[Record]:
    schema = source.schema
    head = list(islice(without_comments(rows, schema), HEAD_ROWS))
    if not head:
        return
    header: list[str] = []
    names = schema.positional_names([cells for _, cells in head], source.warn)
    if names is None:
        index = header_index(head, schema)
        line, header = head[index]
        head = head[index + 1 :]
        if index:
            source.warn(f"skipped {index} title {unit}(s) above the header on {unit} {line}.")
        names = _distinct(header, source)
    width = len(names)
    columns = schema.columns(names)
    needed = 1 + max(
        (names.index(columns[role]) for role in ("text", "hypothesis") if role in columns), default=0
    )
    used = 1 + max(map(names.index, columns.values()), default=0)
    # Empty unnamed cells are dropped, unless that would shift a column that the user gave by its position.
    kept = used if source.options.roles_by_position else 0
    unnamed = [name for name, cell in zip(names[kept:], header[kept:], strict=False) if not cell]
    hypothesis = columns.get("hypothesis")
    for line, cells in chain(head, rows):
        if schema.has_comments and _is_comment(cells):
            continue
        if len(cells) != width:
            if len(cells) < needed or any(cells[width:]):
                raise source.error(
                    line,
                    f"found {len(cells)} cell(s) where the table has {width} columns. Fix that {unit}; "
                    "a text with a separator or a line break in it needs double quotes around it.",
                    unit,
                )
            if len(cells) < used and not schema.allows_short_rows:
                source.warn(
                    "this row, and perhaps others, lacks its last cells. They are read as empty.", line, unit
                )
            cells = (cells + [""] * width)[:width]
        if cells != header:  # Concatenated files repeat the header.
            fields = dict(zip(names, cells, strict=False))
            for name in unnamed:
                if not fields[name] and name not in columns.values():
                    del fields[name]
            if hypothesis and not fields[hypothesis] and _is_total_or_units(fields, columns):
                source.warn("skipped rows that hold no pair, such as totals or units.", line, unit)
            else:
                yield Record(line, fields, unit)


def _is_total_or_units(fields: dict[str, str], columns: dict[str, str]) -> bool:
    """Return whether the row has nothing but the word Total in the columns that are read."""
    return "text" in columns and all(
        fields[name].casefold() in ("", "total", "total:", "totals") for name in columns.values()
    )


def _distinct(header: Sequence[str], source: Source) -> list[str]:
    names: dict[str, None] = {}
    for position, name in enumerate(header, 1):
        if name in names:
            source.warn(
                f"more than one column is named {name[:40]!r}; the later ones are kept as extra columns."
            )
        names[name if name and name not in names else f"{name or 'column'} #{position}"] = None
    return list(names)
