"""Read Excel workbooks."""

import warnings
import zipfile
from collections.abc import Iterator
from copy import copy
from itertools import islice
from typing import Any

from textent.corpora.columns import listed
from textent.corpora.formats.table import HEAD_ROWS, Row, table_records
from textent.corpora.options import option
from textent.corpora.source import Record, Source, cell_text
from textent.errors import DataError, TextentError, unknown_name

MAX_UNPACKED_BYTES = 2 << 30
_USUAL_COLUMNS = 100


def xlsx_records(source: Source) -> Iterator[Record]:
    from openpyxl import load_workbook

    with source.path.open("rb") as stream:
        try:
            if sum(part.file_size for part in zipfile.ZipFile(stream).infolist()) > MAX_UNPACKED_BYTES:
                raise DataError(
                    f"{source.name} unpacks to over {MAX_UNPACKED_BYTES >> 30} GB. Save it as CSV."
                )
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", module="openpyxl")  # about styles
                workbook = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
            sheet = _sheet_with_table({sheet.title: sheet for sheet in workbook.worksheets}, source)
            yield from table_records(_rows(sheet), source, "row")
        except TextentError:
            raise
        except Exception as error:  # openpyxl lets through whatever a damaged part raises
            raise DataError(
                f"{source.name} is not a whole .xlsx workbook ({error}). Save it again."
            ) from None


def _sheet_with_table(sheets: dict[str, Any], source: Source) -> Any:
    if (chosen := source.options.sheet) is not None:
        if chosen not in sheets:
            raise unknown_name(f"sheet of {source.name}", chosen, sheets)
        return sheets[chosen]
    heads = {title: list(islice(_rows(sheet), HEAD_ROWS)) for title, sheet in sheets.items()}
    tables = [
        title for title, head in heads.items() if any(source.schema.header_score(row) for _, row in head)
    ]
    if len(tables) > 1:
        remedy = source.remedy("Save one as a file of its own", option("sheet=NAME", "--sheet NAME"))
        raise DataError(f"{source.name} has tables on several sheets ({listed(tables)}). {remedy}")
    return sheets[tables[0] if tables else max(heads, key=lambda title: len(heads[title]))]


def _rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    # Some programs declare too small a sheet, which would hide cells; others one of 16,384 columns.
    width = min(sheet.max_column or 0, _USUAL_COLUMNS)
    sheet = copy(sheet)
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = [unescape(cell_text(value)).replace("\r\n", "\n").strip() for value in values]
        if any(cells):
            width = max(width, len(cells))
            yield number, cells + [""] * (width - len(cells))
