"""Find the columns of a table of predictions that hold the system's verdicts, the gold labels and the ids."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from textent.corpora.columns import ROW_INDEX, USUAL_NAMES, find_columns, listed, plain_name
from textent.corpora.label_spellings import is_label_word, may_be_label
from textent.corpora.options import ReadOptions
from textent.corpora.schema import Cells, Schema
from textent.errors import DataError

Columns = Mapping[str, Sequence[str]]
"""A table's cells by column name."""

_PREDICTED = re.compile(r"\b(?:y?preds?|predict(?:s|ed|ions?)?|y ?hat|(?:pred|predicted)(?:label|class))\b")
_OUTPUT = re.compile(r"\b(?:verdicts?|outputs?|guess|decision)\b|\b(?:model|system|sys) (?:label|answer)\b")
_GOLD = re.compile(r"\b(?:gold|goldlabel|true|ytrue|truth|expected|actual|reference|target|human)\b")
_ID = re.compile(
    r"\b(?:[a-z]{0,2}id|ids|uuid|idx|index|(?:example|sample|pair|row|item)id)$"
    r"|^(?:key|example|sample|pair|item|instance|case|row|line|nr|num|number)(?: (?:no|nr|num|number))?$"
)
_ROW_INDEX = {plain_name(name) for name in (ROW_INDEX, "Unnamed: 0", "__index_level_0__", "")}
_NOT_VERDICTS = re.compile(r"\b(?:confidence|probabilit(?:y|ies)|probs?|calibrated)\b")
_LABEL_IN_PROSE = re.compile(r"\b(?:entail|contradict|neutral\b)", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_OWN_COLUMNS = {"label", "confidence", "calibrated", "gold"}
"""The columns that mark the output of `textent predict`, which may also hold any columns of its input."""
_LONGEST_NAME = 60
_SAMPLED_ROWS = 1000


@dataclass(frozen=True)
class PredictionSchema(Schema):
    options: ReadOptions

    keeps_row_index = True

    def columns(self, names: Cells) -> dict[str, str]:
        """Return the roles that names alone suggest. `verdict_column` also looks at the cells."""
        found = find_columns(names, self.options)
        for name in names:
            if len(name) <= _LONGEST_NAME and name not in found.values():
                if _PREDICTED.search(words := _words(name)) or _OUTPUT.search(words):
                    found.setdefault("verdict", name)
                elif _ID.search(words):
                    found.setdefault("id", name)
                elif _GOLD.search(words):
                    found.setdefault("gold", name)
        return found

    def header_score(self, cells: Cells) -> int:
        # `entailment` names a column in some files, but in most it is a verdict.
        named = self.columns([cell for cell in cells if not may_be_label(cell)])
        has_verdict = any(is_label_word(cell) and cell.casefold() != "entailment" for cell in cells)
        return 0 if has_verdict and len(named) < 2 else len(named)


def is_id_name(name: str) -> bool:
    return bool(_ID.search(_words(name)))


def is_row_index(name: str) -> bool:
    return plain_name(name) in _ROW_INDEX


def verdict_column(columns: Columns) -> str:
    """Return the one column that can only be the system's. Raises `DataError` if there is any doubt."""
    if columns.keys() >= _OWN_COLUMNS:
        return "label"
    holding = _holding_verdicts(columns)
    named = [name for name in columns if _PREDICTED.search(_words(name))]
    outputs = [name for name in columns if _OUTPUT.search(_words(name)) and not _GOLD.search(_words(name))]
    others = [name for name in holding if not _GOLD.search(_words(name))]
    if named:
        candidates = [name for name in named if name in holding] or named
    elif outputs:
        candidates = [name for name in outputs if name in holding] or outputs
        candidates += [name for name in others if name not in outputs and not _is_label_name(name)]
    else:
        # Submissions to MNLI's leaderboard call their verdicts gold_label.
        candidates = others or [
            name for name in columns if _is_label_name(name) and plain_name(name) != "gold"
        ]
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        raise DataError(
            f"the columns {listed(candidates)} could each hold the system's verdicts. "
            "Name the one that does with --label-column NAME."
        )
    among = f" among {listed(list(columns))}" if columns else ""
    raise DataError(f"no column of verdicts{among}. Add one, or name it with --label-column NAME.")


def gold_column(others: Columns) -> str | None:
    """Return the column of gold labels, among those that do not hold the system's verdicts."""
    if "calibrated" in others and "gold" in others:
        return "gold"
    holding = _holding_verdicts(others)
    named = [name for name in holding if _GOLD.search(_words(name))]
    return named[0] if len(named) == 1 else find_columns(named or holding, ReadOptions()).get("label")


def _holding_verdicts(columns: Columns) -> list[str]:
    return [
        name
        for name, cells in columns.items()
        if not (is_id_name(name) or is_row_index(name) or _NOT_VERDICTS.search(_words(name)))
        and mostly_labels(cells)
    ]


def mostly_labels(cells: Sequence[str]) -> bool:
    counts = Counter(filter(None, cells[:_SAMPLED_ROWS]))
    labels = sum(
        count for cell, count in counts.items() if may_be_label(cell) or _LABEL_IN_PROSE.search(cell)
    )
    return 2 * labels > counts.total()


def _is_label_name(name: str) -> bool:
    return plain_name(name) in USUAL_NAMES["label"].split()


def _words(name: str) -> str:
    return " ".join(_WORD.findall(name[:_LONGEST_NAME])).lower()
