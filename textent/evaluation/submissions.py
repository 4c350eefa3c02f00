"""Any system's predictions, read from a file."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from textent.corpora.columns import find_columns, listed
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

_RANKED = re.compile(r"ranked\s*:", re.IGNORECASE)
_SUBMITTED = re.compile(
    r"(?:(?P<id>[^\s,;]+)[\s,;]+)??(?P<label>(?:not? )?[a-z_-]+|\d)"
    r"(?:[\s,;]+(?:\d*[.,]\d+|[01])(?:e-\d+)?)??",
    re.IGNORECASE,
)
"""An id, a verdict and a confidence. Only the verdict must be there."""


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
        records = list(_submitted_lines(source) if _is_submission(source) else _table_rows(source))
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


def _filled_lines(source: Source) -> Iterator[tuple[int, str]]:
    stripped = (line.strip(" \t\r\n,;") for line in source.lines())
    return ((number, line) for number, line in enumerate(stripped, 1) if line)


def _is_submission(source: Source) -> bool:
    # A file that is no text at all may still be Parquet or a workbook.
    with suppress(DataError):
        _, line = next(_filled_lines(source), (0, ""))
        match = _SUBMITTED.fullmatch(line)
        return bool(
            _RANKED.match(line) or (match and (match["label"].isdigit() or is_label_word(match["label"])))
        )
    return False


def _submitted_lines(source: Source) -> Iterator[Record]:
    for number, line in _filled_lines(source):
        if match := _SUBMITTED.fullmatch(line):
            yield Record(number, match.groupdict(""))
        elif not _RANKED.match(line):
            raise source.error(number, f"expected an id and a verdict, as in '12 YES', not {line[:60]!r}.")


def _table_rows(source: Source) -> Iterator[Record]:
    @cache
    def columns_by_role(names: tuple[str, ...]) -> dict[str, str]:
        options = source.options
        for candidate in [options.label] if options.label else VERDICT_COLUMNS:
            columns = find_columns(names, replace(options, label=candidate))
            if "label" in columns:
                others = [name for name in names if name != columns["label"]]
                gold = find_columns(others, ReadOptions()).get("label")
                return columns | ({"gold": gold} if gold else {})
        return {}

    for record in records_of(source):
        columns = columns_by_role(tuple(record.fields))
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
