"""Rows of cells to records: what delimited files and spreadsheets have in common."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from textent.corpora.columns import find_columns
from textent.corpora.label_spellings import is_label_word
from textent.corpora.options import ROLES, ReadOptions, option
from textent.corpora.source import Record, Source

Row = tuple[int, list[str]]
"""A line number and stripped cells, not all of them empty."""

HEAD_ROWS = 30
"""How far down the header is looked for."""
NO_HEADER = option("header=false", "--no-header")


def header_score(cells: Sequence[str], options: ReadOptions) -> int:
    """How many roles the row names, or 0 if too few for a header."""
    by_position = {role: None for role in ROLES if (getattr(options, role) or "").isdecimal()}
    named = len(find_columns(cells, replace(options, **by_position)))  # type: ignore[arg-type]
    return named if named >= 2 else 0


def header_index(head: Sequence[Row], options: ReadOptions) -> int:
    """The row that looks most like a header; failing that, the first that is not a one-cell title."""
    ranks = [(header_score(cells, options), sum(map(bool, cells)) > 1) for _, cells in head]
    return ranks.index(max(ranks))


def table_records(rows: Iterator[Row], source: Source, unit: str = "line") -> Iterator[Record]:
    head = list(islice(rows, HEAD_ROWS))
    if not head:
        return
    header: list[str] = []
    if _has_header(head, source):
        index = header_index(head, source.options)
        line, header = head[index]
        head = head[index + 1 :]
        if index:
            source.warn(f"skipped {index} title {unit}(s) above the header on {unit} {line}.")
        names = _distinct(header, source)
    else:
        names = _names_by_position(max(len(cells) for _, cells in head), source.options)
    width = len(names)
    unnamed = [name for name, cell in zip(names, header, strict=False) if not cell]
    columns = find_columns(names, source.options)
    needed = 1 + max(
        (names.index(columns[role]) for role in ("text", "hypothesis") if role in columns), default=0
    )
    used = 1 + max(map(names.index, columns.values()), default=0)
    for line, cells in chain(head, rows):
        if len(cells) != width:
            if len(cells) < needed or any(cells[width:]):
                raise source.error(
                    line,
                    f"found {len(cells)} cell(s) where the table has {width} columns. Mend that {unit}; "
                    "a text with a separator or a line break in it needs double quotes round it.",
                    unit,
                )
            if len(cells) < used:
                source.warn(
                    "this row lacks its last cells, as may others. They are read as empty.", line, unit
                )
            cells = (cells + [""] * width)[:width]
        if cells != header:  # files joined end to end repeat it
            fields = dict(zip(names, cells, strict=False))
            for name in unnamed:
                if not fields[name] and name not in columns.values():
                    del fields[name]
            yield Record(line, fields, unit)


def _has_header(head: Sequence[Row], source: Source) -> bool:
    options = source.options
    if options.header is not None:
        return options.header
    if any(header_score(cells, options) for _, cells in head):
        return True
    first = head[0][1]
    if len(first) == 3 and is_label_word(first[2]) and all(len(cell.split()) > 2 for cell in first[:2]):
        source.warn(
            f"no header, so reading text, hypothesis and label in that order. Confirm with {NO_HEADER}."
        )
        return False
    return True


def _names_by_position(width: int, options: ReadOptions) -> list[str]:
    """Columns that the user has not placed are text, hypothesis and label, in that order."""
    chosen = {getattr(options, role) for role in ROLES}
    unplaced = (role for role in ("text", "hypothesis", "label") if getattr(options, role) is None)
    positions = map(str, range(1, width + 1))
    return [position if position in chosen else next(unplaced, position) for position in positions]


def _distinct(header: Sequence[str], source: Source) -> list[str]:
    names: dict[str, None] = {}
    for position, name in enumerate(header, 1):
        if name in names:
            source.warn(
                f"more than one column is named {name[:40]!r}; the later ones are kept as extra columns."
            )
        names[name if name and name not in names else f"{name or 'column'} #{position}"] = None
    return list(names)
