"""Detect a file's format, and read its rows as text by column name."""

from collections.abc import Callable, Iterator

from textent.corpora.formats.delimited import delimited_records
from textent.corpora.formats.json_document import json_records
from textent.corpora.formats.json_lines import json_lines_records
from textent.corpora.formats.parquet import parquet_records
from textent.corpora.formats.rte_xml import xml_records
from textent.corpora.formats.xlsx import xlsx_records
from textent.corpora.source import Record, Source
from textent.errors import DataError, unknown_name

_READERS: dict[str, Callable[[Source], Iterator[Record]]] = {
    "xml": xml_records,
    "csv": delimited_records,
    "tsv": delimited_records,
    "json": json_records,
    "jsonl": json_lines_records,
    "parquet": parquet_records,
    "xlsx": xlsx_records,
}
_SIGNATURES = {b"PAR1": "parquet", b"PK\3\4": "xlsx"}
_UNREADABLE = {
    (b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"BZh9"): "is compressed. Unpack it first",
    (b"\xd0\xcf\x11\xe0",): "is an old or password-protected Office file. Save it as .xlsx or CSV",
}
_SAMPLE_CHARACTERS = 1 << 20


def records_of(source: Source) -> Iterator[Record]:
    name = source.options.format or format_of(source)
    if name not in _READERS:
        raise unknown_name("format", name, _READERS)
    return _READERS[name](source)


def format_of(source: Source) -> str:
    """Return the file's format. It goes by content, since a .txt may hold anything and standard input has no suffix."""
    signature = source.first_bytes(8)
    if signature[:4] in _SIGNATURES:
        return _SIGNATURES[signature[:4]]
    for signatures, remedy in _UNREADABLE.items():
        if signature.startswith(signatures):
            raise DataError(f"{source.name} {remedy}.")
    with source.text() as stream:
        start = stream.read(_SAMPLE_CHARACTERS).lstrip()
    first_line, _, rest = start.partition("\n")
    if "\0" in first_line[:20]:
        raise DataError(
            f"{source.name} is not text, or is UTF-16 without a byte-order mark. {source.encoding_remedy}"
        )
    if start.startswith("{"):
        return "jsonl" if len(first_line.rstrip()) > 1 and rest.lstrip().startswith("{") else "json"
    if start.startswith("[") and start[1:].lstrip()[:1] in '{["]':
        return "json"
    if start.startswith("<"):
        return "xml"
    # A file that starts wrongly should get the message of the format that it claims.
    suffix = source.path.suffix.lower()[1:]
    return suffix if suffix in ("json", "jsonl", "xml") else "csv"
