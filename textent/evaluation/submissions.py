"""Any system's predictions, read from a file."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from textent.corpora.columns import find_columns, listed
from textent.corpora.formats.table import HEAD_ROWS
from textent.corpora.label_spellings import LabelParser, is_label_word
from textent.corpora.options import ReadOptions
from textent.corpora.records import records_of
from textent.corpora.source import Record, Source, open_source
from textent.errors import DataError
from textent.labels import Label

VERDICT_COLUMNS = (
    *("prediction", "predictions", "predicted_label", "predicted", "pred_label", "pred", "y_pred", "verdict"),
    *("label", "judgment", "entailment", "value", "gold_label"),
)
"""Most telling first: beside `prediction`, a column named `label` holds the gold labels."""

_LONGEST_HEADER = 2000
_RANKED = re.compile(r"\W*ranked\s*:", re.IGNORECASE)
_WORD = re.compile(r'not? entailment|[^\s,;"]+', re.IGNORECASE)


class Answer(NamedTuple):
    id: str
    """Empty where the file gives none."""
    label: Label
    hypothesis: str = ""
    gold: Label | None = None


class Submission(NamedTuple):
    name: str
    answers: Sequence[Answer]
    description: str = ""
    dataset: str = ""


def read_answers(path: str | Path, options: ReadOptions, with_gold: bool) -> list[Answer]:
    """From any table of verdicts, from an RTE submission, or from a verdict a line."""
    with open_source(path, options) as source:
        start = _headless_start(source)
        records = list(_table_rows(source) if start is None else _headless_rows(source, start))
        if not records:
            raise DataError(f"{source.name} holds no predictions. Give an id and a verdict on each line.")
        verdicts = _labels(records, "label", source)
        gold = _labels(records, "gold", source) if with_gold else [None] * len(records)
    answers = []
    for record, verdict, expected in zip(records, verdicts, gold, strict=True):
        if verdict is None:
            raise source.error(record.line, "this pair has no verdict. Give every pair one.", record.unit)
        answers.append(
            Answer(record.fields.get("id", ""), verdict, record.fields.get("hypothesis", ""), expected)
        )
    return answers


def _headless_start(source: Source) -> int | None:
    """The first line of verdicts that stand under no header. None for a table, JSON or XML."""
    # A file that is no text at all may still be Parquet or a workbook.
    with suppress(DataError):
        for number, line in enumerate(islice(source.lines(), HEAD_ROWS), 1):
            if _RANKED.match(line):
                return number + 1
            words = _WORD.findall(line[:_LONGEST_HEADER])
            if line.lstrip().startswith(("<", "{", "[")) or _is_header(words, source.options):
                break
            if words and ((label := _fields(words)["label"]).isdigit() or is_label_word(label)):
                return number
    return None


def _is_header(words: list[str], options: ReadOptions) -> bool:
    names = [word for word in words if not is_label_word(word) and not word.isdigit()]
    return bool({"id", "label"} & set(_columns_by_role(tuple(names), options.id, options.label)))


def _fields(words: list[str]) -> dict[str, str]:
    """An id, a verdict and a confidence, of which only the verdict must be there."""
    if len(words) == 1 or (is_label_word(words[0]) and not words[1][0].isalpha()):
        return {"label": words[0]}
    return {"id": words[0], "label": words[1]}


def _headless_rows(source: Source, start: int) -> Iterator[Record]:
    for number, line in enumerate(source.lines(), 1):
        words = _WORD.findall(line)
        if number >= start and sum(map(is_label_word, words[1:])) > 1:
            raise source.error(number, "found two labels. Add a header that calls one column prediction.")
        if words and number >= start:
            yield Record(number, _fields(words))
        elif words and not _RANKED.match(line):
            source.warn(f"skipped what stands above the first verdict, on line {start}.")


@lru_cache
def _columns_by_role(
    names: tuple[str, ...], id_column: str | None, label_column: str | None
) -> dict[str, str]:
    for candidate in [label_column] if label_column else VERDICT_COLUMNS:
        columns = find_columns(names, ReadOptions(id=id_column, label=candidate))
        if "label" in columns:
            others = [name for name in names if name != columns["label"]]
            gold = find_columns(others, ReadOptions()).get("label")
            return columns | ({"gold": gold} if gold else {})
    return columns


def _table_rows(source: Source) -> Iterator[Record]:
    for record in records_of(source):
        columns = _columns_by_role(tuple(record.fields), source.options.id, source.options.label)
        for role, wanted in (("label", True), ("id", source.options.id)):
            if wanted and role not in columns:
                cause = f"no {role} column among {listed(list(record.fields))}."
                raise source.error(record.line, f"{cause} Name it with --{role}-column NAME.", record.unit)
        yield record._replace(fields={role: record.fields[name] for role, name in columns.items()})


def _labels(records: Sequence[Record], role: str, source: Source) -> list[Label | None]:
    spellings = {record.fields.get(role, "") for record in records}
    parser = LabelParser(lambda: spellings, source.options.labels, source.name)
    parse, labels = cache(parser.parse), []
    for record in records:
        try:
            labels.append(parse(record.fields.get(role, "")))
        except DataError as error:
            raise source.error(record.line, str(error), record.unit) from None
    return labels
