"""Read the XML of the RTE challenges, EDITS and EOP: `<pair id entailment task><t/><h/></pair>` under any root."""

from collections.abc import Iterator

from textent.corpora.formats.xml_elements import text_of, xml_elements
from textent.corpora.source import Record, Source

_PAIR_TAGS = ("pair", "row")
_SIDE_TAGS = ("t", "h")


def xml_records(source: Source) -> Iterator[Record]:
    for line, pair in xml_elements(source, {*_PAIR_TAGS, *_SIDE_TAGS}):
        if pair.tag in _SIDE_TAGS:
            raise source.error(line, f"<{pair.tag}> is outside any <pair>. Put each <t> and <h> in one.")
        fields = {name: value.strip() for name, value in pair.items()}
        repeated: dict[str, list[str]] = {}
        for child in pair:
            tag = child.tag
            if tag in _PAIR_TAGS or (tag in fields and tag in _SIDE_TAGS):
                raise source.error(line, f"this pair holds a second <{tag}>. Give it one <t> and one <h>.")
            if tag in fields:
                repeated.setdefault(tag, [fields[tag]]).append(text_of(child))
            else:
                fields[tag] = text_of(child)
        for tag, texts in repeated.items():
            fields[tag] = " ".join(texts)
        yield Record(line, fields)
