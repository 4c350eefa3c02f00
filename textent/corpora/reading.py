"""Read the pairs of a file."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from textent.corpora.columns import find_columns, listed
from textent.corpora.label_spellings import LabelParser
from textent.corpora.options import AUTOMATIC, ReadOptions, column_option
from textent.corpora.passage_lists import passage_list, text_in_cell
from textent.corpora.records import records_of
from textent.corpora.schema import NO_HEADER
from textent.corpora.source import Record, Source, open_source
from textent.errors import DataError
from textent.labels import Label
from textent.pairs import Pair

__all__ = ["ReadOptions", "pairs_of", "read_pairs"]

_REMEMBERED_LAYOUTS = 256


def read_pairs(source: str | Path, options: ReadOptions = AUTOMATIC) -> Iterator[Pair]:
    """Stream the pairs of a file in any supported format. "-" is standard input."""
    with open_source(source, options) as opened:
        yield from pairs_of(opened)


def pairs_of(source: Source) -> Iterator[Pair]:
    parser = LabelParser(lambda: _label_spellings(source), source.options.labels)
    labels: dict[str, Label | None] = {}
    layouts = _Layouts(source.options)
    number, labels_failed = 0, False
    for number, record in enumerate(records_of(source), 1):
        fields = record.fields
        columns = layouts[tuple(fields)]
        if number == 1 or "text" not in columns or "hypothesis" not in columns:
            _check_columns(columns, record, source, first=number == 1)
        text, hypothesis = fields[columns["text"]], fields[columns["hypothesis"]]
        if (values := record.values) is not None:
            # Offsets count in the strings as they were given, with any spaces around them.
            if type(given := values[columns["hypothesis"]]) is str:
                hypothesis = given
            if type(given := values[columns["text"]]) is str:
                text = given
            elif isinstance(given, list):
                text = _passages(given, record, source)
        elif text[:1] == "[":
            text = text_in_cell(text)
        identifier = fields[columns["id"]] if "id" in columns else ""
        spelling = fields[columns["label"]] if "label" in columns else ""
        for name in columns.values():
            fields.pop(name, None)
        if spelling not in labels:
            try:
                labels[spelling] = parser.parse(spelling)
            except DataError as error:
                if source.options.need_gold:
                    raise source.error(record.line, str(error), record.unit) from None
                if not labels_failed:
                    source.warn(
                        f"{error} Continuing, with no gold label for such pairs.", record.line, record.unit
                    )
                labels_failed = True
                fields[columns["label"]] = spelling
        yield Pair(text, hypothesis, identifier or str(number), labels.get(spelling), fields)
    if not number:
        raise DataError(
            f"{source.name} holds no pairs. Give a table with the columns text and hypothesis, "
            "JSON objects with those keys, or XML with <pair><t>...</t><h>...</h></pair>."
        )


class _Layouts(dict[tuple[str, ...], dict[str, str]]):
    """Caches the column for each role by a record's column names, which in JSON and XML may differ between records."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options

    def __missing__(self, names: tuple[str, ...]) -> dict[str, str]:
        if len(self) >= _REMEMBERED_LAYOUTS:
            self.clear()
        return self.setdefault(names, find_columns(names, self._options))


def _passages(items: list[object], record: Record, source: Source) -> str:
    try:
        return passage_list(items)
    except DataError as error:
        raise source.error(record.line, str(error), record.unit) from None


def _label_spellings(source: Source) -> Iterator[str]:
    layouts = _Layouts(source.options)
    with suppress(DataError):  # reading the pairs will come to the same row, and report it
        for record in records_of(source):
            if column := layouts[tuple(record.fields)].get("label"):
                yield record.fields[column]


def _check_columns(columns: dict[str, str], record: Record, source: Source, first: bool) -> None:
    options, found = source.options, listed(list(record.fields))
    for role in ("text", "hypothesis", "id", "label"):
        chosen = getattr(options, role)
        if role in columns or (chosen is None and role in ("id", "label")):
            continue
        cause = f"no {role} column{f' named {chosen!r}' if chosen else ''} among {found}."
        if role == "label":  # An unlabelled test set has none.
            source.warn(cause, record.line, record.unit)
            continue
        if not first:
            raise source.error(record.line, f"{cause} Give this pair one, as the first has.", record.unit)
        headless = (
            f" If the file has no header, give {NO_HEADER}." if options.header is None and not columns else ""
        )
        raise source.error(record.line, f"{cause} Name it with {column_option(role)}.{headless}", record.unit)
