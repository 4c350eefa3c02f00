"""Find the ids by which a system's answers can be matched to the gold pairs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from textent.corpora.columns import plain_name
from textent.errors import DataError
from textent.evaluation.prediction_columns import is_id_name, is_row_index
from textent.evaluation.submissions import Answer, Submission
from textent.pairs import Pair

_WHOLE_NUMBER = re.compile(r"0*(\d+)(?:[.,]0+)?")
_NUMBER = re.compile(r"[+-]?[\d.,]+(?:e[+-]?\d+)?%?", re.IGNORECASE)
_MOST_COLUMNS = 100
_CODE = re.compile(r"\S*\d\S*")


class Keys(NamedTuple):
    gold: list[str]
    answers: list[str]

    def agree(self) -> bool:
        """Return whether each answer names a gold pair."""
        if len(distinct := set(self.answers)) == len(self.answers):
            return distinct.issubset(self.gold)
        return Counter(self.answers) <= Counter(self.gold)

    def rows(self) -> list[int]:
        """Return the position of the gold pair that each answer names."""
        positions = {key: position for position, key in enumerate(self.gold)}
        return [positions[key] for key in self.answers]


def shared_keys(gold: Sequence[Pair], submission: Submission) -> Keys | None:
    """Return the ids of both sides, from whichever columns hold them, or None if the answers have none."""
    answers = submission.answers
    ids, own_columns = [answer.id for answer in answers], _possible_ids(answers)
    gold_columns = {
        plain_name(name): cells for name, cells in _possible_ids(gold).items() if is_id_name(name)
    }
    # A column that names groups of pairs, such as doc_id, must not be chosen over one that names each pair.
    most_values = max(
        len(set(cells)) for cells in [ids, *(own_columns[name] for name in own_columns if is_id_name(name))]
    )
    for name, cells in own_columns.items():
        if plain_name(name) in gold_columns and len(set(cells)) == most_values:
            keys = _keys(gold_columns[plain_name(name)], cells)
            if keys.agree() or not any(ids):
                return keys
    gold_ids = [[pair.id for pair in gold], *gold_columns.values()]
    if not any(ids):
        likeliest_first = sorted(own_columns, key=lambda name: (not is_id_name(name), not is_row_index(name)))
        found = (_column_keys(gold_ids, name, own_columns[name], submission) for name in likeliest_first)
        return next(filter(None, found), None)
    # Ids that merely count the rows are also what a gold file without an id column gets.
    keys, is_counted = _keys(gold_ids[0], ids), gold_ids[0] == _row_numbers(1, len(gold))
    if keys.agree() and (not is_counted or all(answer.hypothesis for answer in answers)):
        return keys
    return _unambiguous_keys(gold_ids, ids, "its ids", submission) or keys


def _column_keys(
    gold_ids: list[list[str]], name: str, cells: list[str], submission: Submission
) -> Keys | None:
    """Return the keys if this column holds ids, even if they do not match the gold pairs'."""
    by_gold_id = _keys(gold_ids[0], cells)
    if len(gold_ids) == 1 and by_gold_id.gold == by_gold_id.answers:
        return by_gold_id
    if is_row_index(name):
        gold_ids = [*gold_ids, *(_row_numbers(first, len(gold_ids[0])) for first in (0, 1))]
    keys = _unambiguous_keys(gold_ids, cells, f"its column {name!r}", submission)
    if is_id_name(name) or is_row_index(name):
        return keys or by_gold_id
    if not any(map(_NUMBER.fullmatch, cells)):
        return keys or (by_gold_id if all(map(_CODE.fullmatch, cells)) else None)
    if keys and keys.gold != keys.answers:
        raise DataError(
            f"{submission.name}: the column {name!r} may hold ids. If so, give --id-column {name!r}; "
            "if not, remove it."
        )
    return keys


def _unambiguous_keys(
    gold_ids: Sequence[list[str]], cells: list[str], what: str, submission: Submission
) -> Keys | None:
    fitting = [keys for ids in gold_ids if (keys := _keys(ids, cells)).agree()]
    if any(keys.rows() != fitting[0].rows() for keys in fitting[1:]):
        raise DataError(
            f"{submission.name}: {what} could be the gold pairs' ids, their row numbers or another of their "
            "columns, which differ. "
            "Write the ids under the name that their column has in the gold file."
        )
    return fitting[0] if fitting else None


def _row_numbers(first: int, count: int) -> list[str]:
    return list(map(str, range(first, first + count)))


def _possible_ids(rows: Sequence[Pair] | Sequence[Answer]) -> dict[str, list[str]]:
    """Return the extra columns that differ in every row or are named as ids, the most varied first."""
    names = dict.fromkeys(name for row in rows for name in row.extra)
    columns = {name: [row.extra.get(name, "") for row in rows] for name in list(names)[:_MOST_COLUMNS]}
    values = {name: len(set(cells)) for name, cells in columns.items()}
    return {
        name: columns[name]
        for name in sorted(columns, key=lambda name: -values[name])
        if values[name] == len(rows) or (values[name] > 1 and (is_id_name(name) or is_row_index(name)))
    }


def _keys(gold: list[str], answers: list[str]) -> Keys:
    """Return both sides' ids in a form that can be compared.

    Spreadsheets and pandas rewrite 1 as 1.0 and 007 as 7, so these match, unless the gold ids have both.
    """
    if set(answers) <= set(gold):
        return Keys(gold, answers)
    loose = list(map(_loose, gold))
    if len(set(loose)) == len(set(gold)):
        return Keys(loose, list(map(_loose, answers)))
    return Keys(gold, answers)


def _loose(identifier: str) -> str:
    bare = unicodedata.normalize("NFC", identifier).removeprefix("'")
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(bare)) else bare
