"""Rules from YAML. Values are taken as written, so `no`, `true` and `1.10` stay the words that they are."""

import re
from collections.abc import Iterator, Mapping

import yaml
from yaml.composer import Composer

from textent.corpora.source import Source
from textent.rules.fields import FIELDS, parse_terms, word_rules
from textent.rules.patterns import PatternRule, is_pattern
from textent.rules.rule import Rule

_BARE_MINUS = re.compile(r"(\bsign: +)-(?=\s|$)")
"""Matches `sign: -`, in which YAML would take the hyphen for the start of a list."""


class _Loader(Composer, yaml.CBaseLoader):
    """The C parser under the Python composer, as the C composer crashes on very deep nesting."""

    def __init__(self, content: str) -> None:
        yaml.CBaseLoader.__init__(self, content)
        Composer.__init__(self)


def yaml_rules(source: Source) -> Iterator[Rule | PatternRule]:
    for document in _documents(source):
        for entry in _entries(document, source):
            values = _mapping(entry, source)
            try:
                yield from _entry_rules(_scalars(values), source.path.name)
            except ValueError as error:
                raise source.error(_line(entry), f"{str(error).rstrip('.')}.") from None


def _documents(source: Source) -> list[yaml.Node]:
    with source.text() as stream:
        content = _BARE_MINUS.sub(r'\1"-"', stream.read())
    try:
        return list(yaml.compose_all(content, _Loader))
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "flow" in str(error.context) else error.problem_mark
        raise source.error(
            mark.line + 1 if mark else 1, f"this is not valid YAML ({error.problem})."
        ) from None
    except yaml.reader.ReaderError as error:
        line = content.encode()[: error.position].count(b"\n") + 1
        raise source.error(line, f"this is not valid YAML ({error.reason}).") from None
    except RecursionError:
        raise source.error(1, "values are nested too deeply. A rule's fields are single values.") from None


def _entries(document: yaml.Node, source: Source) -> list[yaml.Node]:
    if isinstance(document, yaml.MappingNode):
        top = _mapping(document, source)
        if list(top) != ["rules"]:
            message = f"the only key at the top must be `rules`, not {', '.join(top):.200}."
            raise source.error(_line(document), message)
        document = top["rules"]
    if isinstance(document, yaml.SequenceNode):
        return list(document.value)
    return [document] if document.value else []


def _mapping(node: yaml.Node, source: Source) -> dict[str, yaml.Node]:
    if not isinstance(node, yaml.MappingNode):
        raise source.error(_line(node), "write each rule as `- {text: …, hypothesis: …}` under `rules:`.")
    values: dict[str, yaml.Node] = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise source.error(_line(key), "a key must be a word.")
        if key.value in values:
            raise source.error(_line(key), f"the key {key.value!r} is given twice.")
        values[key.value] = value
    return values


def _scalars(values: Mapping[str, yaml.Node]) -> dict[str, str]:
    for name, value in values.items():
        if not isinstance(value, yaml.ScalarNode):
            raise ValueError(f"{name} must be a single value")
    return {name: value.value for name, value in values.items()}


def _entry_rules(entry: Mapping[str, str], source: str) -> list[Rule] | list[PatternRule]:
    text, hypothesis, *terms = (entry.get(name, "") for name in FIELDS)
    if is_pattern(entry):
        entails, probability, both_ways = parse_terms(*terms)
        typed = {"sign": "+" if entails else "-", "probability": probability, "both_ways": both_ways}
        return [PatternRule.parse({name: typed.get(name, value) for name, value in entry.items()}, source)]
    if unknown := [name for name in entry if name not in FIELDS]:
        raise ValueError(f"a rule has no field {unknown[0]!r}. Choose from: {', '.join(FIELDS)}")
    return word_rules(source, text, hypothesis, *terms)


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1
