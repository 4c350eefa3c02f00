"""A user's own rules, from a YAML file or a table. docs/rules.md gives the formats."""

import re
from collections.abc import Iterator
from pathlib import Path

from textent.corpora.formats.delimited import delimited_records
from textent.corpora.options import ReadOptions
from textent.corpora.records import format_of, records_of
from textent.corpora.source import Source, open_source
from textent.errors import DataError
from textent.rules.patterns import PatternRule
from textent.rules.rule import Rule
from textent.rules.table_files import RuleSchema, table_rules
from textent.rules.yaml_files import yaml_rules

_YAML_OPENING = re.compile(r"^(?:rules:|---|- +\{? *(?:text|hypothesis|pattern):)|\A\s*\{", re.MULTILINE)


def read_rule_file(path: Path) -> Iterator[Rule | PatternRule]:
    rule = None
    with open_source(path, ReadOptions(quoting=True), RuleSchema()) as source:
        for rule in _rules(source):
            yield rule
    if rule is None:
        raise DataError(f"{path} holds no rules. Each needs a text and a hypothesis; see docs/rules.md.")


def _rules(source: Source) -> Iterator[Rule | PatternRule]:
    suffix, content_format = source.path.suffix.lower(), format_of(source)
    if content_format in ("xlsx", "parquet") or suffix == ".jsonl":
        return table_rules(records_of(source), source)
    with source.text() as stream:
        if suffix in (".yaml", ".yml") or _YAML_OPENING.search(stream.read(4096)):
            return yaml_rules(source)
    return table_rules(records_of(source) if suffix == ".json" else delimited_records(source), source)
