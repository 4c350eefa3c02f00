"""YAML in which every scalar is a string, so that `no`, `true` and `1.10` stay the words that they are."""

from collections.abc import Iterator
from typing import Any

import yaml

_DEEPEST = 50
_ALIASED_VALUES_PER_CHARACTER = 10


class YamlError(ValueError):
    def __init__(self, problem: str, line: int) -> None:
        super().__init__(problem)
        self.line = line


class Entry(dict[str, Any]):
    """A mapping that knows where it starts."""

    line = 0


def plain_documents(content: str) -> Iterator[Any]:
    reader = _Reader(content)
    try:
        for event in reader.events:
            if isinstance(event, yaml.NodeEvent):
                yield reader.value(event, 0)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "flow" in str(error.context) else error.problem_mark
        raise YamlError(f"this is not valid YAML ({error.problem})", mark.line + 1 if mark else 1) from None
    except yaml.reader.ReaderError as error:
        line = content.encode()[: error.position].count(b"\n") + 1
        raise YamlError(f"this is not valid YAML ({error.reason})", line) from None


class _Reader:
    def __init__(self, content: str) -> None:
        self.events: Iterator[Any] = yaml.parse(content, yaml.CBaseLoader)
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = 0
        self._largest = _ALIASED_VALUES_PER_CHARACTER * len(content)

    def value(self, event: Any, depth: int) -> Any:
        if depth > _DEEPEST:
            raise YamlError(f"values are nested more than {_DEEPEST} deep", _line(event))
        if isinstance(event, yaml.AliasEvent):
            return self._aliased(event)
        size_before = self._size
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            value: Any = event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.value(item, depth + 1) for item in self._members()]
        else:
            value = self._mapping(event, depth)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - size_before
        return value

    def _members(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, start: Any, depth: int) -> Entry:
        entry = Entry()
        entry.line = _line(start)
        for key in self._members():
            if not isinstance(key, yaml.ScalarEvent):
                raise YamlError("a key must be a word", _line(key))
            if key.value in entry:
                raise YamlError(f"the key {key.value!r} is given twice", _line(key))
            entry[key.value] = self.value(next(self.events), depth + 1)
        return entry

    def _aliased(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise YamlError(f"the alias *{event.anchor} names no earlier value", _line(event))
        value, size = self._anchors[event.anchor]
        self._size += size
        if self._size > self._largest:
            raise YamlError("aliases repeat far more than the file holds; write the values out", _line(event))
        return value


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
