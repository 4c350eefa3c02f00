"""Any system's predictions, read from a file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, repeat
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from textent.corpora.columns import find_columns, listed
from textent.corpora.formats.table import HEAD_ROWS
from textent.corpora.label_spellings import LabelParser, is_label_word, may_be_label
from textent.corpora.options import ReadOptions
from textent.corpora.passage_lists import text_in_cell
from textent.corpora.records import format_of, records_of
from textent.corpora.source import Record, Source, open_source
from textent.errors import DataError
from textent.evaluation.prediction_columns import (
    Columns,
    PredictionSchema,
    gold_column,
    mostly_labels,
    verdict_column,
)
from textent.labels import Label

_LONGEST_HEADER = 2000
_RANKED = re.compile(r"\W*ranked\s*:", re.IGNORECASE)
_WORD = re.compile(r'not?\s+(?:entailment|enough\s+info\w*|supported)|[^\s,;|"]+', re.IGNORECASE)
_SEPARATOR = re.compile(r"[\t,;|]")


class Answer(NamedTuple):
    id: str
    """Empty where the file has no column with a usual name for ids."""
    label: Label
    hypothesis: str = ""
    gold: Label | None = None
    text: str = ""
    extra: Mapping[str, str] = MappingProxyType({})
    """The file's other columns, of which one may hold ids."""


class Submission(NamedTuple):
    name: str
    answers: Sequence[Answer]
    description: str = ""
    dataset: str = ""
    overrides: Sequence[str] | None = None
    """The settings of the run that made it; None if no run did."""
    cross_validated: bool = False


def read_answers(path: str | Path, options: ReadOptions, with_gold: bool) -> list[Answer]:
    """Return the answers in a table of verdicts, an RTE submission, or a file with a verdict on each line."""
    with open_source(path, options, PredictionSchema(options)) as source:
        start = _list_start(source)
        records = list(records_of(source) if start is None else _listed_records(source, start))
    if not records:
        raise DataError(f"{source.name} holds no predictions. Give an id and a verdict on each line.")
    names = dict.fromkeys(name for record in records for name in record.fields)
    columns = {name: [record.fields.get(name, "") for record in records] for name in names}
    try:
        roles = _roles(columns, options)
    except DataError as error:
        raise DataError(f"{source.name}: {error}") from None
    verdicts = _labels(records, columns, roles["label"], source)
    if None in verdicts:
        record = records[verdicts.index(None)]
        raise source.error(record.line, "this pair has no verdict. Give every pair one.", record.unit)
    has_gold = with_gold and "gold" in roles
    gold = _labels(records, columns, roles["gold"], source) if has_gold else repeat(None)
    ids, hypotheses, texts = (
        columns[roles[role]] if role in roles else repeat("") for role in ("id", "hypothesis", "text")
    )
    for name in roles.values():
        for record in records:
            record.fields.pop(name, None)
    extras = (record.fields for record in records)
    return list(map(Answer, ids, filter(None, verdicts), hypotheses, gold, map(text_in_cell, texts), extras))


def _roles(columns: Columns, options: ReadOptions) -> dict[str, str]:
    roles = find_columns(list(columns), options)
    for role in ("id", "label"):
        if (chosen := getattr(options, role)) and role not in roles:
            raise DataError(
                f"no column named {chosen!r} among {listed(list(columns))}. Check --{role}-column."
            )
    if not options.label:
        roles.pop("label", None)
    if "hypothesis" in roles and mostly_labels(columns[roles["hypothesis"]]):  # as `answer` may be
        del roles["hypothesis"]
    others = {name: cells for name, cells in columns.items() if name not in roles.values()}
    if not options.label:
        roles["label"] = verdict_column(others)
        del others[roles["label"]]
    return roles | ({"gold": gold} if (gold := gold_column(others)) else {})


def _list_start(source: Source) -> int | None:
    """Return the line of the first verdict if the file is a plain list, and None if it is a table."""
    if format_of(source) != "csv":
        return None
    above: list[str] = []
    for number, line in enumerate(islice(source.lines(), HEAD_ROWS), 1):
        if _RANKED.match(line):
            return number + 1
        cells = [cell.strip(' "\n') for cell in _SEPARATOR.split(line[:_LONGEST_HEADER])]
        words = _WORD.findall(line[:_LONGEST_HEADER])
        score = source.schema.header_score(cells if len(cells) > 1 else words)
        if (score > 1 and len(cells) > 1) or (
            not cells[0] and cells[1:] == ["0"]
        ):  # pandas' header for a series with no name
            return None
        if not score and any(map(may_be_label, words[:3])) and _is_verdict_line(words):
            is_header = len(above) == len(cells) > 1 and (all(above[1:]) or source.schema.header_score(above))
            return None if is_header else number
        above = cells if words else above
    return None


def _is_verdict_line(words: Sequence[str]) -> bool:
    """Return whether the words are a line of results, and not a title such as "Run 2 of my system"."""
    return sum(word.isalpha() and not is_label_word(word) for word in words) < 2


def _listed_records(source: Source, start: int) -> Iterator[Record]:
    header: list[str] = []
    for number, line in enumerate(source.lines(), 1):
        words = _WORD.findall(line)
        if not words or _RANKED.match(line):
            continue
        if number < start:
            header = words if source.schema.header_score(words) == len(words) else []
            if not header:
                source.warn(f"skipped the lines above the first verdict, which is on line {start}.")
        elif len(words) == len(header):
            yield Record(number, dict(zip(header, words, strict=True)))
        else:
            yield Record(number, _unnamed_fields(words, number, source))


def _unnamed_fields(words: list[str], line: int, source: Source) -> dict[str, str]:
    """Return the fields of a line with a verdict, and optionally an id before it and a confidence after it."""
    if len(words) == 1 or (is_label_word(words[0]) and not words[1][0].isalpha()):
        verdict, rest = words[0], words[1:]
        fields = {"label": verdict} | {f"column #{place}": word for place, word in enumerate(rest, 2)}
    else:
        verdict, rest = words[1], words[2:]
        fields = {"id": words[0], "label": verdict}
    # After a verdict in words, a 0 or 1 is its confidence. 0,9 is split into two words.
    numbers = not is_label_word(verdict) and len(rest) == 1 and may_be_label(rest[0])
    if numbers or any(map(is_label_word, rest)):
        raise source.error(line, "found two labels. Add a header that calls one column prediction.")
    return fields


def _labels(records: Sequence[Record], columns: Columns, name: str, source: Source) -> list[Label | None]:
    cells = columns[name]
    spellings = dict.fromkeys(cells)
    parser, labels = LabelParser(lambda: spellings, source.options.labels), {}
    for spelling in spellings:
        try:
            labels[spelling] = parser.parse(spelling)
        except DataError as error:
            record = records[cells.index(spelling)]
            raise source.error(record.line, f"{error} (Column {name!r}.)", record.unit) from None
    return list(map(labels.__getitem__, cells))
