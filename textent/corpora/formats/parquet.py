"""Read Parquet, with the label names that Hugging Face keeps in its metadata."""

import json
from collections.abc import Iterator

from textent.corpora.source import Record, Source, cell_text
from textent.errors import DataError

_BATCH_ROWS = 2048


def parquet_records(source: Source) -> Iterator[Record]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    row = 0
    try:
        with ParquetFile(source.path, buffer_size=1 << 20, pre_buffer=False) as file:
            names = file.schema_arrow.names
            classes = {} if source.options.labels else _class_names(file.schema_arrow.metadata or {})
            for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
                typed = [column.to_pylist() for column in batch.columns]
                columns = [list(map(cell_text, column)) for column in typed]
                for name, column in zip(names, columns, strict=True):
                    if name in classes:
                        column[:] = [classes[name].get(cell, cell) for cell in column]
                for cells, values in zip(zip(*columns, strict=True), zip(*typed, strict=True), strict=True):
                    row += 1
                    yield Record(
                        row,
                        dict(zip(names, cells, strict=True)),
                        "row",
                        dict(zip(names, values, strict=True)),
                    )
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise DataError(
            f"{source.name} is a damaged or incomplete Parquet file ({error}). Export it again."
        ) from None


def _class_names(metadata: dict[bytes, bytes]) -> dict[str, dict[str, str]]:
    try:
        features = json.loads(metadata[b"huggingface"])["info"]["features"]
        return {
            column: {str(number): str(name) for number, name in enumerate(feature["names"])}
            for column, feature in features.items()
            if "names" in feature
        }
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError):
        return {}
