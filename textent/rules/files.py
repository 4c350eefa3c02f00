"""A user's own rules, from a YAML file or a table. docs/rules.md gives the formats."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from textent.errors import DataError
from textent.resources.text_files import read_text
from textent.rules.patterns import PatternRule, is_pattern
from textent.rules.plain_yaml import Entry, YamlError, plain_documents
from textent.rules.rule import Kind, Rule

FIELDS = ("text", "hypothesis", "sign", "probability", "both_ways")
_ENTAILS = dict.fromkeys(("", "+", "positive", "entails", "entailment", "⇒"), True) | dict.fromkeys(
    ("-", "−", "–", "negative", "contradicts", "contradiction", "⇏"), False
)
_TRUTHS = dict.fromkeys(("true", "yes", "y", "1"), True) | dict.fromkeys(("", "false", "no", "n", "0"), False)
_BARE_MINUS = re.compile(r"(\bsign: +)-(?=\s|$)")
"""YAML takes a lone hyphen for the start of a list."""
_YAML_OPENING = re.compile(r"^(?:rules:|---)|\A\s*\{", re.MULTILINE)
_LINES_ABOVE_HEADER = 20
_LONGEST_SIDE = 500


def read_rule_file(path: Path) -> Iterator[Rule | PatternRule]:
    content = read_text(path)
    is_yaml = path.suffix.lower() in (".yaml", ".yml") or _YAML_OPENING.search(content[:4096])
    rule = None
    for rule in _yaml_rules(content, path) if is_yaml else _table_rules(content, path):
        yield rule
    if rule is None:
        raise DataError(f"{path} holds no rules. Each needs a text and a hypothesis; see docs/rules.md.")


def _yaml_rules(content: str, path: Path) -> Iterator[Rule | PatternRule]:
    line = 1
    try:
        for document in plain_documents(_BARE_MINUS.sub(r'\1"-"', content)):
            if isinstance(document, Entry):
                line = document.line
                if list(document) != ["rules"]:
                    raise ValueError(f"the only key at the top must be `rules`, not {', '.join(document)}")
                document = document["rules"]
            for entry in document if isinstance(document, list) else filter(None, [document]):
                if not isinstance(entry, Entry):
                    raise ValueError(f"write {entry!r:.60} as `- {{text: …, hypothesis: …}}` under `rules:`")
                line = entry.line
                yield from _entry_rules(entry, path.name)
    except ValueError as error:
        raise _located(error, path, error.line if isinstance(error, YamlError) else line) from None


def _entry_rules(entry: Mapping[str, Any], source: str) -> list[Rule] | list[PatternRule]:
    pattern = is_pattern(entry)
    for name, value in entry.items():
        if name not in FIELDS and not pattern:
            raise ValueError(f"a rule has no field {name!r}. Choose from: {', '.join(FIELDS)}")
        if name in (FIELDS[2:] if pattern else FIELDS) and not isinstance(value, str):
            raise ValueError(f"{name} must be a single value")
    text, hypothesis, *terms = (entry.get(name, "") for name in FIELDS)
    if not pattern:
        return _word_rules(source, text, hypothesis, *terms)
    entails, probability, both_ways = _terms(*terms)
    typed = {"sign": "+" if entails else "-", "probability": probability, "both_ways": both_ways}
    return [PatternRule.parse({name: typed.get(name, value) for name, value in entry.items()}, source)]


def _table_rules(content: str, path: Path) -> Iterator[Rule]:
    lines = io.StringIO(content, newline=None)
    delimiter, columns, skipped = _layout(list(islice(lines, _LINES_ABOVE_HEADER)))
    lines.seek(0)
    places = [columns.index(name) if name in columns else -1 for name in FIELDS]
    padding, source = [""] * (len(columns) + 1), path.name
    number = skipped
    try:
        for number, line in enumerate(islice(lines, skipped, None), skipped + 1):  # noqa: B007
            cells = _cells(line, delimiter)
            if _is_remark(cells):
                continue
            if any(cells[len(columns) :]):
                raise ValueError(f"there are more cells than the columns {', '.join(columns)}")
            cells += padding
            yield from _word_rules(source, *[cells[place] for place in places])
    except (ValueError, csv.Error) as error:
        raise _located(error, path, number) from None


def _layout(first_lines: list[str]) -> tuple[str, list[str], int]:
    """The delimiter, the columns, and the number of lines before the rules."""
    for number, line in enumerate(first_lines, 1):
        for delimiter in "\t;,":
            names = [re.sub(r"[\s-]+", "_", cell.strip('#" \t\n').lower()) for cell in line.split(delimiter)]
            if {"text", "hypothesis"} <= set(names):
                return delimiter, [_field_meant(name) for name in names], number
    sample = "".join(line for line in first_lines if not line.startswith("#"))
    return next((delimiter for delimiter in "\t;," if delimiter in sample), "\t"), list(FIELDS), 0


def _field_meant(column: str) -> str:
    """Other columns are the user's notes, so a misspelt `sign` would silently turn rules round."""
    meant = get_close_matches(column, FIELDS, n=1, cutoff=0.7)
    return "probability" if column in ("p", "prob", "confidence") else next(iter(meant), column)


def _cells(line: str, delimiter: str) -> list[str]:
    # One line at a time, so that a stray quote cannot swallow the rules after it.
    return next(csv.reader([line], delimiter=delimiter)) if '"' in line else line.rstrip().split(delimiter)


def _is_remark(cells: list[str]) -> bool:
    return cells[0].startswith("#") or not (cells[0].strip() or "".join(cells).strip())


def _word_rules(source: str, text: str, hypothesis: str, *terms: str) -> list[Rule]:
    text, hypothesis = " ".join(text.lower().split()), " ".join(hypothesis.lower().split())
    if not (text and hypothesis):
        raise ValueError("a rule needs both a text and a hypothesis, as two cells or two fields")
    if max(len(text), len(hypothesis)) > _LONGEST_SIDE:
        raise ValueError(f"a side of a rule may have at most {_LONGEST_SIDE} characters")
    entails, probability, both_ways = _terms(*terms)
    kind = (Kind.SYNONYM if both_ways else Kind.HYPERNYM) if entails else Kind.CONTRADICTION
    rules = [Rule(text, hypothesis, kind, probability, source)]
    if both_ways:
        rules.append(Rule(hypothesis, text, kind, probability, source))
    return rules


@lru_cache(maxsize=4096)
def _terms(sign: str, probability: str, both_ways: str) -> tuple[bool, float, bool]:
    # A spreadsheet's user types '+ to keep it from starting a formula.
    entails = _ENTAILS.get(sign.strip().lstrip("'").lower())
    if entails is None:
        raise ValueError(f"the sign must be + (entails) or - (contradicts), not {sign!r:.60}")
    if (symmetric := _TRUTHS.get(both_ways.strip().lower())) is None:
        raise ValueError(f"both_ways must be true or false, not {both_ways!r:.60}")
    return entails, _probability(probability.strip()), symmetric


def _probability(written: str) -> float:
    with suppress(ValueError):
        number = float(written.removesuffix("%").replace(",", ".") or 1)
        if 0 < (probability := number / 100 if written.endswith("%") else number) <= 1:
            return probability
    raise ValueError(f"the probability must be above 0 and at most 1, not {written!r:.60}")


def _located(error: Exception, path: Path, line: int) -> DataError:
    return DataError(f"{path}, line {line}: {str(error).rstrip('.')}.")
