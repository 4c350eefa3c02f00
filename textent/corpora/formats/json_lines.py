"""Read JSON Lines, with one object on each line."""

from collections.abc import Iterator

from textent.corpora.formats.json_values import decoder, json_error, json_record
from textent.corpora.source import Record, Source


def json_lines_records(source: Source) -> Iterator[Record]:
    for number, line in enumerate(source.lines(), 1):
        if content := line.strip().lstrip("\ufeff"):
            try:
                value = decoder.decode(content)
            except (ValueError, RecursionError) as error:
                raise json_error(error, source, number) from None
            yield json_record(value, source, number)
