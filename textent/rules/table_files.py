"""Read rules from a table, in any format that pairs can have."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache

from textent.corpora.columns import listed, plain_name
from textent.corpora.schema import Cells, Schema
from textent.corpora.source import Record, Source
from textent.rules.fields import FIELDS, sign_entails, word_rules
from textent.rules.rule import Rule

_NAMES = {
    "text": "text premise t lhs antecedent sentence1 text1 texta word1 term1 phrase1 source from left",
    "hypothesis": "hypothesis h hyp claim rhs consequent sentence2 text2 textb word2 term2 phrase2 target to right",
    "sign": "sign relation polarity label goldlabel gold verdict",
    "probability": "probability p prob confidence",
    "both_ways": "bothways bidirectional symmetric",
}
_SURE_NAMES = {"premise", "hypothesis"}
_PLACEHOLDERS = ("", "-", "–")
_SWALLOWED_ROW = re.compile(r"[\t,;|].*\n|\n.*[\t,;|]")


class RuleSchema(Schema):
    allows_short_rows = True
    has_comments = True

    def columns(self, names: Cells) -> dict[str, str]:
        return _columns(tuple(names))

    def header_score(self, cells: Cells) -> int:
        columns = self.columns(cells)
        return len(columns) if {"text", "hypothesis"} <= columns.keys() and not _has_sign(cells) else 0

    def positional_names(self, head: Sequence[Cells], warn: Callable[[str], None]) -> list[str] | None:
        first = head[0]
        # A header with unknown names for its sides must not be read as a rule either.
        names_a_field = _SURE_NAMES & set(map(plain_name, first)) or self.columns(first[2:])
        if any(map(self.header_score, head)) or (names_a_field and not _has_sign(first)):
            return None
        return list(FIELDS)

    def split_score(self, head: Sequence[Cells], header: Cells) -> int:
        return sum((len(cells) > 1) + _has_sign(cells) for cells in head)


def table_rules(records: Iterator[Record], source: Source) -> Iterator[Rule]:
    name = source.path.name
    for line, fields, unit, _ in records:
        columns = _columns(tuple(fields))
        values = [fields[columns[field]] if field in columns else "" for field in FIELDS]
        try:
            _check_row(fields, columns, values)
            yield from word_rules(name, *values)
        except ValueError as error:
            raise source.error(line, f"{error}.", unit) from None


def _check_row(fields: Mapping[str, str], columns: Mapping[str, str], values: Sequence[str]) -> None:
    text, hypothesis, sign, *_ = values
    for side, value in (("text", text), ("hypothesis", hypothesis)):
        if side not in columns:
            raise ValueError(f"no {side} column among {listed(list(fields))}. Give one of them that name")
        if "\n" in value and _SWALLOWED_ROW.search(value):
            raise ValueError(f"a quoted {side} runs on into the next row. Close its quote, or remove it")
    if sign_entails(sign) is None and plain_name(columns["sign"]) != "sign":
        raise ValueError(
            f"the column {columns['sign']!r} is read as the sign, which must be + (entails) or - (contradicts), "
            f"not {sign!r:.60}. If it holds notes, rename it"
        )
    if len(fields) > len(columns):
        for column, cell in fields.items():
            if column not in columns.values() and _has_other_sign(column, cell, sign, "sign" in columns):
                raise ValueError(
                    f"the column {column!r} says {cell!r:.60}, but is not read as the rule's sign. "
                    "Keep the signs in one column, named sign"
                )


def _has_other_sign(column: str, cell: str, sign: str, has_sign_column: bool) -> bool:
    """Return whether a cell in an ignored column holds a sign that differs from the rule's."""
    if cell in _PLACEHOLDERS or (entails := sign_entails(cell)) is None:
        return False
    if not has_sign_column:
        return not entails or cell.endswith("+")
    return entails != sign_entails(sign) and (not sign or plain_name(column) in _NAMES["sign"].split())


def _has_sign(cells: Cells) -> bool:
    return len(cells) > 2 and bool(cells[2]) and sign_entails(cells[2]) is not None


@lru_cache(maxsize=256)
def _columns(names: tuple[str, ...]) -> dict[str, str]:
    unclaimed = {plain_name(name): name for name in reversed(names)}
    found = {}
    for field, usual in _NAMES.items():
        if name := next((name for name in usual.split() if name in unclaimed), None):
            found[field] = unclaimed.pop(name)
    # Other columns are the user's notes, so a misspelt `sign` would silently turn contradictions into entailments.
    for field in FIELDS[2:]:
        if field not in found and (close := get_close_matches(plain_name(field), unclaimed, n=1, cutoff=0.7)):
            found[field] = unclaimed.pop(close[0])
    return found
