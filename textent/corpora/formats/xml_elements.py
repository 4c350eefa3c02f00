"""Streams chosen elements out of an XML file. No DTD is read and no entity is fetched or expanded."""

import re
from collections.abc import Collection, Iterator
from html.entities import html5
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from textent.corpora.source import MAX_NESTING, MAX_RECORD_CHARACTERS, Source

_CHUNK_CHARACTERS = 1 << 18
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_CDATA_OR_LOOSE_AMPERSAND = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)(\w{1,32};)?", re.DOTALL
)


def xml_elements(source: Source, tags: Collection[str]) -> Iterator[tuple[int, Element]]:
    """Yield each outermost element that has one of `tags`, with its line. Tags are in lower case, without prefix."""
    parser = expat.ParserCreate()
    parser.buffer_text = parser.specified_attributes = True
    finished: list[tuple[int, Element]] = []
    builder = TreeBuilder()
    depth = chosen_depth = line = 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal builder, depth, chosen_depth, line
        depth += 1
        if depth > MAX_NESTING:
            raise source.too_deep(parser.CurrentLineNumber)
        tag = name.rpartition(":")[2].lower()
        if not chosen_depth and tag in tags:
            builder, chosen_depth, line = TreeBuilder(), depth, parser.CurrentLineNumber
            parser.CharacterDataHandler = builder.data
        if chosen_depth:
            builder.start(tag, attributes)

    def end(name: str) -> None:
        nonlocal depth, chosen_depth
        if chosen_depth:
            element = builder.end(name)
            if depth == chosen_depth:
                finished.append((line, element))
                chosen_depth, parser.CharacterDataHandler = 0, None
        depth -= 1

    def refuse_entity(name: str, *_: object) -> NoReturn:
        message = (
            f"declares the entity {name[:40]!r}, and entities are never expanded. Write its text in place."
        )
        raise source.error(parser.CurrentLineNumber, message)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.EntityDeclHandler = refuse_entity
    pending = 0
    try:
        for chunk in _chunks(source):
            parser.Parse(_CDATA_OR_LOOSE_AMPERSAND.sub(_escaped, chunk) if "&" in chunk else chunk)
            pending = 0 if finished else pending + len(chunk)
            if pending > MAX_RECORD_CHARACTERS:
                raise source.too_long(parser.CurrentLineNumber)
            yield from finished
            finished.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise source.error(
            error.lineno,
            f"broken XML ({expat.ErrorString(error.code)}). Check that every tag is closed, "
            "and write a < in a text as &lt;.",
        ) from None
    yield from finished


def text_of(element: Element) -> str:
    return ("".join(element.itertext()) if len(element) else element.text or "").strip()


def _chunks(source: Source) -> Iterator[str]:
    """Yield the file's text in pieces, none of which ends inside an entity or a CDATA section."""
    with source.text() as stream:
        # The text is decoded already, and editors leave blank lines above the declaration.
        rest = _DECLARATION.sub(lambda match: "\n" * match[0].count("\n"), stream.read(_CHUNK_CHARACTERS))
        while len(rest) <= MAX_RECORD_CHARACTERS and (more := stream.read(_CHUNK_CHARACTERS)):
            rest += more
            cut = rest.rfind(">") + 1
            unclosed = rest.find("<![CDATA[", max(rest.rfind("]]>"), 0), cut)
            cut = cut if unclosed < 0 else unclosed
            yield rest[:cut]
            rest = rest[cut:]
        yield rest


def _escaped(match: re.Match[str]) -> str:
    """Keep a bare & as text, and read HTML's named characters."""
    if match[0].startswith("<"):
        return match[0]
    if characters := html5.get(match[1] or ""):
        return "".join(f"&#{ord(character)};" for character in characters)
    return f"&amp;{match[1] or ''}"
